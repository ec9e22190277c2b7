package certify_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/certify/internal/losingplay"
	"github.com/surefoot-pcg/surefoot/challenges/sheets"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func storedTexts(tb testing.TB) (texts [][]byte) {
	paths, _ := filepath.Glob("testdata/surefoot-1/*.json")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, text)
	}
	return texts
}

// FuzzChecker edits valid certificates, and their levels and players. Whatever the checker then accepts must hold in play.
func FuzzChecker(f *testing.F) {
	var originals []func() ([]byte, error)
	for _, name := range slices.Sorted(maps.Keys(courses)) {
		originals = append(originals, sync.OnceValues(func() ([]byte, error) {
			c := courses[name]()
			r, err := certify.Certify(context.Background(), &c.File, certify.Options{Slack: 2, Margin: 1})
			if err != nil {
				return nil, err
			}
			var text bytes.Buffer
			c.Certificate = r.Certificate
			err = c.Write(&text)
			return text.Bytes(), err
		}))
	}
	for _, text := range storedTexts(f) {
		originals = append(originals, func() ([]byte, error) { return text, nil })
	}
	for i := range originals {
		f.Add(uint8(i), []byte{byte(9 * i), 0, 2, 120}, i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, choice uint8, edits []byte, redraft bool) {
		text, err := originals[int(choice)%len(originals)]()
		if err != nil {
			t.Fatal(err)
		}
		file, err := cert.Read(bytes.NewReader(text), "fuzz.json")
		if err != nil {
			t.Fatal(err)
		}
		mutate(file, edits[:min(len(edits), 4*8)])
		if redraft {
			// With its figures measured again, an edited certificate is accepted far more often.
			_, _ = certify.Complete(testenv.Brief(t), file)
		}
		holdsIfAccepted(t, file)
	})
}

// FuzzLevelFile does the same with edits to the JSON's text.
func FuzzLevelFile(f *testing.F) {
	for _, text := range storedTexts(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := cert.Read(bytes.NewReader(text), "fuzz.json")
		if err == nil {
			holdsIfAccepted(t, file)
		} else if e, ok := errors.AsType[*level.Error](err); !ok || e.File == "" || e.Hint == "" {
			t.Fatalf("unclear error: %v", err)
		}
	})
}

// FuzzEncounter certifies whatever an encounter's TOML holds.
func FuzzEncounter(f *testing.F) {
	for _, kind := range sheets.Kinds {
		text, err := os.ReadFile("../configs/encounters/" + string(kind) + ".toml")
		if err != nil {
			f.Fatal(err)
		}
		var bare strings.Builder
		for line := range strings.Lines(string(text)) {
			setting, _, _ := strings.Cut(line, "#")
			bare.WriteString(strings.Join(strings.Fields(setting), "") + "\n")
		}
		f.Add(bare.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		sheet, err := sheets.Read(strings.NewReader(text), "fuzz.toml")
		if e, ok := errors.AsType[*level.Error](err); ok && e.File != "" && e.Hint != "" || errors.Is(err, sheets.ErrNoEncounter) {
			return
		} else if err != nil {
			t.Fatalf("unclear error: %v", err)
		}
		q := encounter.Question{Paddle: sheet.Paddle}
		if sheet.Slack != nil {
			q.Slack = *sheet.Slack
		}
		for i := range sheet.Encounters {
			e := &sheet.Encounters[i]
			proof, err := encounter.Prove(e, q)
			if loss := losingplay.Find(e, q); loss != nil && err == nil {
				t.Fatalf("the %s is proven by %+v, and lost by %+v", e.Kind, proof, loss)
			}
		}
	})
}

func holdsIfAccepted(t *testing.T, f *cert.File) {
	e, err := certify.Verify(testenv.Brief(t), f)
	if err != nil {
		return
	}
	for i := range f.Chunks {
		holdsIfAccepted(t, f.Chunk(i))
	}
	w, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		t.Fatal(err)
	}
	random := testworld.Seeded(e.Ticks)
	if e.Verdict == cert.Refuted {
		for range 4 {
			r, held := replay.New(w), physics.Right
			for range 600 {
				if r.Tick(held); random.OneIn(12) {
					held = random.Buttons()
				}
			}
			if r.Outcome == physics.Won {
				t.Fatal("random play wins a level that was refuted")
			}
		}
	}
	if e.Verdict != cert.Proven && e.Verdict != cert.Tight {
		return
	}
	for i, delay := range []func() int{
		func() int { return 0 },
		func() int { return e.Slack },
		func() int { return random.IntN(e.Slack + 1) },
		func() int { return e.Slack * random.IntN(2) },
	} {
		r := replay.New(w)
		if r.Delay = delay; i >= 2 {
			r.Adversary = func(r *replay.Run) { random.Wills(r.World, &r.State, &r.Progress) }
		}
		if err := playRoute(r, f.Certificate, random); err != nil {
			t.Fatalf("accepted as %+v, but run %d %v, at %+v on tick %d", e, i, err, r.State, r.Ticks)
		}
		if e.Ticks > 0 && r.Ticks > e.Ticks {
			t.Fatalf("accepted as %+v, but run %d takes %d ticks", e, i, r.Ticks)
		}
	}
}

// playRoute plays a certificate from the start, and says how the run failed to win.
func playRoute(r *replay.Run, c *cert.Certificate, random testworld.Source) error {
	if r.Play(c.Trace); len(c.Trace) > 0 && r.Outcome != physics.Won {
		return errors.New("does not win by the trace")
	} else if len(c.Trace) > 0 {
		return nil
	}
	if !r.Stands() {
		r.Play([]cert.Phase{{Until: cert.Rest}})
	}
	nodes := []int{c.Segments[0].From}
	for range c.Segments {
		if r.Outcome != physics.Playing {
			break
		}
		s := enterOneOf(r, c.Segments, nodes, random)
		if s == nil {
			return fmt.Errorf("is in the entry of none of the nodes %v", nodes)
		}
		if !r.Play(s.Phases) {
			return fmt.Errorf("dies or is stuck after node %d", s.From)
		}
		nodes = s.To
	}
	if r.Outcome != physics.Won {
		return errors.New("ends without winning")
	}
	return nil
}

// enterOneOf returns a segment from one of the nodes that the run may begin, and carries the run over its approach if need be.
func enterOneOf(r *replay.Run, segments []cert.Segment, nodes []int, random testworld.Source) *cert.Segment {
	standsIn := func(ground level.Rect) bool { return r.Stands() && physics.FixedRect(ground).Holds(r.X, r.Y) }
	for i := range segments {
		if s := &segments[i]; slices.Contains(nodes, s.From) && standsIn(s.Entry.Rect) && r.VX == r.World.Body.Speed(s.Entry.VX) {
			return s
		}
	}
	for i := range segments {
		if s := &segments[i]; slices.Contains(nodes, s.From) && standsIn(s.Approach) && r.VX == 0 && r.StandAt(s.Entry, r.X) {
			// An approach takes any time.
			for range random.IntN(400) {
				r.Tick(0)
			}
			return s
		}
	}
	return nil
}
