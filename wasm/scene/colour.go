package scene

import (
	"encoding/hex"
	"math"
	"slices"

	"example.com/mixwell/wasm/scene/picture"
)

func rgb(code uint32) picture.Colour {
	return picture.Colour{uint8(code >> 16), uint8(code >> 8), uint8(code)}
}

// CSS writes a colour for the page.
func CSS(c picture.Colour) string { return "#" + hex.EncodeToString(c[:]) }

// theme is the colours that are no part of a scale. The background is that of the page's cards.
type theme struct {
	background, wall, plain, never, unknown, prize, pit, kept, pruned picture.Colour
}

// themeFor keeps the floor light in the dark theme too, so that only a wall is ever dark.
func themeFor(dark bool) theme {
	t := theme{
		background: rgb(0xffffff), wall: rgb(0x343a46), plain: rgb(0xeceef1), never: rgb(0xffffff), unknown: rgb(0x9a9da3),
		prize: rgb(0xffd980), pit: rgb(0xfbd5d0), kept: rgb(0xa9dfd3), pruned: rgb(0xeceef1),
	}
	if dark {
		t.background, t.wall, t.never = rgb(0x1b1f27), rgb(0x0b0d12), rgb(0xf6f7f9)
	}
	return t
}

// ramp is evenly spaced colours, with straight lines between them.
type ramp []uint32

// The ramp of visits, trodden, darkens all the way from the blank floor, so its order needs no sense of hue.
var (
	trodden  = ramp{0xe9f0a6, 0xb9e2ab, 0x7accba, 0x3ab0c3, 0x1c84bb, 0x1f55a8}
	signed   = ramp{0xc4601a, 0xefb27c, 0xf5f3f0, 0x94bde6, 0x2f6fbd}
	lavender = ramp{0xfbf3fa, 0xd9a3d6, 0xa8489f, 0x762a78, 0x47104f}
)

func (r ramp) at(place float64) (c picture.Colour) {
	if !(place > 0) {
		return rgb(r[0])
	}
	place = min(place, 1) * float64(len(r)-1)
	below := min(int(place), len(r)-2)
	from, to := rgb(r[below]), rgb(r[below+1])
	for i := range c {
		c[i] = uint8(float64(from[i]) + (place-float64(below))*(float64(to[i])-float64(from[i])) + 0.5)
	}
	return c
}

// Scale gives each number a colour.
type Scale struct {
	low, high float64
	log       bool
	clipped   bool                    // numbers may lie beyond its ends
	place     func(x float64) float64 // on the ramp
	ramp      ramp
}

// Colour is that of the nearer end, for a number beyond the scale.
func (s Scale) Colour(x float64) picture.Colour { return s.ramp.at(s.place(x)) }

// Stepped is the scale with fewer colours, so that a chart's neighbouring bars can share one shape.
func (s Scale) Stepped() Scale {
	const steps = 80
	place := s.place
	s.place = func(x float64) float64 { return math.Round(steps*place(x)) / steps }
	return s
}

// frequency is in log. Its ends are powers of ten that follow from the number of things that share the steps, and
// from nothing else, so one colour means one share under any explorer.
func frequency(things int) Scale {
	const decades = 4
	top := min(0, math.Round(math.Log10(30/float64(things))))
	return Scale{
		low: math.Pow10(int(top) - decades), high: math.Pow10(int(top)), log: true, clipped: true, ramp: trodden,
		place: func(x float64) float64 { return 1 + (math.Log10(x)-top)/decades },
	}
}

// worth is blue for gains and orange for losses, over the finite values and 0.
func worth(values []float64) Scale {
	values = slices.DeleteFunc(append([]float64{0}, values...), func(x float64) bool { return math.IsInf(x, 0) })
	low, high := slices.Min(values), slices.Max(values)
	if low == high {
		high = 1
	}
	return Scale{low: low, high: high, ramp: signed, place: func(x float64) float64 { return 0.5 + 0.5*x/max(high, -low) }}
}

// reaching widens the legend of a scale of worth to each side on which a value lies beyond it. No colour changes.
func (s Scale) reaching(values []float64) Scale {
	size := max(s.high, -s.low)
	if slices.Min(values) < s.low-size/100 {
		s.low = -size
	}
	if slices.Max(values) > s.high+size/100 {
		s.high = size
	}
	return s
}

func probability() Scale {
	return Scale{high: 1, ramp: lavender, place: func(x float64) float64 { return x }}
}

// Legend explains a picture's colours and marks.
type Legend struct {
	Ramp *Ramp `json:"ramp,omitempty"`
	Keys []Key `json:"keys"`
}

// Ramp is a scale, as evenly spaced colours from Low to High.
type Ramp struct {
	Label   string   `json:"label"`
	Low     float64  `json:"low"`
	High    float64  `json:"high"`
	Log     bool     `json:"log"`
	Clipped bool     `json:"clipped,omitempty"` // each end also stands for all beyond it
	Stops   []string `json:"stops"`
}

// Key is one swatch. Its mark is "", "hatch", "cross", "arrow", "dot" or "wrong".
type Key struct {
	Label  string `json:"label"`
	Colour string `json:"colour"`
	Mark   string `json:"mark"`
}

func (s Scale) legend(label string) *Ramp {
	const intervals = 20
	r := &Ramp{Label: label, Low: s.low, High: s.high, Log: s.log, Clipped: s.clipped}
	from, to := s.place(s.low), s.place(s.high)
	for i := range intervals + 1 {
		r.Stops = append(r.Stops, CSS(s.ramp.at(from+(to-from)*float64(i)/intervals)))
	}
	return r
}
