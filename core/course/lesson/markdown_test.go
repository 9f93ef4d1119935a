package lesson_test

import (
	"strings"
	"testing"

	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp/mdptest"
)

const tableHead = "| a | b |\n| --- | --- |\n"

func TestTextStaysTextAndFormulasPassThrough(t *testing.T) {
	for markdown, want := range map[string]string{
		"If x<y and p<alpha then y>x.":                        "If x&lt;y and p&lt;alpha then y&gt;x.",
		"<details><summary>Hint</summary>Right.</details>":    "&lt;summary&gt;Hint&lt;/summary&gt;Right.",
		"<div>\nDue *Friday*.\n</div>":                        "Due <em>Friday</em>.",
		"<script>alert(1)</script>":                           "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"[a](javascript:alert(1))":                            `<a href="">a</a>`,
		"<!-- mine --> Yours.":                                " Yours.",
		"<!-- never closed\n\nEnd.":                           "<p>End.</p>",
		"It costs $5 or $6; $a_1 * b_1 < c$":                  `costs $5 or $6; <span class="math">a_1 * b_1 &lt; c</span>`,
		"It costs $5-$10.":                                    "costs $5-$10.",
		`The norm $\|S\|$, and $|S|$`:                         `>\|S\|</span>, and <span class="math">|S|<`,
		tableHead + `|$\vert S\vert$|$b$|`:                    `<td><span class="math">\vert S\vert</span></td>`,
		tableHead + "|$5|$6|\n| a \\| b | `$\\|$` |":          "<td>a | b</td>",
		"```predict\nIs p<q or q>p?\n- [x] <b>\n- [ ] a\n```": "Is p&lt;q or q&gt;p?",
	} {
		l := mdptest.Must(lesson.Parse("x", []byte("\ufeff# Title\r\n\r\n"+markdown+"\r\n")))
		html := l.Blocks[0].HTML
		if p := l.Blocks[0].Prediction; p != nil {
			html = p.Question
		}
		if l.Title != "Title" || !strings.Contains(html, want) {
			t.Errorf("%q gave %q, %s", markdown, l.Title, html)
		}
	}
}

func TestAQuotationFoldsIfItAsksTo(t *testing.T) {
	for markdown, want := range map[string]string{
		"> [!details] On *this*\n>\n> One.\n>\n> Two.": "<details><summary>On <em>this</em></summary>\n<p>One.</p>\n<p>Two.</p>\n</details>\n",
		"> [!details] <b>\n>\n> </details>":            "<details><summary>&lt;b&gt;</summary>\n<p>&lt;/details&gt;</p>\n</details>\n",
		"> [!details] Nothing to fold":                 "<blockquote>\n<p>[!details] Nothing to fold</p>\n</blockquote>\n",
		"> An aside.\n>\n> More.":                      "<blockquote>\n<p>An aside.</p>\n<p>More.</p>\n</blockquote>\n",
	} {
		html := mdptest.Must(lesson.Parse("x", []byte("# T\n\n"+markdown))).Blocks[0].HTML
		if html != want {
			t.Errorf("%q gave %q", markdown, html)
		}
	}
}

func TestCommentsStayHidden(t *testing.T) {
	l := mdptest.Must(lesson.Parse("x", []byte("# T\n<!-- secret\n\nsecret -->\nOne <!-- secret --> two.")))
	if html := l.Blocks[0].HTML; strings.Contains(html, "secret") || !strings.Contains(html, " two.") {
		t.Error(html)
	}
}

func TestATitleIsAsWritten(t *testing.T) {
	const title = `Is $p_{\min} < \alpha$ or a<b>c?`
	if l := mdptest.Must(lesson.Parse("x", []byte("# "+title))); l.Title != title {
		t.Error(l.Title)
	}
}

func TestATableThatWouldChangeItsTextIsRefused(t *testing.T) {
	for markdown, phrase := range map[string]string{
		tableHead + "| 1 | 2 |\n" + `| $\|S\|$ | states |`:              `line 6: a formula in a table can't hold a |; write \vert`,
		tableHead + "| $|S|$ | states |":                                "line 5: a formula in a table",
		`| $$ \|S\| $$ | b |` + "\n| --- | --- |":                       "line 3: a formula in a table",
		tableHead + "| P(a|b) | lost |":                                 "line 5: the row has more cells",
		"```predict\n" + tableHead + "| $|S|$ |\n- [x] a\n- [ ] b\n```": "line 3: a formula in a table",
	} {
		_, err := lesson.Parse("x", []byte("# T\n\n"+markdown))
		mdptest.Refuses(t, err, phrase)
	}
}
