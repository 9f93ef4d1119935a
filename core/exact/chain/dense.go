package chain

import "example.com/mixwell/core/mdp"

// dense is a matrix, by rows.
type dense [][]float64

func newDense(rows, cols int) dense {
	store, matrix := make([]float64, rows*cols), make(dense, rows)
	for i := range matrix {
		matrix[i] = store[i*cols : (i+1)*cols]
	}
	return matrix
}

// times multiplies stochastic matrices. It rescales each row to sum to 1, or squaring would double the
// rounding error each time.
func (a dense) times(b dense, pace mdp.Pace) (dense, error) {
	product := newDense(len(a), len(b))
	for i, row := range a {
		out, k := product[i], 0
		for ; k+4 <= len(row); k += 4 {
			if row[k]+row[k+1]+row[k+2]+row[k+3] > 0 {
				addFourRows(out, (*[4]float64)(row[k:]), b[k:k+4])
			}
		}
		for ; k < len(row); k++ {
			for j, x := range b[k] {
				out[j] += row[k] * x
			}
		}
		mdp.Normalise(out)
		for j, x := range out {
			if x < 1e-150 { // too small to matter in 1e12 steps, and its products would be slow subnormals
				out[j] = 0
			}
		}
		if err := pace(); err != nil {
			return nil, err
		}
	}
	return product, nil
}

func addFourRows(out []float64, weight *[4]float64, rows dense) {
	w0, w1, w2, w3 := weight[0], weight[1], weight[2], weight[3]
	r0, r1, r2, r3 := rows[0][:len(out)], rows[1][:len(out)], rows[2][:len(out)], rows[3][:len(out)]
	for j := range out {
		out[j] += w0*r0[j] + w1*r1[j] + w2*r2[j] + w3*r3[j]
	}
}
