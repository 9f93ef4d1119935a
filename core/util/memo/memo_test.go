package memo_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"example.com/mixwell/core/util/memo"
)

func TestEachStageKeepsItsLatestFew(t *testing.T) {
	var cache memo.Cache
	cache.Put(memo.Key{Stage: "other"}, "stays")
	for _, n := range []int{1, 2, 3, 4, 1, 5} {
		_, _ = memo.Get(&cache, memo.Key{Stage: "number", ID: fmt.Sprint(n)}, func() (int, error) { return n, nil })
	}
	_, _ = memo.Get(&cache, memo.Key{Stage: "number", ID: "failure"}, func() (int, error) { return 9, errors.New("no") })
	if numbers := memo.All[int](&cache); !slices.Equal(numbers, []int{3, 4, 1, 5}) || len(memo.All[string](&cache)) != 1 {
		t.Errorf("it holds %v", numbers)
	}
	cache.Keep("number", []string{"3"})
	if numbers := memo.All[int](&cache); !slices.Equal(numbers, []int{3, 5}) {
		t.Errorf("after Keep, it holds %v", numbers)
	}
}

func TestOtherWorldsShareARoomBySize(t *testing.T) {
	var cache memo.Cache
	for _, owner := range []memo.Owner{{Name: "old", Pairs: 15_000}, {Name: "small", Pairs: 10}, {Name: "recent", Pairs: 15_000}, {Name: "huge", Pairs: 65_000}, {Name: "map", Pairs: 65_000}, {Name: "map γ", Pairs: 65_000}} {
		cache.Put(memo.Key{Stage: owner.Name, Owner: owner}, owner.Name)
	}
	cache.TurnTo("map γ")
	if held := memo.All[string](&cache); !slices.Equal(held, []string{"small", "recent", "map", "map γ"}) {
		t.Errorf("it holds %q", held)
	}
}
