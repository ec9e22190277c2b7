package certify_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

// A breakage is a level that has been changed in one place.
type breakage struct {
	level level.Level
	// place bounds the change.
	place level.Rect
	// isAmbiguous says that the change looks just like other parts of the level, so that only an earlier route can tell it from them.
	isAmbiguous bool
}

// A specimen is a level that can be won, and the ways to break it, by kind.
type specimen struct {
	file   *cert.File
	breaks map[string]func() breakage
}

// causes holds what the diagnosis must say of each kind of break.
var causes = map[string]*regexp.Regexp{
	"wall":    regexp.MustCompile(`the wall.* (is too high|closes the way)|has no opening`),
	"gap":     regexp.MustCompile(`too wide|too far|over the hazard`),
	"ceiling": regexp.MustCompile(`the ceiling.* (too low for the body|cuts it short)|too narrow for the body`),
	"ledge":   regexp.MustCompile(`too high`),
	"shaft":   regexp.MustCompile(`too narrow for the body`),
}

var layouts = []struct {
	name string
	make func(*testing.T, *rand.Rand) specimen
}{
	{"generated", generatedSpecimen}, {"run", runSpecimen}, {"tower", towerSpecimen}, {"descent", descentSpecimen}, {"maze", mazeSpecimen},
}

type tally struct{ right, all int }

func (c *tally) count(isRight bool) {
	c.all++
	if isRight {
		c.right++
	}
}

// isImpossible reports whether the sweep rules out a win. Any other break would only cost a long search.
func isImpossible(t *testing.T, f *cert.File) bool {
	t.Helper()
	if f.Level.Validate() != nil {
		return false
	}
	w, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		return false
	}
	closure, err := sweep.New(t.Context(), w, physics.Pixel).Sweep([]physics.Box{w.Start.Box()}, (*sweep.Closure).MayWin)
	return err == nil && !closure.MayWin()
}

// names reports whether a finding gives the right cause, at a place from which the break is within half a jump.
func names(finding *certify.Finding, kind string, b *breakage, p *level.Player) bool {
	body := physics.NewBody(p)
	flight := body.Envelope(body.Jump, 0)
	across := physics.Pixels(int64(flight.Apex)*body.Run) + p.Width
	up := physics.Pixels(flight.Rise()) + p.Height
	isNear := b.place.X0-across <= finding.X && finding.X <= b.place.X1+across && b.place.Y0-up <= finding.Y && finding.Y <= b.place.Y1+up
	return isNear && finding.Kind == certify.Blocked && causes[kind].MatchString(finding.Message)
}

// eachBreak breaks proven levels of every layout in each of their ways, and yields those that can then not be won.
func eachBreak(t *testing.T, seeds uint64, yield func(name, kind string, f cert.File, b *breakage)) {
	t.Helper()
	const mostDraws = 6
	for seed := range seeds {
		for i, layout := range layouts {
			s := layout.make(t, rand.New(rand.NewPCG(firstSeed+seed, uint64(i))))
			whole := certified(t, s.file, certify.Options{Margin: 1})
			if whole.Verdict != cert.Proven {
				continue
			}
			for _, kind := range slices.Sorted(maps.Keys(s.breaks)) {
				for range mostDraws {
					b := s.breaks[kind]()
					f := cert.File{Format: cert.Format, Player: s.file.Player, Level: b.level, Certificate: whole.Certificate}
					if isImpossible(t, &f) {
						yield(fmt.Sprintf("%s %d", layout.name, seed), kind, f, &b)
						break
					}
				}
			}
		}
	}
}

// firstSeed begins the seeds. Those that the diagnosis was worked out on lie below it.
const firstSeed = 5000

// Each break is diagnosed twice: with the route that the level had, as after an edit in the studio, and without.
func TestTheDiagnosisNamesThePlaceThatWasBroken(t *testing.T) {
	t.Parallel()
	tallies := map[string]*tally{}
	count := func(key string, isRight bool) {
		if tallies[key] == nil {
			tallies[key] = &tally{}
		}
		tallies[key].count(isRight)
	}
	eachBreak(t, testenv.Count(2, 100), func(name, kind string, f cert.File, b *breakage) {
		for _, hint := range []string{"with its route", "without"} {
			if hint == "without" {
				f.Certificate = nil
			}
			finding := &certified(t, &f, certify.Options{Margin: 1, NameObstacle: true}).Findings[0]
			isRight := names(finding, kind, b, &f.Player)
			if hint == "without" && b.isAmbiguous {
				count("ambiguous", isRight)
				continue
			}
			count("all", isRight)
			count(kind+", "+hint, isRight)
			if !isRight {
				t.Logf("%s, %s, a %s at %v: (%.0f, %.0f) %s", name, hint, kind, b.place, finding.X, finding.Y, finding.Message)
			}
		}
	})
	for _, key := range slices.Sorted(maps.Keys(tallies)) {
		c := tallies[key]
		t.Logf("%s: %d of %d", key, c.right, c.all)
		isJudged := key == "all" || key != "ambiguous" && testenv.Full
		if isJudged && 100*c.right < 95*c.all {
			t.Errorf("%s: that is under 95%%", key)
		}
	}
	if c := tallies["ambiguous"]; testenv.Full && 2*c.right < c.all {
		t.Error("under half of the doors that were bricked up are named")
	}
	if len(tallies) < 2*len(causes) {
		t.Error("some kind of break was never made")
	}
}

func TestABrokenPlaceIsMendedInTheLevel(t *testing.T) {
	t.Parallel()
	var mended tally
	o := certify.Options{Slack: 1, Margin: 1, Diagnose: true}
	eachBreak(t, testenv.Count(1, 12), func(name, kind string, f cert.File, _ *breakage) {
		finding := &certified(t, &f, o).Findings[0]
		isMended := false
		for i, text := range finding.Repairs {
			if isPartial(text) {
				continue
			}
			if verdict := certified(t, &finding.Repaired[i], o).Verdict; verdict != cert.Proven {
				t.Errorf("%s: after %q it is %s", name, text, verdict)
			}
			isMended = isMended || finding.Repaired[i].Player.JumpSpeed == f.Player.JumpSpeed && finding.Repaired[i].Player.RunSpeed == f.Player.RunSpeed
		}
		mended.count(isMended)
		if !isMended {
			t.Logf("%s, a %s: %s: %q", name, kind, finding.Message, finding.Repairs)
		}
	})
	t.Logf("%d of %d were mended without changing the player", mended.right, mended.all)
	if 100*mended.right < 85*mended.all {
		t.Error("that is under 85%")
	}
}

var isPartial = regexp.MustCompile(`the rest of the level is not proven`).MatchString
