// Package site builds the static site from the embedded sources, and serves it or writes it out.
package site

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/mixwell/core/cli/safefile"
)

// Files maps a slash-separated name to its content.
type Files map[string][]byte

// prebuilt is the zip of the parts, in a release binary.
var prebuilt []byte

// cachedBuilds is the number of builds that the cache keeps.
const cachedBuilds = 4

// Digest identifies the sources and the Go version.
func Digest(sources fs.FS) (string, error) {
	hash := sha256.New()
	hash.Write([]byte(runtime.Version()))
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
			return err
		}
		data, err := fs.ReadFile(sources, name)
		hash.Write(fmt.Appendf(nil, "%s %d\n%s", name, len(data), data))
		return err
	})
	return hex.EncodeToString(hash.Sum(nil)[:8]), err
}

// Parts gives the compiled pieces of the site: from the binary, from the user's cache, or newly built.
// A build enters the cache by one rename, so a start that is interrupted, or runs beside another, can't
// leave half of one there.
func Parts(ctx context.Context, sources fs.FS, log io.Writer) (Files, error) {
	if prebuilt != nil {
		return Unzip(prebuilt)
	}
	digest, digestErr := Digest(sources)
	cache, cacheErr := os.UserCacheDir()
	if err := errors.Join(digestErr, cacheErr); err != nil {
		return nil, err
	}
	path := filepath.Join(cache, "mixwell", digest+".zip")
	if data, err := os.ReadFile(path); err == nil {
		if parts, err := Unzip(data); err == nil {
			return parts, nil
		}
	}
	parts, err := compile(ctx, sources, log)
	if err != nil {
		return nil, err
	}
	data, err := parts.Zip(zip.Store)
	if err == nil {
		err = replaceFile(path, data)
	}
	pruneCache(filepath.Dir(path))
	return parts, err
}

// pruneCache removes all but the newest builds. It ignores errors, since whatever stays only takes up room.
func pruneCache(folder string) {
	modified := func(path string) time.Time {
		if info, err := os.Stat(path); err == nil {
			return info.ModTime()
		}
		return time.Time{}
	}
	builds, _ := fs.Glob(os.DirFS(folder), "*.zip")
	slices.SortFunc(builds, func(a, b string) int {
		return modified(filepath.Join(folder, b)).Compare(modified(filepath.Join(folder, a)))
	})
	for _, old := range builds[min(len(builds), cachedBuilds):] {
		_ = os.Remove(filepath.Join(folder, old))
	}
}

// replaceFile writes all of a file or none of it, and makes its folder if need be.
func replaceFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return safefile.WriteBytes(path, data)
}

// Zip packs the files. A name with no extension is marked as a program.
func (files Files) Zip(method uint16) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: method, Modified: time.Now()}
		header.SetMode(0o644)
		if filepath.Ext(name) == "" {
			header.SetMode(0o755)
		}
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// Unzip reads back a Zip of files that are in no folder.
func Unzip(data []byte) (Files, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return readFolder(archive)
}

func readFolder(folder fs.FS) (Files, error) {
	entries, err := fs.ReadDir(folder, ".")
	files := Files{}
	for _, entry := range entries {
		if err == nil {
			files[entry.Name()], err = fs.ReadFile(folder, entry.Name())
		}
	}
	return files, err
}
