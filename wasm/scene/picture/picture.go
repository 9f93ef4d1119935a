// Package picture is the bytes that the engine writes and the canvas paints.
//
// A picture is a list of four-byte texels: red, green, blue and flags. Three come first: the columns and the
// rows, the wedges in a cell, and the background. Then each cell has one texel of its own and one for each
// wedge. Wedges run clockwise from the top, so four of them are the triangles up, right, down and left.
// Two of them are the left and the right half.
package picture

import (
	"encoding/binary"
	"math"
)

// Colour is sRGB.
type Colour [3]uint8

// What a cell's own texel says of it.
const (
	Empty   = iota
	Solid   // one colour
	Wedged  // a colour for each wedge
	Crossed // wedged, and struck out
)

// The flags of a wedge.
const (
	Hatched = 1 << iota
	Arrow
	Dot
	Wrong
	DarkInk // marks on its colour are dark, and otherwise white. SetWedge decides it
)

// Texel is the number of bytes in one.
const Texel = 4

// Header is the number of texels before the first cell.
const Header = 3

// Picture is a grid of cells.
type Picture []byte

// New is all empty.
func New(rows, cols, wedges int, background Colour) Picture {
	p := make(Picture, Texel*(Header+rows*cols*(1+wedges)))
	binary.LittleEndian.PutUint16(p, uint16(cols))
	binary.LittleEndian.PutUint16(p[2:], uint16(rows))
	p[Texel] = uint8(wedges)
	p.set(2, background, 0)
	return p
}

// Size gives the shape.
func (p Picture) Size() (rows, cols, wedges int) {
	return int(binary.LittleEndian.Uint16(p[2:])), int(binary.LittleEndian.Uint16(p)), int(p[Texel])
}

// Background is the colour between cells.
func (p Picture) Background() Colour { return Colour(p[2*Texel:]) }

func (p Picture) index(cell int) int { return Header + cell*(1+int(p[Texel])) }

func (p Picture) set(texel int, c Colour, flags uint8) {
	*(*[Texel]byte)(p[Texel*texel:]) = [Texel]byte{c[0], c[1], c[2], flags}
}

// SetCell sets a cell's own texel.
func (p Picture) SetCell(cell int, c Colour, kind uint8) { p.set(p.index(cell), c, kind) }

// SetWedge sets one wedge of a cell.
func (p Picture) SetWedge(cell, wedge int, c Colour, flags uint8) {
	if isLight(c) {
		flags |= DarkInk
	}
	p.set(p.index(cell)+1+wedge, c, flags)
}

// linear is the intensity of light for each level of an sRGB channel.
var linear = func() (table [256]float64) {
	for level := range table {
		table[level] = math.Pow((float64(level)/255+0.055)/1.055, 2.4)
	}
	return table
}()

// isLight reports whether black has more contrast on a colour than white, by WCAG's relative luminance.
func isLight(c Colour) bool {
	return 0.2126*linear[c[0]]+0.7152*linear[c[1]]+0.0722*linear[c[2]] > 0.179
}

// Wedge reads back one wedge of a cell.
func (p Picture) Wedge(cell, wedge int) (c Colour, flags uint8) {
	texel := p[Texel*(p.index(cell)+1+wedge):]
	return Colour(texel), texel[3] &^ DarkInk
}
