package diagram

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/world/table"
)

type rows []table.Row

// add takes "end" for the end of an episode.
func (r *rows) add(state, action, next any, chance, reward float64) {
	*r = append(*r, table.Row{
		State: fmt.Sprint(state), Action: fmt.Sprint(action), Next: fmt.Sprint(next),
		Prob: chance, Reward: reward, Done: next == "end",
	})
}

// build starts in the first state.
func (r rows) build() (*mdp.MDP, *Diagram) {
	spec := table.Spec{Transitions: mdptest.Must(table.New(r, table.RowPath)), Start: map[string]float64{r[0].State: 1}}
	m, _ := spec.Build(0.9)
	counting := make([]int, max(m.N(), len(m.Actions)))
	for i := range counting {
		counting[i] = i
	}
	return m, New(m, counting, counting)
}

func river(n int) (r rows) {
	r.add(0, "left", 0, 1, 5)
	r.add(0, "right", 0, 0.7, 0)
	r.add(0, "right", 1, 0.3, 0)
	for s := 1; s < n-1; s++ {
		r.add(s, "left", s-1, 1, 0)
		r.add(s, "right", s-1, 0.1, 0)
		r.add(s, "right", s, 0.6, 0)
		r.add(s, "right", s+1, 0.3, 0)
	}
	r.add(n-1, "left", n-2, 1, 0)
	r.add(n-1, "right", n-2, 0.7, 0)
	r.add(n-1, "right", n-1, 0.3, 10000)
	return r
}

func sixArms() (r rows) {
	for i, chance := range []float64{1, 0.15, 0.1, 0.05, 0.03, 0.01} {
		r.add("hub", i+1, fmt.Sprint("room", i+1), chance, 0)
		r.add("hub", i+1, "hub", 1-chance, 0)
	}
	for i, reward := range []float64{50, 133, 300, 800, 1660, 6000} {
		for action, room := 1, fmt.Sprint("room", i+1); action <= 6; action++ {
			if action == i+1 || i == 0 && action != 5 {
				r.add(room, action, room, 1, reward)
			} else {
				r.add(room, action, "hub", 1, 0)
			}
		}
	}
	return r
}

func lock(n int) (r rows) {
	for s := range n - 1 {
		r.add(s, "A", s+1, 1, 0)
		r.add(s, "B", 0, 1, 0)
	}
	r.add(n-1, "A", "end", 1, 1)
	r.add(n-1, "B", 0, 1, 0)
	return r
}

func casino() (r rows) {
	r.add("door", "enter", "tables", 1, 0)
	r.add("door", "leave", "end", 1, 0)
	for bet := range 10 {
		r.add("tables", fmt.Sprint("bet", bet), "end", 0.5, 0.9)
		r.add("tables", fmt.Sprint("bet", bet), "end", 0.5, -1.1)
	}
	return r
}

func bandit(arms int, next string) (r rows) {
	for arm := range arms {
		r.add("s", arm, next, float64(arm+1)/20, 1)
		r.add("s", arm, next, 1-float64(arm+1)/20, 0)
	}
	return r
}

// random gives each pair up to so many outcomes.
func random(seed uint64, states, actions, outcomes int) (r rows) {
	source := rand.New(rand.NewPCG(seed, 1))
	for s := range states {
		for a := range actions {
			for _, chance := range [][]float64{{1}, {0.25, 0.75}, {0.2, 0.3, 0.5}}[source.IntN(outcomes)] {
				var next any = fmt.Sprint("s", source.IntN(states))
				if source.IntN(15) == 0 {
					next = "end"
				}
				r.add(fmt.Sprint("s", s), []string{"go", "wait", "b"}[a], next, chance, []float64{0, 0, 0, 2, -1.5}[source.IntN(5)])
			}
		}
	}
	return r
}

// along samples an arrow finely, by de Casteljau's rule.
func along(a Arrow) []Point {
	points := slices.Clone(a.Head)
	for step := range 201 {
		t, p := float64(step)/200, slices.Clone(a.Curve)
		for n := 3; n > 0; n-- {
			for i := range n {
				p[i] = Point{p[i].X + t*(p[i+1].X-p[i].X), p[i].Y + t*(p[i+1].Y-p[i].Y)}
			}
		}
		points = append(points, p[0])
	}
	return points
}

