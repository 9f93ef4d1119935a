package site

import (
	"bytes"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/mixwell/core/format/python"
)

// The types are fixed here, because the system's own table can be wrong for scripts.
func contentType(name string) string {
	return map[string]string{
		".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
		".txt": "text/plain; charset=utf-8", ".py": "text/plain; charset=utf-8", ".bin": "application/octet-stream",
	}[path.Ext(name)]
}

type handler struct {
	parts      Files
	options    Options
	files      Files
	compressed sync.Map // by fingerprint
	edited     sync.Map // by name, the assets of lessons that have been edited since the start
	tags       map[string]string
}

// Handler serves the site from memory. With a folder of lessons, each load of the page reads it again.
func Handler(parts Files, options Options) (http.Handler, error) {
	files, err := Site(parts, options)
	h := &handler{parts: parts, options: options, files: files, tags: map[string]string{}}
	for name, data := range files {
		h.tags[name] = fingerprint(data)
	}
	return h, err
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, tag := h.files[name], h.tags[name]
	if edited, found := h.edited.Load(name); found {
		data = edited.([]byte)
		tag = fingerprint(data)
	}
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "only GET and HEAD are served", http.StatusMethodNotAllowed)
		return
	case h.files[name+"/index.html"] != nil:
		http.Redirect(w, r, "/"+name+"/", http.StatusFound)
		return
	case data == nil:
		http.NotFound(w, r)
		return
	case name == pythonModule:
		// It names the address that it was asked for at, so it is neither kept nor compressed.
		w.Header().Set("Content-Type", contentType(name))
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(python.Module("http://"+r.Host+"/")))
		return
	case name == "index.html" && h.options.Lessons != "":
		fresh, err := Site(h.parts, h.options)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		for asset, content := range fresh {
			if h.files[asset] == nil {
				h.edited.Store(asset, content)
			}
		}
		data, tag = fresh[name], fingerprint(fresh[name])
	}
	header := w.Header()
	header.Set("Content-Type", contentType(name))
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	if hashed.MatchString(name) {
		header.Set("Cache-Control", "max-age=31536000, immutable")
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && path.Ext(name) != ".bin" {
		held, found := h.compressed.Load(tag)
		if !found {
			held, _ = h.compressed.LoadOrStore(tag, compress(data))
		}
		data, tag = held.([]byte), tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
