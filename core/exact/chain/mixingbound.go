package chain

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// Past maxExactStates the mixing time is bounded from below by the time that one start takes. The work is in finding
// a slow start, and in following it for more steps than could be taken one at a time.
const (
	// followWork is the number of multiplications that following the walk step by step may take.
	followWork = 4e7
	// leapWork is the same for the search, and again for the leaps that make the bound.
	leapWork = 2e8
	// The leaps of the bound number between these. With m of them it falls short by about 3/√m.
	fewestLeaps, mostLeaps = 100, 20_000
	// The search tries up to mostStarts starts. It makes its leaps so short that a start takes between these numbers of
	// them, as the work allows, and gives up on one after giveUp.
	mostStarts, coarsest, finest, giveUp = 16, 24, 200, 1000
)

func (c *Chain) boundMixing(mixing *Mixing, pace mdp.Pace) error {
	rarest := slices.MinFunc(c.Reached, byValue(c.Mu))
	starts := slices.Compact([]int{c.Reached[0], rarest, c.Reached[len(c.Reached)-1]})
	cheap, err := c.pattern.FactorsWithin(leapWork*5, pace)
	if err != nil {
		return err
	}
	if !cheap { // A tangle's factors fill in. It usually mixes fast, from every start alike.
		for _, start := range starts {
			if _, err := c.follow(start, mixing, pace); err != nil {
				return err
			}
		}
		return nil
	}
	leaps, err := c.newLeaper(mixing.Lazy, pace)
	if err != nil {
		return err
	}
	start, estimate, err := leaps.slowestStart(starts)
	if err != nil {
		return err
	}
	if hasMixed, err := c.follow(start, mixing, pace); hasMixed || err != nil {
		return err
	}
	bound, err := leaps.bound(start, estimate)
	mixing.Steps = max(mixing.Steps, bound)
	// A leap's random length blurs a walk that drifts, so that it seems to mix sooner, and the longer the leaps, the
	// sooner. That shows when the short leaps of the bound outlast the long ones of the estimate.
	if err == nil && float64(bound) > estimate {
		err = c.stride(start, mixing, pace)
	}
	return err
}

// follow steps from a start until the walk has mixed or the work runs out, and keeps the result if it is the slowest.
func (c *Chain) follow(start int, slowest *Mixing, pace mdp.Pace) (hasMixed bool, err error) {
	from, spread := Mixing{Lazy: slowest.Lazy}, c.SpreadFrom(start, slowest.Lazy)
	for t, due := 0, 0; t*c.stepWork() < followWork && err == nil; t++ {
		distance := spread.Distance()
		hasMixed = distance <= mixed
		if t == due || hasMixed {
			from.record(t, distance)
			due += 1 + t/4
		}
		if hasMixed {
			break
		}
		from.Steps = t + 1
		spread.Step()
		err = pace()
	}
	if from.Steps >= slowest.Steps {
		*slowest = from
	}
	return hasMixed, err
}

// slowestStart gives the start that is slowest of those tried, and about how many steps it takes.
//
// It begins with the state that is furthest, in expected steps, from the commonest one, and the others given. A start
// is unmixed because some set of states holds too much of its chance. Leaping backward from that set gives its chance
// from all starts at once, and those that give it the most and the least are tried next.
func (l *leaper) slowestStart(others []int) (slowest int, estimate float64, err error) {
	furthest, distance, err := l.furthest()
	if err != nil {
		return 0, 0, err
	}
	wanted := float64(min(max(leapWork/l.factors.SolveWork()/(2*mostStarts), coarsest), finest))
	for length, leaps := distance/coarsest, 0.0; ; length *= max(leaps, 0.5) / wanted {
		if err := l.setLength(length); err != nil {
			return 0, 0, err
		}
		if leaps, _, err = l.untilMixed(furthest); err != nil {
			return 0, 0, err
		}
		if leaps >= wanted/2 || length < 0.25 {
			break
		}
	}
	waiting, tried, most := append([]int{furthest}, others...), map[int]bool{}, -1.0
	for len(waiting) > 0 && len(tried) < mostStarts && (len(tried) == 0 || l.work < leapWork) {
		start := waiting[0]
		waiting = waiting[1:]
		if tried[start] {
			continue
		}
		tried[start] = true
		leaps, crowded, err := l.untilMixed(start)
		if err != nil {
			return 0, 0, err
		}
		if leaps > most {
			slowest, most = start, leaps
		}
		extremes, err := l.extremeStarts(crowded, int(leaps))
		if err != nil {
			return 0, 0, err
		}
		waiting = append(extremes, waiting...)
	}
	return slowest, most * l.length, nil
}

// bound is a number of steps that the walk from start surely needs.
//
// After m leaps the walk has taken a random number T of steps. Distance is convex and never grows, so the distance D
// that the leaps leave is at most P + (1−P)·d(t), where P is the chance that T < t. So d(t) > 1/4 whenever
// P < (D − 1/4)/(3/4). That holds for any chain, reversible or not.
func (l *leaper) bound(start int, estimate float64) (steps int, err error) {
	count := min(max(leapWork/l.factors.SolveWork(), fewestLeaps), mostLeaps)
	if err := l.setLength(estimate / float64(count)); err != nil {
		return 0, err
	}
	shares := l.at(start)
	for m := 1; m <= 2*count; m++ {
		if err := l.forward(shares); err != nil {
			return 0, err
		}
		if m%(1+count/500) != 0 {
			continue
		}
		distance := l.distance(shares)
		if distance <= mixed+roundingMargin {
			break
		}
		steps = max(steps, l.surelyTaken(m, (distance-mixed-roundingMargin)/(1-mixed)))
	}
	return steps, nil
}

// roundingMargin is far more than the rounding of mostLeaps leaps can add to a distance.
const roundingMargin = 1e-7

// surelyTaken is a number of steps that m leaps fall short of with at most that chance. By Chernoff's bound, leaps
// of mean g average a < g with a chance of at most exp(−m·KL), where KL = a·ln(a/g) − (1+a)·ln((1+a)/(1+g)).
func (l *leaper) surelyTaken(m int, chance float64) int {
	g := l.length
	low, high := 0.0, g
	for range 40 {
		a := (low + high) / 2
		// This form of KL does not cancel when g is large.
		kl := a*(math.Log1p(1/g)-math.Log1p(1/a)) - math.Log((1+a)/(1+g))
		if float64(m)*kl >= -math.Log(chance) {
			low = a
		} else {
			high = a
		}
	}
	return int(min(float64(m)*low, 1<<53))
}
