package python

import (
	"math"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// longestShown is the number of bytes after which a list is cut short. It also ends a list that holds itself.
const longestShown = 4096

func printTo(write func(text string)) Function {
	return func(c Call) (starlark.Value, error) {
		separator, end := " ", "\n"
		var flush starlark.Value
		err := starlark.UnpackArgs(c.Name, nil, c.Named, "sep??", &separator, "end??", &end, "flush?", &flush)
		if err != nil {
			return nil, err
		}
		for i, value := range c.Positional {
			if i > 0 {
				write(separator)
			}
			if text, isString := starlark.AsString(value); isString {
				write(text)
			} else {
				write(show(value))
			}
		}
		write(end)
		return starlark.None, nil
	}
}

// show writes a value as Python's repr does.
func show(value starlark.Value) string {
	var out strings.Builder
	showIn(&out, value)
	return out.String()
}

func showIn(out *strings.Builder, value starlark.Value) {
	switch v := value.(type) {
	case starlark.Float:
		out.WriteString(showFloat(float64(v)))
	case starlark.String:
		out.WriteString(showString(string(v)))
	case *starlark.List:
		showItems(out, "[", v, "]")
	case *starlark.Dict:
		showItems(out, "{", v, "}")
	case *DefaultDict:
		showItems(out, "{", v.Dict, "}")
	case *starlark.Set:
		if v.Len() == 0 {
			out.WriteString("set()")
		} else {
			showItems(out, "{", v, "}")
		}
	case starlark.Tuple:
		if len(v) == 1 {
			showItems(out, "(", v, ",)")
		} else {
			showItems(out, "(", v, ")")
		}
	default:
		out.WriteString(value.String())
	}
}

func showItems(out *strings.Builder, open string, items starlark.Iterable, closing string) {
	out.WriteString(open)
	separator := ""
	for item := range starlark.Elements(items) {
		if out.Len() > longestShown {
			return
		}
		out.WriteString(separator)
		separator = ", "
		showIn(out, item)
		if dict, isDict := items.(*starlark.Dict); isDict {
			value, _, _ := dict.Get(item) // the key came from the dict
			out.WriteString(": ")
			showIn(out, value)
		}
	}
	out.WriteString(closing)
}

func showFloat(x float64) string {
	switch size := math.Abs(x); {
	case !isFinite(x):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+"))
	case x != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// showString uses single quotes, unless double ones save an escape.
func showString(text string) string {
	quoted := strconv.Quote(text)
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		return quoted
	}
	return "'" + strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "'", `\'`).Replace(quoted[1:len(quoted)-1]) + "'"
}
