package roster

// This file reads the cells of a workbook (Office Open XML), which is a zip of XML parts.

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/mixwell/core/util/sheet"
)

const workbookPart = "xl/workbook.xml"

// richText is a string, which may come in runs of different styles.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return t.Plain + strings.Join(t.Runs, "") }

// workbook gathers what is needed of the parts that all sheets share.
type workbook struct {
	Properties struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []struct {
		Relation string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
	Relations []relation     `xml:"Relationship"`
	Strings   []richText     `xml:"si"`
	Formats   []numberFormat `xml:"numFmts>numFmt"`
	Styles    []numberFormat `xml:"cellXfs>xf"`
}

// relation names another part, or a web address.
type relation struct {
	ID     string `xml:"Id,attr"`
	Target string `xml:",attr"`
}

// worksheet is a sheet's part, with its relations.
type worksheet struct {
	Rows []struct {
		Number int    `xml:"r,attr"`
		Cells  []cell `xml:"c"`
	} `xml:"sheetData>row"`
	Hyperlinks []struct {
		Place    string `xml:"ref,attr"`
		Relation string `xml:"id,attr"`
		Fragment string `xml:"location,attr"` // Excel keeps it apart from the rest of the address
	} `xml:"hyperlinks>hyperlink"`
	Relations []relation `xml:"Relationship"`
}

// addresses gives the address behind each cell that has one, by the cell's place.
func (w *worksheet) addresses() map[string]string {
	targets, all := map[string]string{}, map[string]string{}
	for _, r := range w.Relations {
		targets[r.ID] = r.Target
	}
	for _, hyperlink := range w.Hyperlinks {
		if all[hyperlink.Place] = targets[hyperlink.Relation]; hyperlink.Fragment != "" {
			all[hyperlink.Place] = "#" + hyperlink.Fragment
		}
	}
	return all
}

type numberFormat struct {
	ID   int    `xml:"numFmtId,attr"`
	Code string `xml:"formatCode,attr"`
}

type cell struct {
	Place   string   `xml:"r,attr"` // such as "C7"; without it, a cell follows the one before
	Type    string   `xml:"t,attr"`
	Style   uint     `xml:"s,attr"`
	Value   string   `xml:"v"`
	Formula string   `xml:"f"`
	Inline  richText `xml:"is"`
}

func readPart(archive fs.FS, name string, into any) error {
	text, err := readText(archive, name)
	if err != nil {
		return err
	}
	return xml.Unmarshal([]byte(text), into)
}

// firstSheet gives its rows that are not blank.
func firstSheet(archive fs.FS) (rows []sheet.Row, err error) {
	var book workbook
	for _, name := range []string{workbookPart, "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml", "xl/styles.xml"} {
		if err := readPart(archive, name, &book); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	var first worksheet
	folder, name := path.Split(book.firstSheetPart())
	if err := readPart(archive, folder+name, &first); err != nil {
		return nil, err
	}
	if err := readPart(archive, folder+"_rels/"+name+".rels", &first); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	addresses := first.addresses()
	const maxCells, maxText = 1 << 21, 1 << 27 // a few bytes can name a far column, or repeat a long string
	line, cells, text := 0, 0, 0
	for _, stored := range first.Rows {
		line = cmp.Or(stored.Number, line+1)
		row, column := sheet.Row{Line: line}, -1
		for _, c := range stored.Cells {
			column = max(column+1, columnOf(c.Place))
			value := strings.TrimSpace(book.textOf(c))
			if behind := cmp.Or(addresses[c.Place], c.Formula); behind != "" && !hasLink(value) && hasLink(behind) {
				value += " " + behind
			}
			if value != "" {
				if cells, text = cells+column+1-len(row.Cells), text+len(value); cells > maxCells || text > maxText {
					return nil, errors.New("the sheet is past the limit of 2 million cells, or of 128 MB of text")
				}
				row.Cells = append(append(row.Cells, make([]string, column-len(row.Cells))...), value)
			}
		}
		if row.Cells != nil {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (b *workbook) firstSheetPart() string {
	for _, relation := range b.Relations {
		if len(b.Sheets) > 0 && relation.ID == b.Sheets[0].Relation {
			if fromRoot, is := strings.CutPrefix(relation.Target, "/"); is {
				return fromRoot
			}
			return path.Join("xl", relation.Target)
		}
	}
	return "its first sheet"
}

// columnOf counts from 0, and is −1 for no letters.
func columnOf(place string) (column int) {
	letters := strings.TrimRight(place, "0123456789")
	for _, letter := range letters[:min(3, len(letters))] {
		column = 26*column + int(letter-'A'+1)
	}
	return column - 1
}

// carriageReturn is how a workbook writes one.
const carriageReturn = "_x000D_"

func (b *workbook) textOf(c cell) string {
	number, err := strconv.ParseFloat(c.Value, 64)
	format := b.formatOf(c.Style)
	switch {
	case c.Type == "s" && err == nil && number >= 0 && number < float64(len(b.Strings)):
		return strings.ReplaceAll(b.Strings[int(number)].String(), carriageReturn, "")
	case cmp.Or(c.Type, "n") != "n" || err != nil:
		return c.Value + c.Inline.String()
	case format.ID >= 14 && format.ID <= 22 || dateCode.MatchString(format.Code): // a date is stored as a count of days
		epoch := map[bool]time.Time{false: time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), true: time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)}
		return epoch[b.Properties.From1904].Add(time.Duration(number * 24 * float64(time.Hour))).Round(time.Second).Format(time.DateTime)
	}
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if strings.Trim(format.Code, "0") == "" && len(format.Code) < 32 { // as for an ID with zeros in front
		text = format.Code[min(len(text), len(format.Code)):] + text
	}
	return text
}

var dateCode = regexp.MustCompile(`(?i)yy|dd|h:mm`)

// formatOf has no code for a built-in format. Those from 14 to 22 are of dates and times.
func (b *workbook) formatOf(style uint) (format numberFormat) {
	if style < uint(len(b.Styles)) {
		format = b.Styles[style]
	}
	if own := slices.IndexFunc(b.Formats, func(f numberFormat) bool { return f.ID == format.ID }); own >= 0 {
		return b.Formats[own]
	}
	return format
}
