// Command typescript prints the protocol as TypeScript types.
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/recording"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/world/table"
	"example.com/mixwell/wasm/protocol"
)

// declarations holds each named struct's body, by its name in TypeScript.
type declarations map[string]string

func main() {
	all := declarations{}
	for _, root := range []any{protocol.Methods{}, protocol.Problem{}, protocol.Request{}, protocol.Catalog{}, protocol.Course{}} {
		all.name(reflect.TypeOf(root))
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		fmt.Printf("export interface %s %s\n", name, all[name])
	}
}

func (all declarations) name(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[json.RawMessage]():
		return "Scenario"
	case reflect.TypeFor[table.Transitions]():
		return "unknown[]"
	case reflect.TypeFor[recording.Recording]():
		return "{ id: string; runs?: { length: number; steps: string; tables?: string }[] }"
	case reflect.TypeFor[run.Extended]():
		return "number | null"
	case reflect.TypeFor[protocol.None]():
		return "Record<string, never>"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Int, reflect.Float64:
		return "number"
	case reflect.Interface: // a kind's setting
		return "number | string"
	case reflect.Pointer:
		return all.name(t.Elem())
	case reflect.Map:
		return "Record<string, " + all.name(t.Elem()) + ">"
	case reflect.Slice:
		if t.Elem() == reflect.TypeFor[*float64]() {
			return "(number | null)[]"
		}
		return all.name(t.Elem()) + "[]"
	case reflect.Struct:
		return all.declare(t)
	}
	panic("no TypeScript for " + t.String())
}

func (all declarations) declare(t reflect.Type) string {
	if strings.HasPrefix(t.Name(), "Call[") {
		return all.body(t)
	}
	name, owner := t.Name(), path.Base(t.PkgPath())
	if slices.Contains([]string{"Spec", "Result", "Kind", "File", "Task", "Job"}, name) || name == "Story" && owner == "agent" || name == "Spread" && owner == "run" ||
		name == "Slider" && owner == "kind" || name == "Mark" && owner == "homework" {
		name = strings.ToUpper(owner[:1]) + owner[1:] + name
	}
	body := all.body(t)
	if earlier, declared := all[name]; declared && earlier != body {
		panic("two types are named " + name)
	}
	all[name] = body
	return name
}

func (all declarations) body(t reflect.Type) string {
	body := "{"
	for _, field := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if strings.HasPrefix(options, "remain") {
			body += "\n  [setting: string]: unknown;"
		}
		if key == "" || key == "-" {
			continue
		}
		if options == "omitempty" {
			key += "?"
		}
		body += "\n  " + key + ": " + all.name(field.Type) + ";"
	}
	return body + "\n}"
}
