package diagram

import "math"

// Point is a place or a vector.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// polar is the vector of a length at an angle, in degrees clockwise from the right.
func polar(length, degrees float64) Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Point{length * cos, length * sin}
}

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{k * p.X, k * p.Y} }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p Point) degrees() float64      { return math.Atan2(p.Y, p.X) * 180 / math.Pi }
func (p Point) rounded() Point        { return Point{round(p.X), round(p.Y)} }

// distanceTo is that to the segment from a to b.
func (p Point) distanceTo(a, b Point) float64 {
	along, offset := b.minus(a), p.minus(a)
	switch t := offset.dot(along); {
	case t <= 0:
		return offset.length()
	case t >= along.dot(along):
		return p.minus(b).length()
	}
	return math.Abs(offset.cross(along)) / along.length()
}

// crosses tells whether the segments ab and cd do.
func crosses(a, b, c, d Point) bool {
	ab, cd := b.minus(a), d.minus(c)
	return (ab.cross(c.minus(a)) > 0) != (ab.cross(d.minus(a)) > 0) &&
		(cd.cross(a.minus(c)) > 0) != (cd.cross(b.minus(c)) > 0)
}

// Box is an upright rectangle, given by its top left corner.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func boxAt(centre Point, width, height float64) Box {
	return Box{centre.X - width/2, centre.Y - height/2, width, height}
}

func around(points []Point) Box {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Box{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}

func (b Box) grown(by float64) Box { return Box{b.X - by, b.Y - by, b.Width + 2*by, b.Height + 2*by} }
func (b Box) rounded() Box         { return Box{round(b.X), round(b.Y), round(b.Width), round(b.Height)} }
func (b Box) corners() []Point     { return []Point{{b.X, b.Y}, {b.X + b.Width, b.Y + b.Height}} }

func (b Box) overlaps(c Box) bool {
	return b.X < c.X+c.Width && c.X < b.X+b.Width && b.Y < c.Y+c.Height && c.Y < b.Y+b.Height
}

func (b Box) distanceTo(p Point) float64 {
	return Point{max(b.X-p.X, 0, p.X-b.X-b.Width), max(b.Y-p.Y, 0, p.Y-b.Y-b.Height)}.length()
}

// cutBy tells whether the line through p and q meets the box. With a test of bounds, that tells it of the segment.
func (b Box) cutBy(p, q Point) bool {
	along, centre := q.minus(p), Point{b.X + b.Width/2, b.Y + b.Height/2}
	return math.Abs(along.cross(centre.minus(p))) <= (math.Abs(along.X)*b.Height+math.Abs(along.Y)*b.Width)/2
}

// bezier is a cubic curve's four control points.
type bezier [4]Point

func (c bezier) at(t float64) Point {
	u := 1 - t
	return c[0].times(u * u * u).plus(c[1].times(3 * u * u * t)).
		plus(c[2].times(3 * u * t * t)).plus(c[3].times(t * t * t))
}
