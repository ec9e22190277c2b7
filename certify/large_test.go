package certify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

var allChecks = certify.Options{Slack: 4, Margin: 1, Softlocks: true, DeadEnds: true, Items: true}

func forAcrobat(tb testing.TB, d testworld.Drawing, goal string) *cert.File {
	tb.Helper()
	return &cert.File{Format: cert.Format, Player: testworld.Acrobat(), Level: d.Level(tb, goal)}
}

// expectDecided holds the result of all the checks to what is known to be wrong with a level.
func expectDecided(t *testing.T, f *cert.File, flaw testworld.Flaw) {
	t.Helper()
	r := certified(t, f, allChecks)
	verdict, softlocks := cert.Proven, 0
	switch flaw {
	case testworld.Broken:
		verdict = cert.Refuted
	case testworld.Trapped:
		softlocks = 1
	case testworld.Whole:
		if !slices.Contains(r.Claims, "dead-end-free") || len(r.Findings) > 0 {
			t.Errorf("it claims %v, with %+v", r.Claims, r.Findings)
		}
	}
	if r.Verdict != verdict || count(r, certify.Softlock) != softlocks || count(r, certify.Undecided) > 0 {
		t.Errorf("it is %s, with %+v", r.Verdict, r.Findings)
	}
}

func TestMazesAndTowersAreDecided(t *testing.T) {
	t.Parallel()
	columns, rows := int(testenv.Count(4, 20)), int(testenv.Count(2, 12))
	for seed := range int(testenv.Count(1, 3)) {
		for _, flaw := range []testworld.Flaw{testworld.Whole, testworld.Broken, testworld.Trapped} {
			maze := testworld.Seeded(seed).Maze(columns, rows, flaw)
			tower := testworld.Seeded(seed).Tower(int(testenv.Count(100, 1000)), flaw)
			for name, f := range map[string]*cert.File{
				"maze": forAcrobat(t, maze, ""), "maze of items": forAcrobat(t, maze, "items"), "tower": forAcrobat(t, tower, ""),
			} {
				t.Run(fmt.Sprint(flaw, " ", name, " ", seed), func(t *testing.T) { expectDecided(t, f, flaw) })
			}
		}
	}
}

func TestTheWayThroughAMazeMayLeadFarFromTheGoal(t *testing.T) {
	t.Parallel()
	for seed := range int(testenv.Count(1, 20)) {
		f := forAcrobat(t, testworld.Seeded(seed).Maze(12, 8, testworld.Whole), "")
		if r := certified(t, f, certify.Options{Slack: 4, Margin: 1}); r.Verdict != cert.Proven {
			t.Errorf("seed %d is %s: %+v", seed, r.Verdict, r.Findings)
		}
	}
}

// terracesOfItems returns floors with no way back up. On each, the nearest item after the first lies on the floor below.
func terracesOfItems(floors int) testworld.Drawing {
	const width = 120
	wall := strings.Repeat("#", width+2)
	air := "#" + strings.Repeat(".", width) + "#\n"
	text := wall + "\n"
	for floor := range floors {
		items, ground := []byte(air), []byte(wall)
		for _, column := range []int{8, 60, 85, 110} {
			items[column] = 'o'
		}
		if floor == 0 {
			items[12] = 'S'
		}
		if floor < floors-1 {
			copy(ground[2+floor%2*12:], "...")
		}
		text += strings.Repeat(air, 14) + string(items) + string(ground) + "\n"
	}
	return testworld.DrawingOf(text)
}

func TestNoRequiredThingIsLeftBehindAPointOfNoReturn(t *testing.T) {
	t.Parallel()
	f := forAcrobat(t, terracesOfItems(8), "items")
	if r := certified(t, f, certify.Options{Slack: 4, Margin: 1}); r.Verdict != cert.Proven {
		t.Errorf("it is %s: %+v", r.Verdict, r.Findings)
	}
}

// wells returns a corridor over wells that are too deep to jump out of, with a spike in each.
func wells(count int) testworld.Drawing {
	row := func(first, repeated, last string) string {
		return first + strings.Repeat(repeated, count) + last + "\n"
	}
	return testworld.DrawingOf(strings.Repeat(row("#....", "............", "....#"), 8) +
		row("#.S..", "............", "..G.#") +
		strings.Repeat(row("#####", "####....####", "#####"), 15) +
		row("#####", "####^...####", "#####") +
		row("#####", "############", "#####"))
}

func TestDeadEndsShareTheirWays(t *testing.T) {
	t.Parallel()
	const many = 12
	f := forAcrobat(t, wells(many), "")
	r := certified(t, f, allChecks)
	segments := 0
	for _, d := range r.Certificate.DeadEnds {
		segments += len(d.Way)
	}
	if count(r, certify.DeadEnd) != many || segments > 3*many {
		t.Fatalf("%d dead ends have %d segments: %+v", count(r, certify.DeadEnd), segments, r.Findings)
	}

	sharing := slices.IndexFunc(r.Certificate.DeadEnds, func(d cert.DeadEnd) bool { return d.Way[0].From != 0 })
	for name, c := range map[string]struct {
		edit  func([]cert.DeadEnd) []cert.DeadEnd
		claim string
	}{
		"without the way that it goes on from": {func(all []cert.DeadEnd) []cert.DeadEnd { return all[sharing:] }, "chain"},
		"missing another thing": {func(all []cert.DeadEnd) []cert.DeadEnd {
			all[sharing].Misses = "other"
			return all
		}, "dead-end"},
	} {
		edited := *r.Certificate
		edited.DeadEnds = c.edit(slices.Clone(edited.DeadEnds))
		f.Certificate = &edited
		if _, err := certify.Verify(t.Context(), f); claimOf(err) != c.claim {
			t.Errorf("%s: got %v, want the %s claim to fail", name, err, c.claim)
		}
	}
}

func TestAWayMayCrossOnlyAGoalThatCannotCount(t *testing.T) {
	t.Parallel()
	f := forAcrobat(t, testworld.DrawingOf(`
		################
		#..........#...#
		#..........#...#
		#..S....o..#.o.#
		################`), "items")
	r := certified(t, f, allChecks)
	if r.Verdict != cert.Refuted || !slices.Contains(r.Claims, "items") {
		t.Fatalf("it is %s, and claims %v", r.Verdict, r.Claims)
	}
	// Once the item in the closet is not required, the way might win before it ends.
	f.Level.Shapes[shapeNamed(&f.Level, r.Certificate.Unreachable[0])].Required = false
	f.Certificate = r.Certificate
	f.Certificate.Verdict = cert.Unknown
	if _, err := certify.Verify(t.Context(), f); claimOf(err) != "reach" {
		t.Errorf("got %v, want the way to be rejected", err)
	}
}
