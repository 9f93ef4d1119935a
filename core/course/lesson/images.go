package lesson

import (
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// maxImage is the largest image that goes into a lesson, in bytes.
const maxImage = 4 << 20

var (
	imageSource = regexp.MustCompile(`<img src="([^"]+)"`)
	imageTypes  = map[string]string{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
)

// withImages puts the images that are in the lesson's folder into its HTML, so that they go wherever the lesson does.
func (draft *Draft) withImages(text string, folder fs.FS, line int) string {
	return imageSource.ReplaceAllStringFunc(text, func(tag string) string {
		address, err := url.Parse(html.UnescapeString(imageSource.FindStringSubmatch(tag)[1]))
		if err != nil || address.IsAbs() || address.Host != "" {
			return tag
		}
		kind, known := imageTypes[strings.ToLower(path.Ext(address.Path))]
		data, err := readFile(folder, address.Path)
		switch {
		case err != nil:
		case !known:
			err = fmt.Errorf("it must be a PNG, JPEG, GIF, WebP or SVG, and not %s", fault.Quote(path.Ext(address.Path)))
		case len(data) > maxImage:
			err = fmt.Errorf("it is past the limit of %d MB", maxImage>>20)
		default:
			return fmt.Sprintf(`<img src="data:image/%s;base64,%s"`, kind, base64.StdEncoding.EncodeToString(data))
		}
		draft.Doubts = append(draft.Doubts, Mistake{line, fmt.Sprintf("the image %s: %v", fault.Quote(address.Path), err)})
		return tag
	})
}
