package site

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"io/fs"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/mixwell/core/mdp/mdptest"
)

// fakeParts has the real template, and a word for each other part.
func fakeParts(word string) Files {
	parts := Files{"index.html": mdptest.Must(os.ReadFile("../src/index.html"))}
	for _, name := range append(lazyParts(), "page.js", "page.css", "embed.js", "licences.txt", "chapter.html") {
		parts[name] = []byte(word + " " + name)
	}
	return parts
}

func build(word string) Files { return mdptest.Must(Site(fakeParts(word), Options{})) }

func write(path, text string) { mdptest.Must(0, replaceFile(path, []byte(text))) }

func read(path string) string { return string(mdptest.Must(os.ReadFile(path))) }

func TestRebuildingClearsOnlyItsOwnFiles(t *testing.T) {
	folder, second := t.TempDir(), build("second")
	mdptest.Must(0, build("first").Write(folder))
	const foreign = "assets/figure.0123456789ab.png"
	write(filepath.Join(folder, foreign), "mine")
	mdptest.Must(0, second.Write(folder))
	second[foreign] = []byte("mine")
	for name, data := range second {
		if read(filepath.Join(folder, name)) != string(data) {
			t.Errorf("%s is wrong", name)
		}
	}
	for name := range build("first") {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil && second[name] == nil {
			t.Errorf("%s was left behind", name)
		}
	}
}

func TestASingleFileReplacesAWholeSiteButNotAPersonsFiles(t *testing.T) {
	single := mdptest.Must(SingleFile(fakeParts("x"), Options{}))
	for mine, want := range map[string][]string{
		"":                 {".", "index.html"},
		"embed.js":         {".", "embed.js", "index.html"},
		"notes/index.html": {".", "index.html", "notes", "notes/index.html"},
		"assets/mine.png":  {".", "assets", "assets/mine.png", "index.html"},
	} {
		folder := t.TempDir()
		mdptest.Must(0, build("x").Write(folder))
		if mine != "" {
			write(filepath.Join(folder, mine), "mine\n")
		}
		mdptest.Must(0, single.Write(folder))
		var left []string
		mdptest.Must(0, fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
			left = append(left, name)
			return err
		}))
		if !slices.Equal(left, want) {
			t.Errorf("with %q as a person's own, the folder holds %v, not %v", mine, left, want)
		}
	}
}

func TestAFileThatItDidNotWriteStopsTheBuild(t *testing.T) {
	for _, text := range []string{"", "my notes\n", strings.Replace(string(build("x")["index.html"]), "Mixwell", "My course", 1)} {
		folder := t.TempDir()
		write(filepath.Join(folder, "index.html"), text)
		mdptest.Refuses(t, build("x").Write(folder), "index.html was not written by mixwell build")
		if read(filepath.Join(folder, "index.html")) != text || len(mdptest.Must(os.ReadDir(folder))) != 1 {
			t.Error("the folder has changed")
		}
	}
}

