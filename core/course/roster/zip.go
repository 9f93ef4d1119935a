package roster

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"example.com/mixwell/core/study/scenario"
)

// The limits of a class's zip. A file in it that is past scenario.MaxBytes is never inflated, and so does not count.
const (
	MaxZip      = 256 << 20
	maxInflated = 512 << 20
	maxFiles    = 20_000
)

func isZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// readZip goes by the sizes that the zip declares, which package zip holds each file to.
func readZip(data []byte, options Options) (*Roster, error) {
	if len(data) > MaxZip {
		return nil, fmt.Errorf("the zip is past the limit of %d MB; unzip it, and give its folder", MaxZip>>20)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written, so no name can do harm
		return nil, errors.New("the zip or workbook is cut off or damaged; download it again")
	}
	inflated := uint64(0)
	for _, file := range archive.File {
		if file.UncompressedSize64 <= scenario.MaxBytes {
			inflated += file.UncompressedSize64
		}
	}
	if inflated > maxInflated || len(archive.File) > maxFiles {
		return nil, fmt.Errorf("the zip is past the limit of %d MB when inflated, or of %d files; unzip it, and give its folder", maxInflated>>20, maxFiles)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(file *zip.File) bool { return file.Name == name })
	}
	switch {
	case has(workbookPart):
		rows, err := firstSheet(archive)
		if err != nil {
			return nil, fmt.Errorf("the workbook can't be read: %w; save its first sheet as CSV", err)
		}
		return readRows(rows, options)
	case has("mimetype") && has("content.xml"):
		return nil, errors.New("this is an OpenDocument file; save it as .xlsx or CSV")
	}
	mendNames(archive.File)
	return ReadFolder(archive, options)
}

// mendNames gives each file a name of its own in UTF-8, since one bad name would otherwise keep its whole folder from
// being listed. The zip format's other encoding is IBM's 437.
func mendNames(files []*zip.File) {
	taken := map[string]bool{}
	for _, file := range files {
		if !utf8.ValidString(file.Name) {
			file.Name, _ = charmap.CodePage437.NewDecoder().String(file.Name) // every byte has a letter
		}
		file.Name = strings.ReplaceAll(file.Name, `\`, "/")
		for folder := path.Dir(path.Clean("/" + file.Name)); folder != "/"; folder = path.Dir(folder) {
			taken[folder] = true
		}
	}
	for i, file := range files {
		if name := path.Clean("/" + file.Name); !strings.HasSuffix(file.Name, "/") {
			if taken[name] {
				name = fmt.Sprintf("%s (%d)", name, i+1)
			}
			file.Name, taken[name] = name[1:], true
		}
	}
}
