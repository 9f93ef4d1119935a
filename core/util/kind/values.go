package kind

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Values holds a kind's settings by key. Once they are checked, each is a float64 or a string.
type Values map[string]any

// Has reports whether a setting is there.
func (v Values) Has(key string) bool { return v[key] != nil }

// Number gives a numeric setting, or 0 if it is not there.
func (v Values) Number(key string) float64 {
	x, _ := v[key].(float64)
	return x
}

// Whole gives a numeric setting as an int.
func (v Values) Whole(key string) int { return int(v.Number(key)) }

// Word gives the name of the choice made for a setting, or "" if it is not there.
func (v Values) Word(key string) string {
	word, _ := v[key].(string)
	return word
}

// Text writes a number, with no exponent if it is whole and not huge.
func (v Values) Text(key string) string {
	if x := v.Number(key); x == float64(int64(x)) {
		return strconv.Itoa(int(x))
	}
	return fmt.Sprint(v[key])
}

// Marshal writes one JSON object: a struct's fields, of which there must be at least one, and then the values. Those of
// the params come first, in their order.
func (v Values) Marshal(fields any, params []Param) ([]byte, error) {
	place := func(key string) uint {
		return uint(slices.IndexFunc(params, func(p Param) bool { return p.Key == key }))
	}
	keys := slices.SortedFunc(maps.Keys(v), func(a, b string) int { return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a, b)) })
	object, err := json.Marshal(fields)
	for _, key := range keys {
		member, memberErr := json.Marshal(map[string]any{key: v[key]})
		if err = cmp.Or(err, memberErr); err != nil {
			return nil, err
		}
		object = append(append(object[:len(object)-1], ','), member[1:]...)
	}
	return object, err
}
