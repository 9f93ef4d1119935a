package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Every file of a site shows by itself that Mixwell wrote it, and that nobody has changed it since:
// a fingerprint of its content is in its name or on its last line.

const assetFolder = "assets"

func fingerprint(data []byte) string {
	hash := sha256.New()
	hash.Write([]byte("mixwell\n"))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil)[:6])
}

func hashedName(name string, data []byte) string {
	extension := path.Ext(name)
	return path.Join(assetFolder, strings.TrimSuffix(name, extension)+"."+fingerprint(data)+extension)
}

// seal adds a last line with the fingerprint, to a file whose name can't hold it.
func seal(name string, data []byte) []byte {
	comment := map[string]string{".html": "<!-- %s -->", ".js": "// %s", ".py": "# %s", ".txt": "%s"}[path.Ext(name)]
	return fmt.Appendf(slices.Clip(data), "\n"+comment+"\n", "Written by mixwell build, "+fingerprint(data))
}

var hashed = regexp.MustCompile(`^` + assetFolder + `/.+\.([0-9a-f]{12})\.\w+$`)

func isOurs(name string, data []byte) bool {
	if parts := hashed.FindStringSubmatch(name); parts != nil {
		return parts[1] == fingerprint(data)
	}
	end := bytes.LastIndexByte(bytes.TrimSuffix(data, []byte("\n")), '\n')
	return end >= 0 && bytes.Equal(seal(name, data[:end]), data)
}

// Write puts the files in a folder, and clears away what is left of earlier builds. If a file that it did not
// write is in the way, it changes nothing.
func (files Files) Write(folder string) error {
	names := slices.Sorted(maps.Keys(files)) // the assets come before the page that needs them
	for _, name := range names {
		target := filepath.Join(folder, name)
		data, err := os.ReadFile(target)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		if !isOurs(name, data) {
			return fmt.Errorf("%s was not written by mixwell build, or has been changed since; move it, or choose another folder", target)
		}
	}
	for _, name := range names {
		if err := replaceFile(filepath.Join(folder, name), files[name]); err != nil {
			return err
		}
	}
	return files.clearEarlier(folder)
}

// clearEarlier removes the files of earlier builds that this one lacks, and the folders that this leaves empty.
func (files Files) clearEarlier(folder string) error {
	assets, err := fs.Glob(os.DirFS(folder), assetFolder+"/*")
	assets = slices.DeleteFunc(assets, func(name string) bool { return !hashed.MatchString(name) })
	for _, name := range slices.AppendSeq(append(assets, pythonModule), maps.Keys(besideThePage)) {
		if files[name] != nil {
			continue
		}
		target := filepath.Join(folder, name)
		if data, readErr := os.ReadFile(target); readErr != nil || !isOurs(name, data) {
			continue
		}
		err = errors.Join(err, os.Remove(target))
		if parent := filepath.Dir(target); isEmptyFolder(parent) {
			err = errors.Join(err, os.Remove(parent))
		}
	}
	return err
}

func isEmptyFolder(path string) bool {
	entries, err := os.ReadDir(path)
	return err == nil && len(entries) == 0
}
