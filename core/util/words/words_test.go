package words_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/util/words"
)

func TestABoundIsRoundedOutward(t *testing.T) {
	for _, c := range []struct {
		x               float64
		digits          int
		atLeast, atMost string
	}{
		{6038.2, 2, "6,000", "6,100"}, {6038.2, 3, "6,038", "6,039"}, {0.125, 2, "0.12", "0.13"}, {0.125, 3, "0.125", "0.125"},
		{math.Nextafter(0.3, 1), 3, "0.3", "0.3"}, {999.4, 3, "999", "1,000"}, {-1.234, 3, "-1.24", "-1.23"},
		{4.01e-5, 2, "4.0e-5", "4.1e-5"}, {1.001e9, 3, "1.00e9", "1.01e9"}, {0, 3, "0", "0"},
	} {
		if low, high := words.AtLeast(c.x, c.digits), words.AtMost(c.x, c.digits); low != c.atLeast || high != c.atMost {
			t.Errorf("%v lies between %s and %s", c.x, low, high)
		}
	}
}

func TestAPrintedBoundIsStillTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	read := func(text string) float64 {
		x, _ := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
		return x
	}
	for range 20_000 {
		x, digits := math.Pow(10, 24*random.Float64()-12), 2+random.IntN(4)
		low, high := read(words.AtLeast(x, digits)), read(words.AtMost(x, digits))
		if low > x || high < x || high-low > x*math.Pow10(1-digits)*1.001 && high-low > 1 {
			t.Fatalf("to %d digits, %v lies between %v and %v", digits, x, low, high)
		}
	}
}
