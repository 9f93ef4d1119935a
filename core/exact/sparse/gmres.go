package sparse

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/mixwell/core/mdp"
)

// krylovSize is the number of directions after which GMRES restarts.
const krylovSize = 40

// Solver solves x = b + A·x for matrices of one pattern. It keeps its memory between calls, so each
// goroutine needs its own.
type Solver struct {
	Pattern *Pattern
	factors *Factors
}

// Solve eliminates, unless the factors would fill in. Then it iterates from x, for as long as the
// elimination would have taken, and only then eliminates. If they would not fit in memory, it sweeps instead.
func (s *Solver) Solve(a *Matrix, x, b []float64, pace mdp.Pace) error {
	o, err := s.Pattern.ordering(pace)
	if err != nil {
		return err
	}
	cycleWork := float64(krylovSize * (a.Entries() + krylovSize*a.Size()))
	if cycles := int(min(o.work/cycleWork, 1000)); cycles >= 8 {
		if converged, err := gmres(a, x, b, cycles, pace); converged || err != nil {
			return err
		}
	}
	if math.IsInf(o.work, 1) {
		return sweep(a, x, b, pace)
	}
	if s.factors == nil {
		if s.factors, err = s.Pattern.NewFactors(pace); err != nil {
			return err
		}
	}
	if err := s.factors.Factor(a, pace); err != nil {
		return err
	}
	s.factors.Solve(x, b)
	return nil
}

// sweep is Gauss–Seidel, which is slow but can't stall. It ends when every change is within rounding.
func sweep(a *Matrix, x, b []float64, pace mdp.Pace) error {
	for change := math.Inf(1); change > 1e-15*floats.Norm(x, math.Inf(1)); {
		change = 0
		for i := range x {
			step := b[i] - a.applyRow(i, x)
			x[i] += step
			change = max(change, math.Abs(step))
		}
		if err := pace(); err != nil {
			return err
		}
	}
	return nil
}

// apply sets y = (I − A)·x. Taking differences of x keeps the rounding small where x is large and flat,
// as when γ is near 1.
func (a *Matrix) apply(y, x []float64) {
	for i := range y {
		y[i] = a.applyRow(i, x)
	}
}

func (a *Matrix) applyRow(i int, x []float64) float64 {
	sum := a.leak[i] * x[i]
	for _, e := range a.Row(i) {
		sum += e.Value * (x[i] - x[e.Col])
	}
	return sum
}

// gmres is Saad and Schultz's restarted method. It has converged when both the residual and a whole cycle's
// correction are at the level of rounding.
func gmres(a *Matrix, x, b []float64, cycles int, pace mdp.Pace) (bool, error) {
	const rounding = 1e-14
	basis := make([][]float64, krylovSize+1)
	for i := range basis {
		basis[i] = make([]float64, len(b))
	}
	for range cycles {
		a.apply(basis[0], x)
		floats.SubTo(basis[0], b, basis[0])
		residual := floats.Norm(basis[0], math.Inf(1))
		if residual == 0 {
			return true, nil
		}
		weights, err := arnoldi(a, basis, pace)
		if err != nil {
			return false, err
		}
		for i, weight := range weights {
			floats.AddScaled(x, weight, basis[i])
		}
		level := rounding * floats.Norm(x, math.Inf(1))
		if residual <= level && floats.Norm(weights, 2) <= level*math.Sqrt(float64(len(x))) {
			return true, nil
		}
	}
	return false, nil
}

// arnoldi grows an orthonormal basis from the residual in basis[0], and returns the weights of its best
// correction.
func arnoldi(a *Matrix, basis [][]float64, pace mdp.Pace) ([]float64, error) {
	norm := floats.Norm(basis[0], 2)
	floats.Scale(1/norm, basis[0])
	target := []float64{norm}
	var columns [][]float64 // of the Hessenberg matrix, rotated to upper triangular
	var cos, sin []float64
	for j := 0; j < krylovSize && math.Abs(target[j]) > 1e-10*norm; j++ {
		if err := pace(); err != nil {
			return nil, err
		}
		next, column := basis[j+1], make([]float64, j+1)
		a.apply(next, basis[j])
		for i := range column {
			column[i] = floats.Dot(next, basis[i])
			floats.AddScaled(next, -column[i], basis[i])
		}
		rest := floats.Norm(next, 2)
		if rest > 0 {
			floats.Scale(1/rest, next)
		}
		for i := range j {
			column[i], column[i+1] = cos[i]*column[i]+sin[i]*column[i+1], cos[i]*column[i+1]-sin[i]*column[i]
		}
		length := math.Hypot(column[j], rest)
		cos, sin = append(cos, column[j]/length), append(sin, rest/length)
		column[j] = length
		columns = append(columns, column)
		target = append(target[:j], cos[j]*target[j], -sin[j]*target[j])
	}
	weights := target[:len(columns)]
	for j := len(columns) - 1; j >= 0; j-- {
		weights[j] /= columns[j][j]
		floats.AddScaled(weights[:j], -weights[j], columns[j][:j])
	}
	return weights, nil
}