func apart(p, q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

func nearest(b Box, p Point) Point {
	return Point{min(max(p.X, b.X), b.X+b.Width), min(max(p.Y, b.Y), b.Y+b.Height)}
}

func checkClean(t *testing.T, d Drawing) {
	t.Helper()
	var boxes []Box
	for i, a := range d.Arrows {
		for _, w := range a.Words {
			boxes = append(boxes, w.Box)
		}
		for _, p := range along(a) {
			for j, other := range d.Arrows {
				if j != i && len(other.Words) > 0 && nearest(other.Label, p) == p {
					t.Fatalf("the arrow from %d to %d runs under the label of another", a.From, a.To)
				}
			}
			if slices.ContainsFunc(d.Nodes, func(n Node) bool { return apart(p, n.Centre) < n.Radius-0.3 }) {
				t.Fatalf("the arrow from %d to %d runs through a node", a.From, a.To)
			}
			if nearest(d.Bounds, p) != p {
				t.Fatalf("the arrow from %d to %d is cut off", a.From, a.To)
			}
		}
		for _, n := range d.Nodes {
			if n.Cell == a.To && apart(a.Head[0], n.Centre) > n.Radius+1 ||
				n.Cell == a.From && a.From >= 0 && apart(a.Curve[0], n.Centre) > n.Radius+1 {
				t.Fatalf("the arrow from %d to %d does not touch %s", a.From, a.To, n.Name)
			}
		}
	}
	for i, b := range boxes {
		for _, c := range boxes[:i] {
			if min(b.X+b.Width, c.X+c.Width)-max(b.X, c.X) > 0.2 && min(b.Y+b.Height, c.Y+c.Height)-max(b.Y, c.Y) > 0.2 {
				t.Fatalf("the words at %v and %v overlap", b, c)
			}
		}
		if slices.ContainsFunc(d.Nodes, func(n Node) bool { return apart(nearest(b, n.Centre), n.Centre) < n.Radius }) {
			t.Fatalf("the word at %v is on a node", b)
		}
		if slices.ContainsFunc(b.corners(), func(p Point) bool { return nearest(d.Bounds, p) != p }) {
			t.Fatalf("the word at %v is cut off", b)
		}
	}
	for i, n := range d.Nodes {
		if slices.ContainsFunc(d.Nodes[:i], func(o Node) bool { return apart(n.Centre, o.Centre) < n.Radius+o.Radius }) {
			t.Fatalf("%s is on another node", n.Name)
		}
	}
}

// checkTrue reads the table back from the words, as a student would, and takes it from the MDP. Nothing may be left.
func checkTrue(t *testing.T, m *mdp.MDP, d Drawing) {
	t.Helper()
	type outcome struct {
		from, to int
		action   string
		reward   float64
	}
	left := map[outcome]float64{}
	for k, outcomes := range m.Outcomes {
		for _, o := range outcomes {
			if o.Next == m.End() {
				o.Next = -1
			}
			left[outcome{m.StateOf[k], o.Next, m.Actions[m.ActionOf[k]], o.Reward}] += o.Prob
		}
	}
	for _, a := range slices.DeleteFunc(slices.Clone(d.Arrows), func(a Arrow) bool { return a.From < 0 }) {
		var actions []string
		var lines []arrival
		for _, w := range a.Words {
			number, _ := strconv.ParseFloat(strings.NewReplacer("−", "-", ",", "").Replace(w.Text), 64)
			switch {
			case w.Kind == "action":
				actions = append(actions, w.Text)
			case w.Kind == "chance":
				lines = append(lines, arrival{number, 0})
			case lines == nil:
				lines = []arrival{{1, number}}
			default:
				lines[len(lines)-1].reward = number
			}
		}
		if lines == nil {
			lines = []arrival{{1, 0}}
		}
		if len(m.Actions) == 1 {
			actions = m.Actions
		}
		for _, action := range actions {
			for _, line := range lines {
				left[outcome{a.From, a.To, action, line.reward}] -= line.chance
			}
		}
	}
	for o, chance := range left {
		if math.Abs(chance) > 1e-9 {
			t.Errorf("the chance of %+v is drawn wrong by %v", o, chance)
		}
	}
}

func TestKnownWorldsAreDrawnCleanlyAndTruly(t *testing.T) {
	for name, r := range map[string]rows{
		"RiverSwim": river(6), "a long river": river(10), "SixArms": sixArms(), "lock": lock(10), "casino": casino(),
		"bandit": bandit(5, "s"), "bandit of one pull": bandit(5, "end"),
		"ten arms": bandit(10, "s"), "ten arms of one pull": bandit(10, "end"),
	} {
		t.Run(name, func(t *testing.T) {
			m, d := r.build()
			if d == nil {
				t.Fatal("it has no diagram")
			}
			for _, drawing := range d.Layouts {
				checkClean(t, drawing)
				checkTrue(t, m, drawing)
			}
		})
	}
}

func TestRandomTablesAreDrawnCleanlyAndTrulyOrNotAtAll(t *testing.T) {
	const seeds = 12
	for _, size := range []struct{ states, actions, outcomes, leastDrawn int }{
		{2, 3, 3, seeds}, {3, 2, 3, seeds}, {4, 1, 3, seeds}, {4, 2, 2, seeds}, {6, 2, 2, seeds / 2}, {10, 2, 1, 0},
	} {
		drawn := 0
		for seed := range uint64(seeds) {
			if m, d := random(seed, size.states, size.actions, size.outcomes).build(); d != nil {
				drawn++
				for _, drawing := range d.Layouts {
					checkClean(t, drawing)
					checkTrue(t, m, drawing)
				}
			}
		}
		if t.Logf("%+v: %d drawn", size, drawn); drawn < size.leastDrawn {
			t.Errorf("%+v: only %d are drawn", size, drawn)
		}
	}
}

func TestAFullTableOfThreeStatesAndTwoActionsIsDrawn(t *testing.T) {
	var r rows
	for i := range 18 {
		chance := [][]float64{{0.2, 0.3, 0.5}, {0.1, 0.25, 0.65}}[i/3%2][i%3]
		r.add([]string{"low", "medium", "high"}[i/6], []string{"rest", "work"}[i/3%2],
			[]string{"low", "medium", "high"}[i%3], chance, float64(i%4-1))
	}
	m, d := r.build()
	if d == nil {
		t.Fatal("it has no diagram")
	}
	checkClean(t, d.Layouts[0])
	checkTrue(t, m, d.Layouts[0])
}

func TestRiverSwimIsARowThatWrapsForAPhone(t *testing.T) {
	_, d := river(6).build()
	for i, n := range d.Layouts[0].Nodes[1:] {
		if before := d.Layouts[0].Nodes[i].Centre; n.Centre.Y != before.Y || n.Centre.X <= before.X {
			t.Errorf("state %s is not to the right of the one before", n.Name)
		}
	}
	for i, a := range d.Layouts[0].Arrows {
		for _, b := range d.Layouts[0].Arrows[:i] {
			others := along(b)
			for _, p := range along(a) {
				if slices.ContainsFunc(others, func(q Point) bool { return apart(p, q) < 1 }) {
					t.Fatalf("the arrows %d to %d and %d to %d meet", a.From, a.To, b.From, b.To)
				}
			}
		}
	}
	fitsAPhone := func(l Drawing) bool { return 0.9*max(l.Bounds.Width, l.Bounds.Height) <= 350 }
	if !slices.ContainsFunc(d.Layouts, fitsAPhone) {
		t.Error("no layout fits a phone with text of 9 px")
	}
}

func TestEveryLayoutOfARiverEndsAtTheFarRight(t *testing.T) {
	for n := 2; n <= 10; n++ {
		_, d := river(n).build()
		if d == nil {
			t.Fatalf("a river of %d has no diagram", n)
		}
		for _, layout := range d.Layouts {
			left, right := layout.Nodes[0].Centre.X, layout.Nodes[n-1].Centre.X
			if slices.ContainsFunc(layout.Nodes, func(node Node) bool { return node.Centre.X < left || node.Centre.X > right }) {
				t.Errorf("a river of %d is folded: %v", n, layout.Nodes)
			}
		}
	}
}

func TestSixArmsHasItsRoomsRoundTheHub(t *testing.T) {
	_, d := sixArms().build()
	nodes, bounds := d.Layouts[0].Nodes, d.Layouts[0].Bounds
	if max(bounds.Width, bounds.Height) > 500 {
		t.Errorf("at %v it needs text under 7 px on a phone", bounds)
	}
	for _, room := range nodes[2:] {
		mdptest.Near(t, room.Name, apart(room.Centre, nodes[0].Centre), apart(nodes[1].Centre, nodes[0].Centre), 0.2)
	}
}

func TestATablePastTheLimitsHasNoDiagram(t *testing.T) {
	var dense rows
	for i := range 36 {
		dense.add(i/6, "go", i%6, 1.0/6, 0)
	}
	for name, r := range map[string]rows{"states": lock(MaxStates + 1), "arrows": river(11), "crossings": dense} {
		if _, d := r.build(); d != nil {
			t.Errorf("a table with too many %s is drawn", name)
		}
	}
}

func TestAnUncertainOutcomeNeverReadsAsCertain(t *testing.T) {
	for chance, want := range map[float64]string{0.99999: "0.99999", 1.0 / 3: "0.333", 0.9996: "0.9996"} {
		if got := chanceText(chance); got != want {
			t.Errorf("%v reads %s", chance, got)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for name, r := range map[string]rows{
		"RiverSwim": river(6), "SixArms": sixArms(), "lock": lock(10),
		"random 6": random(1, 6, 2, 2), "random 12": random(2, 12, 2, 2),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r.build()
			}
		})
	}
}
