package claims_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// student reads one source, does as it says, and checks what happens.
type student struct {
	*testing.T
	source source
	checks int
}

// figure is the link of a figure of the source, counted from 1. A note or an experiment has just one.
func (s *student) figure(number int) string { return s.source.links[number-1] }

// solved is the challenge's figure with its solution applied.
func (s *student) solved() string { return s.figure(len(s.source.links)) + "&" + s.source.solution }

// challenge checks that the goal, as its words put it, is not met at first, and that the solution meets it.
func (s *student) challenge(seeds int, met func(link string) bool) {
	s.Helper()
	s.holds("the goal is not met at first", !met(s.figure(len(s.source.links))))
	for _, link := range seeded(s.solved(), seeds) {
		s.holds("the solution meets the goal in "+link[max(0, len(link)-40):], met(link))
	}
}

// seeded gives the link as it is, which has seed 1, and then with the next seeds.
func seeded(link string, seeds int) []string {
	links, key := []string{link}, "seed"
	if strings.HasPrefix(link, "#lab=") {
		key = "set=seed"
	}
	for seed := 2; seed <= seeds; seed++ {
		links = append(links, fmt.Sprintf("%s&%s=%d", link, key, seed))
	}
	return links
}

func (s *student) holds(what string, isTrue bool) {
	s.Helper()
	s.checks++
	if !isTrue {
		s.Errorf("it is false that %s", what)
	}
}

func (s *student) between(what string, got, low, high float64) {
	s.Helper()
	s.checks++
	if !(low <= got && got <= high) {
		s.Errorf("%s is %.5g, not from %.5g to %.5g", what, got, low, high)
	}
}

func (s *student) atLeast(what string, got, low float64) {
	s.Helper()
	s.between(what, got, low, math.Inf(1))
}

func (s *student) atMost(what string, got, high float64) {
	s.Helper()
	s.between(what, got, math.Inf(-1), high)
}

// near allows an error of a fraction of want.
func (s *student) near(what string, got, want, fraction float64) {
	s.Helper()
	s.between(what, got, want-fraction*math.Abs(want), want+fraction*math.Abs(want))
}

// reads checks that a number rounds to the one written, which has that many significant digits.
func (s *student) reads(what string, got, written float64, digits int) {
	s.Helper()
	rounded := fmt.Sprintf("%.*g", digits, got)
	s.holds(fmt.Sprintf("%s, %s, is %v", what, rounded, written), rounded == fmt.Sprintf("%.*g", digits, written))
}

// says checks that an experiment's findings have a sentence, with its blanks filled by the numbers.
func (s *student) says(r result, format string, numbers ...float64) {
	s.Helper()
	written := r.numbersIn(format)
	s.holds(fmt.Sprintf("the findings %q have %q", r.words(), format), written != nil && len(written) == len(numbers))
	for i := range min(len(written), len(numbers)) {
		s.near(fmt.Sprintf("blank %d of %q", i+1, format), written[i], numbers[i], 0.005)
	}
}
