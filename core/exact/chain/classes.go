package chain

import (
	"slices"

	"example.com/mixwell/core/exact/sparse"
)

// MaxPeriod stands for any period past 2⁵³, the largest integer that JSON carries exactly. No chain has it as its
// true period, which would take a class of 2⁵³ states.
const MaxPeriod = 1 << 53

// classify sets Reached, Class and Period.
func (c *Chain) classify() {
	component, closed := components(&c.moves, []int{c.m.Restart()})
	for s, part := range component[:c.m.N()] {
		if part >= 0 {
			c.Reached = append(c.Reached, s)
		}
	}
	c.Class, c.Period = slices.Repeat([]int{-1}, len(component)), 1
	time, classes := make([]int, len(component)), 0
	for node, part := range component {
		if part >= 0 && closed[part] && c.Class[node] < 0 {
			c.Period = lcm(c.Period, c.markClass(node, classes, time))
			classes++
		}
	}
}

// markClass numbers the closed class of root, and returns its period: the greatest common divisor of the
// amounts by which two paths to a node differ in length.
func (c *Chain) markClass(root, class int, time []int) int {
	period := 0
	c.Class[root] = class
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		arrival := time[node] + 1
		if node == c.m.Restart() {
			arrival--
		}
		for _, e := range c.moves.Row(node) {
			if c.Class[e.Col] < 0 {
				c.Class[e.Col], time[e.Col] = class, arrival
				queue = append(queue, e.Col)
			}
			period = gcd(period, arrival-time[e.Col])
		}
	}
	return period
}

// components numbers the strongly connected components in reach of the roots, and gives −1 to other nodes.
// It also says which components no move leaves.
func components(moves *sparse.Matrix, roots []int) (component []int, closed []bool) {
	component, count := moves.Components(roots)
	closed = slices.Repeat([]bool{true}, count)
	for node, part := range component {
		for _, e := range moves.Row(node) {
			if part >= 0 && component[e.Col] != part {
				closed[part] = false
			}
		}
	}
	return component, closed
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// lcm stops growing at MaxPeriod.
func lcm(a, b int) int {
	factor := b / gcd(a, b)
	if a > MaxPeriod/factor {
		return MaxPeriod
	}
	return a * factor
}
