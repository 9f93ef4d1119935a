package roster_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"strings"
	"testing"

	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/mdp/mdptest"
)

// zipped takes names and texts in turn. A text that is a number of MB stands for a file that only declares that size.
func zipped(files ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		var size uint64
		if _, err := fmt.Sscanf(files[i+1], "%d MB", &size); err == nil {
			mdptest.Must(w.CreateRaw(&zip.FileHeader{Name: files[i], Method: zip.Deflate, UncompressedSize64: size << 20}))
		} else {
			mdptest.Must(mdptest.Must(w.Create(files[i])).Write([]byte(files[i+1])))
		}
	}
	mdptest.Must(0, w.Close())
	return out.Bytes()
}

func readZipped(files ...string) (*roster.Roster, error) {
	return roster.Read(zipped(files...), roster.Options{IsAnswer: func(link string) bool { return strings.Contains(link, "work=") }})
}

func TestABadFileInAZipCostsOnlyItsOwnRow(t *testing.T) {
	class := mdptest.Must(readZipped("all/huge.txt", "4000 MB", "all/damaged.txt", "1 MB", "all/Jos\x82.txt", handIn(1), `all\win.txt`, handIn(2),
		"all/twice.txt", handIn(3), "all/twice.txt", handIn(4), "__MACOSX/all/._twice.txt", "\x00"))
	var got []string
	for _, student := range class.Students {
		got = append(got, fmt.Sprintf("%s %d %.19v", student.Cells[0], len(roster.Links(student.Submission)), student.Unreadable))
	}
	want := "[all/José.txt 1 <nil> all/damaged.txt 0 the file is damaged all/huge.txt 0 the input is past t all/twice.txt 1 <nil> all/twice.txt (6) 1 <nil> all/win.txt 1 <nil>]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestAZipThatCanNotBeReadIsRefusedByItsCause(t *testing.T) {
	var bomb []string
	for i := range 20 {
		bomb = append(bomb, fmt.Sprint(i, ".txt"), "30 MB")
	}
	_, err := readZipped(bomb...)
	mdptest.Refuses(t, err, "512 MB when inflated")
	_, err = readZipped("mimetype", "", "content.xml", "")
	mdptest.Refuses(t, err, "OpenDocument")
	_, err = roster.Read(zipped("a.txt", handIn(1))[:60], roster.Options{})
	mdptest.Refuses(t, err, "cut off or damaged")
}

func workbook(sheet string) []string {
	return []string{
		"xl/workbook.xml", `<workbook xmlns:r="r"><sheets><sheet sheetId="2" r:id="b"/><sheet sheetId="1" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"/><Relationship Id="b" Target="/xl/worksheets/sheet2.xml"/></Relationships>`,
		"xl/sharedStrings.xml", `<sst><si><t>Name</t></si><si><r><t>José </t></r><r><t>Peña</t></r><rPh><t>no</t></rPh></si></sst>`,
		"xl/styles.xml", `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="m/d/yy h:mm"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"xl/worksheets/sheet1.xml", "<worksheet/>", "xl/worksheets/sheet2.xml", "<worksheet><sheetData>" + sheet + "</sheetData></worksheet>",
	}
}

func TestAWorkbooksFirstSheetIsReadAsItIsShown(t *testing.T) {
	inline := func(text string) string {
		return `<c t="inlineStr"><is><t>` + html.EscapeString(text) + "</t></is></c>"
	}
	class := mdptest.Must(readZipped(workbook(`<row><c t="s"><v>0</v></c>` + inline("Group") + inline("Sent") + inline("ID") + inline("Link") + "</row>" +
		`<row r="4"><c r="A4" t="s"><v>1</v></c><c r="C4" s="1"><v>46297.5</v></c><c><v>1.2345678E7</v></c>` + inline(handIn(1)) + "</row>")...))
	student := class.Students[0]
	if got := fmt.Sprintf("%q %s %q", class.Header, student.Place, student.Cells); student.Submission != handIn(1) ||
		got != `["Name" "Group" "Sent" "ID"] line 4 ["José Peña" "" "2026-10-02 12:00:00" "12345678"]` {
		t.Error(got)
	}
	_, err := readZipped(workbook(strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 200))...)
	mdptest.Refuses(t, err, "2 million cells")
}

func TestAHandInIsFoundBehindACellsText(t *testing.T) {
	_, fragment, _ := strings.Cut(html.EscapeString(handIn(2)), "#")
	parts := workbook(`<row><c r="A1" t="str"><v>mine</v></c></row><row><c r="A2" t="str"><v>mine</v></c></row>`)
	parts[len(parts)-1] = strings.Replace(parts[len(parts)-1], "</worksheet>",
		`<hyperlinks xmlns:r="r"><hyperlink ref="A1" r:id="a"/><hyperlink ref="A2" r:id="b" location="`+fragment+`"/></hyperlinks></worksheet>`, 1)
	class := mdptest.Must(readZipped(append(parts, "xl/worksheets/_rels/sheet2.xml.rels",
		`<Relationships><Relationship Id="a" Target="`+html.EscapeString(handIn(1))+`"/><Relationship Id="b" Target="https://example.org/"/></Relationships>`)...))
	for i, student := range class.Students {
		if got := roster.Links(student.Submission); len(class.Students) != 2 || !strings.HasSuffix(handIn(i+1), got[0]) {
			t.Errorf("row %d of %d has %v", i+1, len(class.Students), got)
		}
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="2"><c r="B2" t="s" s="1"><v>1</v></c><c t="str"><v>#lesson=a&amp;work=b</v></c></row>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		if class, err := readZipped(workbook(sheet)...); err == nil && len(class.Students[0].Cells) != len(class.Header) {
			t.Errorf("got %+v", class)
		}
	})
}
