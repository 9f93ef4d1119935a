package scenario

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/mitchellh/mapstructure"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
	"example.com/mixwell/core/world/table"
)

// Scenario decodes and checks the document.
func (d Document) Scenario() (*Scenario, error) {
	s := New(World{})
	if err := Decode(map[string]any(d), s); err != nil {
		return nil, err
	}
	if err := s.Check(); err != nil {
		return nil, err
	}
	return s, nil
}

// Decode fills a struct from parsed JSON, by its json tags. It refuses unknown keys, and reads numbers as package loose does.
func Decode(from, into any) error {
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result: into, TagName: "json", Squash: true, ErrorUnused: true, DecodeHook: mapstructure.DecodeHookFuncType(strictly),
	})
	if err != nil {
		return err
	}
	if err = decoder.Decode(from); err == nil {
		return nil
	}
	return fault.First(locate("", from, reflect.TypeOf(into)), err)
}

// locate finds the first value that the hook, strictly, refuses, and its path. Mapstructure keeps only the text of an error.
func locate(path string, value any, to reflect.Type) error {
	if value == nil {
		return nil
	}
	for to.Kind() == reflect.Pointer {
		to = to.Elem()
	}
	if _, err := strictly(reflect.TypeOf(value), to, value); err != nil {
		return fault.At(path, "%v", err)
	}
	if list, isList := value.([]any); isList && to.Kind() == reflect.Slice {
		for i, item := range list {
			if err := locate(fmt.Sprintf("%s[%d]", path, i), item, to.Elem()); err != nil {
				return err
			}
		}
	}
	object, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if spelt, inner := member(to, key); inner != nil {
			if err := locate(join(path, spelt), object[key], inner); err != nil {
				return err
			}
		}
	}
	return nil
}

// member gives the type that a map or a struct holds under key, and the key as the struct spells it.
func member(of reflect.Type, key string) (string, reflect.Type) {
	switch of.Kind() {
	case reflect.Map:
		return key, of.Elem()
	case reflect.Struct:
		for spelt, field := range jsonFields(of) {
			if strings.EqualFold(spelt, key) {
				return spelt, field
			}
		}
	}
	return key, nil
}

// strictly is the decoder's hook. It converts one value to the type that is wanted, or says what it should have been.
func strictly(from, to reflect.Type, value any) (any, error) {
	want := ""
	switch kind := to.Kind(); {
	case from == to || from == reflect.PointerTo(to):
	case kind == reflect.Float64:
		return loose.Number(value)
	case kind == reflect.Int:
		return loose.Whole(value)
	case kind == reflect.Bool:
		return loose.Truth(value)
	case kind == reflect.String && from.Kind() != reflect.String:
		want = "text in quotes"
	case kind == reflect.Slice && from.Kind() != reflect.Slice || to == reflect.TypeFor[table.Transitions]():
		want = "a list, in [ ]"
	case (kind == reflect.Map || kind == reflect.Struct) && from.Kind() != reflect.Map:
		want = "an object, in { }"
	case kind == reflect.Struct:
		return value, checkKeys(to, value.(map[string]any))
	}
	if want != "" {
		return nil, fmt.Errorf("%s should be %s", loose.Describe(value), want)
	}
	return value, nil
}

// jsonFields gives a struct's keys, with their types.
func jsonFields(of reflect.Type) iter.Seq2[string, reflect.Type] {
	return func(yield func(string, reflect.Type) bool) {
		for _, field := range reflect.VisibleFields(of) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && !yield(key, field.Type) {
				return
			}
		}
	}
}

func checkKeys(to reflect.Type, object map[string]any) error {
	var known []string
	for key := range jsonFields(to) {
		known = append(known, key)
	}
	_, open := to.FieldByName("Values") // a kind checks the keys that it declares
	given := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		spelt, err := fault.Word("", "key", key, known)
		if err != nil && open {
			spelt = strings.ToLower(key)
		} else if err != nil {
			return err
		}
		if given[spelt] {
			return fmt.Errorf("the key %q is given twice; remove one", spelt)
		}
		given[spelt] = true
	}
	return nil
}
