package run

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
)

// packer writes values as little-endian floats, or reads them back. While it writes, it changes nothing that it is shown.
type packer struct {
	data   []byte
	reads  bool
	failed bool // the data ran out, or made no sense
}

func (p *packer) number(x *float64) {
	switch {
	case !p.reads:
		p.data = binary.LittleEndian.AppendUint64(p.data, math.Float64bits(*x))
	case len(p.data) < 8:
		p.failed = true
	default:
		*x, p.data = math.Float64frombits(binary.LittleEndian.Uint64(p.data)), p.data[8:]
	}
}

func (p *packer) wholes(all ...*int) {
	for _, n := range all {
		x := float64(*n)
		p.number(&x)
		if p.reads {
			*n = int(x)
		}
	}
}

func (p *packer) truths(all ...*bool) {
	for _, is := range all {
		n := 0
		if *is {
			n = 1
		}
		p.wholes(&n)
		if p.reads {
			*is = n == 1
		}
	}
}

// each carries a list's length, and then its items.
func each[T any](p *packer, list *[]T, carry func(*T)) {
	length := len(*list)
	p.wholes(&length)
	if p.reads {
		p.failed = p.failed || length < 0 || length > len(p.data)/8
		if p.failed || length == 0 {
			return
		}
		*list = make([]T, length)
	}
	for i := range *list {
		carry(&(*list)[i])
	}
}

func (p *packer) named(values *map[string]float64) {
	var names []string
	if *values != nil {
		names = slices.Sorted(maps.Keys(*values))
	}
	each(p, &names, func(name *string) {
		letters, value := []byte(*name), (*values)[*name]
		each(p, &letters, func(letter *byte) {
			code := int(*letter)
			p.wholes(&code)
			*letter = byte(code)
		})
		p.number(&value)
		if p.reads && *values == nil {
			*values = map[string]float64{}
		}
		if p.reads {
			(*values)[string(letters)] = value
		}
	})
}
