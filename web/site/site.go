package site

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"os"
	"slices"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/format/python"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/service"
)

// maxSingleFile is the largest that the one-file site may be, in bytes. Mixwell's own part is under 10 MB, which leaves
// 2 MB for an instructor's scenario and lessons.
const maxSingleFile = 12_000_000

// courseAsset is the loader's name for the lessons.
const courseAsset = "lessons.json"

// Options is what an instructor chooses.
type Options struct {
	Version string
	Opening *link.Link  // what a page with no fragment shows; nil for the first example
	Scripts script.Host // runs the opening scenario's script, for its picture
	Lessons string      // a folder of further lessons
	Only    []string    // the standard lessons to keep, or "none"; nil keeps all
}

// asset tells the page's loader where a part is. With no URL, it is inline.
type asset struct {
	URL    string `json:"url,omitempty"`
	Holder string `json:"holder,omitempty"` // a script with the same bytes, for origins that can't fetch
	Size   int    `json:"size"`
}

// page fills the template index.html.
type page struct {
	Manifest struct {
		Catalog protocol.Catalog `json:"catalog"`
		Assets  map[string]asset `json:"assets"`
	}
	ScriptURL, StyleURL string
	Script              template.JS
	Style               template.CSS
	Inline              map[string]template.HTML
	Licences            string

	lazy Files // all that the loader can be asked for, gzipped
}

// besideThePage gives the part for each file of a site that has a fixed name, other than the page itself.
var besideThePage = map[string]string{
	"embed.js":         "embed.js",
	"licences.txt":     "licences.txt",
	"notes/index.html": "chapter.html",
}

// pythonModule is the name under which a site offers the module. The page never loads it.
const pythonModule = "mixwell.py"

// Site is the files of the static site. They work from any folder of any host.
func Site(parts Files, options Options) (Files, error) {
	p, err := newPage(parts, options)
	if err != nil {
		return nil, err
	}
	files := Files{}
	add := func(name string, data []byte) string {
		hashed := hashedName(name, data)
		files[hashed] = data
		return hashed
	}
	p.ScriptURL, p.StyleURL = add("page.js", parts["page.js"]), add("page.css", parts["page.css"])
	for name, data := range p.lazy {
		// The name does not end in .gz, since some hosts would then have the browser inflate it too.
		stem := strings.ReplaceAll(name, ".", "-")
		holder := fmt.Appendf(nil, "mixwellHold(%q, %q);\n", name, base64.StdEncoding.EncodeToString(data))
		p.Manifest.Assets[name] = asset{URL: add(stem+".bin", data), Holder: add("holder-"+stem+".js", holder), Size: len(data)}
	}
	index, err := p.render(parts)
	files["index.html"] = seal("index.html", index)
	for name, part := range besideThePage {
		files[name] = seal(name, parts[part])
	}
	files[pythonModule] = seal(pythonModule, python.Module(""))
	return files, err
}

// SingleFile is the site as one index.html that needs no network.
func SingleFile(parts Files, options Options) (Files, error) {
	p, err := newPage(parts, options)
	if err != nil {
		return nil, err
	}
	// The bundler writes these so that they are safe inside their tags, and base64 has no markup.
	p.Script, p.Style, p.Licences = template.JS(parts["page.js"]), template.CSS(parts["page.css"]), string(parts["licences.txt"])
	p.Inline = map[string]template.HTML{}
	delete(p.lazy, leanEngine)
	delete(p.lazy, fullEngine)
	for name, data := range p.lazy {
		p.Inline[name] = template.HTML(base64.StdEncoding.EncodeToString(data))
		p.Manifest.Assets[name] = asset{Size: len(data)}
	}
	index, err := p.render(parts)
	if len(index) > maxSingleFile {
		return nil, fmt.Errorf("with this scenario and these lessons the file would be past the limit of %d MB; build a site instead", maxSingleFile/1_000_000)
	}
	return Files{"index.html": seal("index.html", index)}, err
}

func (p *page) render(parts Files) ([]byte, error) {
	layout, err := template.New("index.html").Parse(string(parts["index.html"]))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, p)
	return out.Bytes(), err
}

func newPage(parts Files, options Options) (p *page, err error) {
	p = &page{lazy: Files{}}
	for _, name := range lazyParts() {
		p.lazy[name] = parts[name]
	}
	p.Manifest.Assets = map[string]asset{}
	catalog := &p.Manifest.Catalog
	catalog.Version, catalog.Experiments, catalog.Rules = options.Version, lab.All(), protocol.NewRules()
	opening := options.Opening
	if opening != nil {
		catalog.Opening = "#" + opening.Fragment()
	} else if opening, err = link.Parse("#", mdp.Unpaced); err != nil {
		return nil, err
	}
	if catalog.Still, err = service.Still(opening, options.Scripts); err != nil {
		return nil, err
	}
	for _, group := range assets.ExampleGroups() {
		for _, name := range group.Names {
			text, _ := assets.Example(name)
			example, err := scenario.Parse(text, mdp.Unpaced)
			if err != nil {
				return nil, fmt.Errorf("example %s: %w", name, err)
			}
			catalog.Examples = append(catalog.Examples, protocol.Example{Name: name, Title: example.Title, Group: group.Title})
		}
	}
	lessons, err := Lessons(options)
	if err != nil {
		return nil, err
	}
	course := protocol.Course{Lessons: []lesson.Lesson{}}
	catalog.Lessons = []protocol.LessonTitle{}
	for _, l := range lessons {
		catalog.Lessons = append(catalog.Lessons, protocol.LessonTitle{Name: l.Name, Title: l.Title})
		course.Lessons = append(course.Lessons, l.ForStudents())
	}
	text, err := json.Marshal(course)
	p.lazy[courseAsset] = compress(text)
	return p, err
}

// Lessons puts a folder's lessons after the standard ones. One with a standard name takes its place.
func Lessons(options Options) ([]lesson.Lesson, error) {
	folder := options.Lessons
	standard, err := assets.Lessons()
	if err != nil {
		return nil, err
	}
	lessons, err := lesson.Load(standard)
	if err == nil && options.Only != nil {
		lessons, err = only(lessons, options.Only)
	}
	if err != nil || folder == "" {
		return lessons, err
	}
	further, err := lesson.Load(os.DirFS(folder))
	if err != nil {
		return nil, fmt.Errorf("--lessons %s: %w", folder, err)
	}
	for _, added := range further {
		if at := slices.IndexFunc(lessons, func(l lesson.Lesson) bool { return l.Name == added.Name }); at >= 0 {
			lessons[at] = added
		} else {
			lessons = append(lessons, added)
		}
	}
	return lessons, nil
}

func only(lessons []lesson.Lesson, kept []string) (_ []lesson.Lesson, err error) {
	known, kept := []string{"none"}, slices.Clone(kept)
	for _, l := range lessons {
		known = append(known, l.Name)
	}
	for i := 0; err == nil && i < len(kept); i++ {
		kept[i], err = fault.Word("--only", "standard lesson", strings.TrimSpace(kept[i]), known)
	}
	return slices.DeleteFunc(lessons, func(l lesson.Lesson) bool { return !slices.Contains(kept, l.Name) }), err
}
