package lesson_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp/mdptest"
)

// checkFormulas has a renderer that knows every command but \bad. The browser tests use the page's own.
func checkFormulas(markdown string) error {
	lessons := mdptest.Must(lesson.Load(fstest.MapFS{"1-hw.md": {Data: []byte("# HW\n" + markdown)}}))
	return lessons[0].CheckFormulas(func(tex string, display bool) error {
		if strings.Contains(tex, `\bad`) {
			return fmt.Errorf("display is %v", display)
		}
		return nil
	})
}

func askAbout(question string) string {
	return "```ask\n{\"id\": \"a\", \"points\": 1,\n\"question\": \"" + question + "\",\n\"answer\": 1, \"within\": 0}\n```\n"
}

func TestEveryBadFormulaIsNamedByItsLine(t *testing.T) {
	err := checkFormulas("$x$ and `$\\bad$`\nthen $\\bad<1$\nand $\\bad<1$\n\n> $$\n> \\bad\n> $$\n\n" +
		"```predict\nWhich?\n- [x] $\\bad a$\n- [ ] b\n$\\bad b$\n```\n" + askAbout(`$\\bad c$`))
	want := errors.Join(
		errors.New(`1-hw.md: line 3: the formula "\bad<1" will not render: display is false`),
		errors.New(`1-hw.md: line 4: the formula "\bad<1" will not render: display is false`),
		errors.New(`1-hw.md: line 6: the formula "\n\bad\n" will not render: display is true`),
		errors.New(`1-hw.md: line 12: the formula "\bad a" will not render: display is false`),
		errors.New(`1-hw.md: line 14: the formula "\bad b" will not render: display is false`),
		errors.New(`1-hw.md: line 18: the formula "\bad c" will not render: display is false`),
	)
	if fmt.Sprint(err) != want.Error() {
		t.Errorf("got\n%v", err)
	}
}

func TestASingleBackslashInAnAskIsNamedEvenIfTheRestRenders(t *testing.T) {
	for question, command := range map[string]string{
		`$\beta + \frac{1}{2}$`: `\beta`, `$2 \times 3$`: `\times`, `$\theta_1$`: `\theta`, `$a \neq b$`: `\neq`, `$$\\pi\rho$$`: `\rho`, `$\nu_0$`: `\nu`,
	} {
		mdptest.Refuses(t, checkFormulas(askAbout(question)), "1-hw.md: line 4:", `as in \`+command)
	}
	for _, question := range []string{`$2 \\times \\nu$`, `One.\nexit $x$\ttwo`, `$$\ne = 1 \\\\\nu = 2\nx$$`, `It costs $5.\teach or $6.`} {
		if err := checkFormulas(askAbout(question)); err != nil {
			t.Errorf("%s: %v", question, err)
		}
	}
}
