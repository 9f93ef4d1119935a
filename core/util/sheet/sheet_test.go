package sheet_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/util/sheet"
)

func TestTextStaysText(t *testing.T) {
	var out strings.Builder
	w := sheet.NewWriter(&out, "=1+1", "@SUM(A1)", " +cmd", "-3", "-", "a,\"b\"", -0.1, 1e-300, 7, nil, true)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if want := `'=1+1,'@SUM(A1),' +cmd,-3,-,"a,""b""",-0.1,1e-300,7,,true` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestSeparator(t *testing.T) {
	for text, want := range map[string]rune{
		"A title; of mine\na,b\nc,d": ',',
		"Doe, Jo;1\nRoe, Al;2":       ';',
		"\"a;b\",c\n\"d;e\",f":       ',',
		"a\tb, c\nd\te":              '\t',
	} {
		if got := sheet.Separator(text, sheet.Separators, nil); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
	namesID := func(row sheet.Row) int { return slices.Index(row.Cells, "id") + 1 }
	if got := sheet.Separator("id;x\nab,c\nde,f", sheet.Separators, namesID); got != ';' {
		t.Errorf("the fit did not decide: got %q", got)
	}
}

func TestARowMayBeAsWideAsExcelAllows(t *testing.T) {
	widest := "a\n\"" + strings.Repeat(",", 1e5) + `"` + strings.Repeat(",x", 16383)
	if rows, err := sheet.Rows(widest, ','); err != nil || len(rows[1].Cells) != 16384 {
		t.Error(err)
	}
	if _, err := sheet.Rows(widest+",x", ','); err == nil || !strings.Contains(err.Error(), "line 2 is past the limit") {
		t.Error(err)
	}
}
