package recording

// This file packs and unpacks the compressed parts of a recording.

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
)

// codeBytes is the width of a step's code.
func (r *Recording) codeBytes() int {
	if len(r.Outcomes) <= 1<<15 {
		return 2
	}
	return 4
}

// New makes a recording with no tables. Each run is its steps' codes, as Run.Steps describes them.
func New(outcomes []Outcome, runs [][]uint32) (*Recording, error) {
	r := &Recording{Format: Format, Outcomes: outcomes}
	for _, codes := range runs {
		plain, width := make([]byte, 0, len(codes)*r.codeBytes()+2), r.codeBytes()
		for _, code := range codes {
			plain = binary.LittleEndian.AppendUint32(plain, code)[:len(plain)+width]
		}
		var packed bytes.Buffer
		// Neither a valid level nor a write to memory can fail.
		writer, _ := zlib.NewWriterLevel(&packed, 4)
		_, _ = writer.Write(plain)
		_ = writer.Close()
		r.Runs = append(r.Runs, Run{Length: len(codes), Steps: packed.Bytes()})
	}
	return r, r.seal()
}

// inflate gives take each piece of that size in turn, the last of which may be shorter. There must be just total bytes.
func inflate(packed []byte, total, size int, pace mdp.Pace, take func(piece []byte)) error {
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	buffer := make([]byte, max(1, min(size, total)))
	for ; err == nil && total > 0; total -= size {
		piece := buffer[:min(size, total)]
		if _, err = io.ReadFull(reader, piece); err != nil {
			break
		}
		take(piece)
		if err := pace(); err != nil {
			return err
		}
	}
	if err == nil {
		// Reading on to the end also checks the checksum.
		if _, end := io.ReadFull(reader, buffer[:1]); errors.Is(end, io.EOF) {
			return nil
		}
	}
	return damaged("a compressed part of it is cut off or altered")
}

func (r *Recording) codesOf(run *Run, pace mdp.Pace) ([]uint32, error) {
	codes, width := make([]uint32, 0, run.Length), r.codeBytes()
	err := inflate(run.Steps, run.Length*width, 1<<16, pace, func(piece []byte) {
		for ; len(piece) > 0; piece = piece[width:] {
			if width == 2 {
				codes = append(codes, uint32(binary.LittleEndian.Uint16(piece)))
			} else {
				codes = append(codes, binary.LittleEndian.Uint32(piece))
			}
		}
	})
	return codes, err
}

// readingsOf lays a run's tables out by pair. cellOf gives each pair's place in a table, or −1 for one that the tables
// lack, which is then 0. −∞ masks an action, if its state has another. From the first table with any other value that is not
// finite, the readings have no Q.
func (r *Recording) readingsOf(run *Run, layout *mdp.Layout, cellOf []int, pace mdp.Pace) (readings []agent.Reading, err error) {
	size := 8 * len(r.States) * len(r.Actions)
	bits, diverged := make([]uint64, len(cellOf)), false
	err = inflate(run.Tables, size*len(run.ReadAt), size, pace, func(table []byte) {
		q := make([]float64, len(cellOf))
		for k, cell := range cellOf {
			if cell >= 0 {
				bits[k] ^= binary.LittleEndian.Uint64(table[8*cell:])
				q[k] = math.Float64frombits(bits[k])
			}
		}
		for s := range layout.N() {
			best := slices.Max(q[layout.First[s]:layout.First[s+1]]) // NaN if any is
			diverged = diverged || math.IsNaN(best) || math.IsInf(best, 0)
		}
		if diverged {
			q = nil
		}
		readings = append(readings, agent.Reading{Step: run.ReadAt[len(readings)], Q: q})
	})
	return readings, err
}
