//go:build lean

package protocol

type (
	// ExtraMethods has none in the lean engine.
	ExtraMethods struct{}
	// ExtraProblem has nothing in the lean engine.
	ExtraProblem struct{}
)
