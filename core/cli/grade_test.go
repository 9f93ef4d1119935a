package cli_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp/mdptest"
)

// The world has one state, so p_min is the smallest probability in the policy.
const homework = `{"world": {"map": ["SG"]}, "budget": 2000, "runs": 3, "target": 0.01}`

func linkTo(text string) string { return "https://example.org/mixwell/#s=" + link.Pack([]byte(text)) }

func grade(roster string) ([]map[string]string, error) {
	out, _, err := run(&cli.Grade{Links: "-", Base: linkTo(homework), Free: []string{"explore", "Alpha"}, Timeout: time.Minute}, roster)
	return byHeading(out), err
}

// byHeading reads the rows of a CSV.
func byHeading(out string) (rows []map[string]string) {
	records := mdptest.Must(csv.NewReader(strings.NewReader(out)).ReadAll())
	for i := 1; i < len(records); i++ {
		row := map[string]string{}
		for column, name := range records[0] {
			row[name] = records[i][column]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestGradesAClassOf120(t *testing.T) {
	roster := "\ufeffHomework 3\r\n\r\nStudent,SIS User ID,Submitted at,Online text\r\n"
	want := make([]map[string]string, 120)
	for i := range want {
		address := linkTo(homework) + fmt.Sprintf("&alpha=0.001&explore.weights.up=1&explore.weights.down=1&explore.weights.left=1&explore.weights.right=%d", i+1)
		want[i] = map[string]string{"Student": fmt.Sprintf("Student, No. %d", i), "SIS User ID": strconv.Itoa(i), "changed": "", "error": ""}
		switch {
		case i == 7:
			address, want[i]["error"] = linkTo(scripted("while True:\n    pass")), "never ends"
			delete(want[i], "changed")
		case i == 8:
			address, want[i]["error"] = "I forgot", "no link"
		case i%20 == 1:
			address, want[i]["error"] = address[:50], "cut off"
		case i%20 == 2:
			address, want[i]["error"] = address+"&gamma=7", "gamma: 7 is out of range"
		case i%20 == 3:
			address, want[i]["changed"] = address+"&world.tiles.G.reward=5&seed=2", "world.tiles seed"
		case i%20 == 4:
			address = fmt.Sprintf(`<p>Mine: <a href="%[1]s">%[1]s</a>.</p>`, strings.ReplaceAll(address, "&", "&amp;"))
		}
		roster += fmt.Sprintf("%q,%d,today,\"%s\"\r\n", want[i]["Student"], i, strings.ReplaceAll(address, `"`, `""`))
	}
	rows := mdptest.Must(grade(roster))
	if len(rows) != len(want) {
		t.Fatalf("got %d rows", len(rows))
	}
	for i, row := range rows {
		for column, value := range want[i] {
			if got := row[column]; got != value && (column != "error" || value == "" || !strings.Contains(got, value)) {
				t.Errorf("row %d has %q for %s, not %q", i, got, column, value)
			}
		}
		if want[i]["error"] == "" {
			mdptest.Near(t, "p_min", mdptest.Must(strconv.ParseFloat(row["p_min"], 64)), 1/float64(i+4), 1e-15)
			if row["mixing_time"] != "0" || row["pruning_loss"] != "0" || row["final_regret"] != "0" || row["steps_to_target"] != "20" {
				t.Errorf("row %d is %v", i, row)
			}
		}
	}
}

func TestRostersAsTheyAreSaved(t *testing.T) {
	address := linkTo(homework)
	for _, roster := range []string{"Name;Link\n=Doe, Jo;" + address, "Link\tFull name\n" + address + "\t=Doe, Jo\n", `"=Doe, Jo",` + address,
		"Name,Text\n\"=Doe, Jo\",\"<p>Mine:&nbsp;</p>\n<p>" + address + "&nbsp;</p>\n<p>a|b;&nbsp;</p>\"",
		"name,id,123: Open " + address + " and hand it in\n\"=Doe, Jo\",7,[" + address + "](" + address + ")?",
		"Horodateur;Nom;Lien\nhier;=Doe, Jo;“" + strings.Replace(address, "#", "#view=policy&", 1) + "”",
		"Name;Link\n=Doe, Jo;https://filter.example/?url=" + url.QueryEscape(address) + "&data=05",
	} {
		if rows := mdptest.Must(grade(roster)); len(rows) != 1 || rows[0]["p_min"] != "0.25" || !strings.Contains(fmt.Sprint(rows), ":'=Doe, Jo") {
			t.Errorf("%q gave %v", roster, rows)
		}
	}
	for roster, phrase := range map[string]string{"Name,Link\nJo,none": "no cell holds", "Name,A,B\nJo," + address + "," + address: "--column",
		"Name\tLink\nAl\t\"my\" " + address + "\nBo\t" + address: "line 2 has a stray",
	} {
		_, err := grade(roster)
		mdptest.Refuses(t, err, phrase)
	}
}

func TestAnAnswerIsNeverGuessed(t *testing.T) {
	leaning := func(right int) string {
		return linkTo(strings.Replace(homework, "{", fmt.Sprintf(`{"explore": {"weights": {"up": 1, "down": 1, "left": 1, "right": %d}},`, right), 1))
	}
	rows := mdptest.Must(grade(fmt.Sprintf("Al,forgot\nBo,From %s I got %s\nCy,%s or %s\nDi,%s&draft=%s",
		linkTo(homework), leaning(7), leaning(7), leaning(2), linkTo(scripted("def policy(s):\n  return [1, 7, 1, 1]")), link.Pack([]byte("def")))))
	for i, want := range []string{"Al::no link", "Bo:0.1:.", "Cy::there are several", "the script in the editor"} {
		says(t, rows[i]["column 1"]+":"+rows[i]["p_min"]+":"+rows[i]["error"]+".", want)
	}
}

func TestRostersThatOnceWentWrong(t *testing.T) {
	const theirs, unchanged, pruned = "0.0254", "0.3412", "0.0389"
	for file, want := range map[string][]string{
		"attempts":           {"attempt:2 .*" + theirs + ".* submitted:2026", unchanged + ".*own, unchanged"},
		"eps-greedy":         {"Eps.*reads Q\\*", "Honest.* notes: "},
		"formula":            {"Name:x;'=1\\+1;.*fail: ;'=1"},
		"graded-as-homework": {theirs, theirs, theirs, theirs, pruned, unchanged + ".*own, unchanged"},
		"id-lost":            {"Matrikelnummer:123", "Matrikelnummer:456"},
		"names-lost":         {"full name:Student 1.*Timestamp:2026", "Student 2"},
		"refused-links":      {theirs, theirs, theirs, theirs, theirs},
		"student-lost":       {"email:one@.*no link", "email:two@.*" + theirs},
	} {
		command := cli.Grade{Links: "testdata/rosters/" + file + ".csv", Base: "../../docs/homework.json", Free: []string{"explore", "alpha"}, Timeout: time.Minute}
		out, _, err := run(&command, "")
		rows := byHeading(mdptest.Must(out, err))
		for i, pattern := range want {
			if len(rows) != len(want) || !regexp.MustCompile(pattern).MatchString(fmt.Sprint(rows[i])) {
				t.Errorf("in %s, row %d should match %q:\n%s", file, i, pattern, out)
			}
		}
	}
}

func TestLinksAsMailLeavesThem(t *testing.T) {
	address := linkTo(homework) + "&parallel=1&explore.kind=weights&explore.weights.up=1&explore.weights.down=1&explore.weights.left=1&explore.weights.right=17"
	cells := []string{address, address + "\nThanks\nJo", "<p>" + strings.ReplaceAll(address, "&", "&amp;") + "</p>", "https://a.example/?q=" + url.QueryEscape("https://b.example/?u="+url.QueryEscape(address))}
	for cut := strings.Index(address, "#s=") + 3; cut < len(address); cut += 7 {
		cells = append(cells, address[:cut]+"\n"+address[cut:], "> "+address[:cut]+"\r\n> "+address[cut:]+"\r\nregards")
	}
	roster := "Name,Question,Link\n"
	for _, cell := range cells {
		roster += "Jo,Open " + linkTo(homework) + ",\"" + cell + "\"\n"
	}
	for i, row := range mdptest.Must(grade(roster)) {
		if row["p_min"] == "" || math.Abs(number(row["p_min"])-0.05) > 1e-12 || row["Question"] == "" {
			t.Fatalf("%q gives %v", cells[i], row)
		}
	}
	rows := mdptest.Must(grade("Name,Link\nJo," + linkTo(homework) + " mine: https://short.example/x1"))
	says(t, rows[0]["p_min"]+":"+rows[0]["error"], ":one link is the homework's own, and the other can't be read")
}

func TestTitlesAreToldFromStudents(t *testing.T) {
	for above, want := range map[string]string{
		"Ann,":                     "column 1:Ann column 1:Bo",
		"Week 3":                   "column 1:Bo",
		"Week 3,\nName,Link":       "Name:Bo",
		"Course,RL 101\nName,Link": "Name:Bo",
		"Al,forgot\nCy,link":       "column 1:Al column 1:Cy column 1:Bo",
		"Notes,Link":               "Notes (copied):Bo",
	} {
		rows := fmt.Sprint(mdptest.Must(grade(above + "\nBo," + linkTo(homework))))
		if got := strings.Join(regexp.MustCompile(`(column 1|Name|Notes \(copied\)):\w+`).FindAllString(rows, -1), " "); got != want {
			t.Errorf("under %q, got %q", above, got)
		}
	}
}

func TestADoubtfulFirstRowIsPointedOut(t *testing.T) {
	for first, want := range map[string]string{"Al,forgot": "Line 1 was taken as a student", "Nom,Lien": "Line 1 was taken as the header"} {
		_, told, err := run(&cli.Grade{Links: "-", Base: linkTo(homework), Timeout: time.Minute}, first+"\nBo,"+linkTo(homework))
		says(t, mdptest.Must(told, err), want)
	}
}
