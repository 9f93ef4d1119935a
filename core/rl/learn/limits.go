package learn

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// unlimited stands for a limit that is not set. No run reaches it.
const unlimited = 1 << 40

// limitParam declares a count that may be left out.
func limitParam(key, label, help string, most float64) kind.Param {
	return kind.Param{
		Key: key, Label: label, Symbol: key, Help: help, None: "all", Whole: true, Positive: true, Most: most,
		Slider: kind.Slider{Low: 1, High: 1000, Log: true},
	}
}

func limit(values kind.Values, key string) int {
	if !values.Has(key) {
		return unlimited
	}
	return values.Whole(key)
}

// namedLimits is ", m = 8" for each of the keys that is set.
func namedLimits(values kind.Values, keys ...string) (text string) {
	for _, key := range keys {
		if values.Has(key) {
			text += ", " + key + " = " + values.Text(key)
		}
	}
	return text
}

// fewest finds the kept pair with the least count, and returns −1 if none is kept.
func fewest(kept mdp.Kept, count func(k int) int) (pair, least int) {
	pair = -1
	for k, is := range kept {
		if is && (pair < 0 || count(k) < least) {
			pair, least = k, count(k)
		}
	}
	return pair, least
}

// ignoring is the story of a step from a pair that already has its m samples.
const ignoring = "ignores it: it has all the samples that it needs of this pair."