func TestHandler(t *testing.T) {
	lessons := t.TempDir()
	write(filepath.Join(lessons, "mine.md"), "# Before")
	handler := mdptest.Must(Handler(fakeParts("x"), Options{Lessons: lessons}))
	get := func(path string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest("GET", path, nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", "gzip")
		handler.ServeHTTP(response, request)
		return response
	}
	body := func(r *httptest.ResponseRecorder) string {
		return string(mdptest.Must(io.ReadAll(mdptest.Must(gzip.NewReader(r.Body)))))
	}
	// A part is already compressed, and the loader inflates it.
	engine := get("/" + hashedName("engine-wasm.bin", []byte("x engine.wasm")))
	if engine.Header().Get("Content-Encoding") != "" || engine.Body.String() != "x engine.wasm" {
		t.Errorf("got %v", engine.Header())
	}
	write(filepath.Join(lessons, "mine.md"), "# After </script>\n\nNew words.")
	page := body(get("/"))
	if !strings.Contains(page, `After \u003c/script\u003e`) {
		t.Error("the changed lesson is missing, or is not escaped")
	}
	if !strings.Contains(body(get("/"+courseURL.FindString(page))), "New words.") {
		t.Error("the page names lessons that are not served, or are those from before the change")
	}
	if got := []int{get("/notes").Code, get("/notes/").Code, get("/../go.mod").Code}; !slices.Equal(got, []int{302, 200, 404}) {
		t.Errorf("got %v", got)
	}
}

func TestThePythonModuleNamesTheServerThatGaveIt(t *testing.T) {
	response := httptest.NewRecorder()
	mdptest.Must(Handler(fakeParts("x"), Options{})).ServeHTTP(response, httptest.NewRequest("GET", "http://localhost:9000/mixwell.py", nil))
	if !strings.Contains(response.Body.String(), "\nSITE = \"http://localhost:9000/\"\n") {
		t.Error("the served module does not name its server")
	}
	if !strings.Contains(string(build("x")["mixwell.py"]), "\nSITE = \"http://127.0.0.1:8080/\"\n") {
		t.Error("a static site has no module, or one without the default address")
	}
}

func TestTheCacheIsUsedOnlyWhenWhole(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData", "PATH"} {
		t.Setenv(name, t.TempDir())
	}
	sources, want := fstest.MapFS{"go.mod": {}}, fakeParts("x")
	path := filepath.Join(mdptest.Must(os.UserCacheDir()), "mixwell", mdptest.Must(Digest(sources))+".zip")
	packed := string(mdptest.Must(want.Zip(zip.Store)))
	write(path, packed)
	if got := mdptest.Must(Parts(t.Context(), sources, io.Discard)); !maps.EqualFunc(got, want, bytes.Equal) {
		t.Error("the cached parts differ")
	}
	for _, broken := range []string{packed[:len(packed)/2], strings.Replace(packed, "x page.js", "y page.js", 1)} {
		write(path, broken)
		_, err := Parts(t.Context(), sources, io.Discard)
		mdptest.Refuses(t, err, "needs Go", "needs Node.js")
	}
}

var (
	courseURL    = regexp.MustCompile(`assets/lessons-json\.\w+\.bin`)
	inlineCourse = regexp.MustCompile(`id="inline-lessons.json">([^<]*)<`)
)

// courseOf gives the JSON of the lessons, as the page's loader finds it in a site or in a single file.
func courseOf(files Files) string {
	gzipped := files[string(courseURL.Find(files["index.html"]))]
	if inline := inlineCourse.FindSubmatch(files["index.html"]); inline != nil {
		gzipped = mdptest.Must(base64.StdEncoding.DecodeString(string(inline[1])))
	}
	return string(mdptest.Must(io.ReadAll(mdptest.Must(gzip.NewReader(bytes.NewReader(gzipped))))))
}

func TestThePageHoldsOnlyTheTitlesOfLessons(t *testing.T) {
	const title, words = "Giving up on rare pairs", "Their triangles are hatched"
	files := build("x")
	if index := string(files["index.html"]); !strings.Contains(index, title) || strings.Contains(index, words) {
		t.Error("the page lacks a lesson's title, or holds its text")
	}
	if !strings.Contains(courseOf(files), words) {
		t.Error("the asset lacks a lesson's text")
	}
}

func TestHomeworkLeavesItsAnswersBehind(t *testing.T) {
	for _, assemble := range []func(Files, Options) (Files, error){Site, SingleFile} {
		course := courseOf(mdptest.Must(assemble(fakeParts("x"), Options{Lessons: "../../core/cli/testdata/version-1"})))
		_, quiz, _ := strings.Cut(course, `"name":"quiz"`)
		for _, secret := range []string{`"answer"`, `"solution"`, `"hidden"`, "G..S", "lambda"} {
			if strings.Contains(quiz, secret) || !strings.Contains(quiz, `"tests":1`) {
				t.Errorf("the page holds %s, or no quiz: %s", secret, quiz)
			}
		}
	}
}
