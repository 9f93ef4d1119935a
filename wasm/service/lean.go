//go:build lean

package service

import (
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/wasm/protocol"
)

type extraCaches struct{}

func extraHandler(string) handler { return func(*call) (any, error) { return nil, errLean } }

func extraProblem(error) protocol.ExtraProblem { return protocol.ExtraProblem{} }

func (c *call) readFile(protocol.OpenParams) (protocol.Opened, error) {
	return protocol.Opened{}, errLean
}

func checkLab(*link.Link) error { return errLean }
