package claims_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/lab"
)

// source is a text that a student reads, and the figures that come with it.
type source struct {
	passages []string
	links    []string
	solution string // of the challenge on the last figure
}

func sources() map[string]source {
	all := map[string]source{"chapter": chapterSource(), "paper": paperSource()}
	for _, name := range assets.ExampleNames() {
		link := "#example=" + name
		all["note "+name] = source{passages: []string{open(link).Scenario.Note}, links: []string{link}}
	}
	for _, path := range mdptest.Must(filepath.Glob("../lessons/*.md")) {
		_, name, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".md"), "-")
		all["lesson "+name] = lessonSource(name, read(path))
	}
	for _, e := range lab.All() {
		all["experiment "+e.Name] = experimentSource(e)
	}
	return all
}

func read(path string) string {
	return strings.ReplaceAll(string(mdptest.Must(os.ReadFile(path))), "\r\n", "\n")
}

var sentenceEnd = regexp.MustCompile(`([.?!][*$]*) `)

// sentences ignores how the lines are wrapped.
func sentences(passages ...string) (all []string) {
	for _, passage := range passages {
		if flat := strings.Join(strings.Fields(passage), " "); flat != "" {
			all = append(all, strings.Split(sentenceEnd.ReplaceAllString(flat, "$1\n"), "\n")...)
		}
	}
	return all
}

var (
	figureOrCode = regexp.MustCompile("(?s)```(figure|python).*?```")
	rightOption  = regexp.MustCompile(`(?m)^- \[x\] (.*)$`)
	notProse     = regexp.MustCompile("(?m)^(#.*|> \\[!details\\].*|```.*|- \\[ \\].*|>)")
)

// lessonSource has a lesson's Markdown, without code, headings, the titles of folded remarks and wrong options.
// A right option reads "Answer: ….".
func lessonSource(name, markdown string) source {
	prose := rightOption.ReplaceAllString(figureOrCode.ReplaceAllString(markdown, ""), "Answer: $1.")
	s := source{passages: []string{notProse.ReplaceAllString(prose, "")}}
	for _, block := range mdptest.Must(lesson.ParseIn(os.DirFS("../lessons"), name, []byte(markdown))).Blocks {
		if block.Figure == nil {
			continue
		}
		s.links = append(s.links, block.Figure.Link)
		if challenge := block.Figure.Challenge; challenge != nil {
			s.passages, s.solution = append(s.passages, challenge.Goal, challenge.Hint), fmt.Sprint(challenge.Solution)
		}
	}
	return s
}

// experimentSource has the titles, the claim, and the format of every remark in the experiment's file, so that
// those which only some scenarios bring out are there too.
func experimentSource(e lab.Experiment) source {
	s := source{passages: []string{e.Title + ".", e.Claim}, links: []string{"#lab=" + e.Name}}
	for _, chart := range e.Charts {
		s.passages = append(s.passages, chart.Title+".")
	}
	path := "../../core/study/lab/" + strings.ReplaceAll(e.Name, "-", "") + ".go"
	ast.Inspect(mdptest.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0)), func(node ast.Node) bool {
		if call, isCall := node.(*ast.CallExpr); isCall {
			if method, isMethod := call.Fun.(*ast.SelectorExpr); isMethod && method.Sel.Name == "remark" {
				s.passages = append(s.passages, mdptest.Must(strconv.Unquote(call.Args[1].(*ast.BasicLit).Value)))
			}
		}
		return true
	})
	return s
}

var (
	embedded  = regexp.MustCompile(`(?s)<iframe src="[^#]*(#[^"]*)".*?</iframe>|<mixwell-figure(.*?)</mixwell-figure>`)
	labName   = regexp.MustCompile(`\blab="([^"]*)"`)
	inline    = regexp.MustCompile(`(?s)<script type="application/json">(.*)</script>`)
	notSpoken = regexp.MustCompile(`(?s)<h\d>.*?</h\d>|<!--.*?-->|<[^>]*>|Figure \d+\.`)
)

func chapterSource() (s source) {
	_, body, _ := strings.Cut(read("../../web/src/chapter.html"), "<body>")
	for _, match := range embedded.FindAllStringSubmatch(body, -1) {
		address, element := match[1], match[2]
		switch {
		case address != "":
			s.links = append(s.links, html.UnescapeString(address))
		case labName.MatchString(element):
			s.links = append(s.links, "#lab="+labName.FindStringSubmatch(element)[1])
		default:
			s.links = append(s.links, linkTo(json.RawMessage(inline.FindStringSubmatch(element)[1])))
		}
	}
	s.passages = []string{notSpoken.ReplaceAllString(embedded.ReplaceAllString(body, ""), "")}
	return s
}

var findingCell = regexp.MustCompile("(?m)^\\|.*\\| `[a-z-]+` \\| `[a-z]+` \\| (.*) \\|$")

// paperSource has the last column of the table of claims.
func paperSource() (s source) {
	for _, match := range findingCell.FindAllStringSubmatch(read("../../docs/paper.md"), -1) {
		s.passages = append(s.passages, match[1]+".")
	}
	return s
}
