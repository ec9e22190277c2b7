package certify_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
)

// explore visits every state that some input reaches, exactly or, with blur, one of each that are alike.
// It reports whether it was stopped, or ran out of states, before the limit.
func explore(w *physics.World, from physics.State, blur int64, limit int, visit func(physics.State, physics.Outcome, []bool) (stop bool)) bool {
	inputs := []physics.Buttons{0, physics.Left, physics.Right}
	if len(w.Ladders) > 0 {
		inputs = append(inputs, physics.Up, physics.Down, physics.Up|physics.Left, physics.Down|physics.Right)
	}
	seen, queue, taken := map[physics.State]bool{}, []physics.State{from}, make([]bool, len(w.Level.Shapes))
	for ; len(queue) > 0 && len(seen) < limit; queue = queue[1:] {
		// Half of the time is spent on the newest state, so that the search goes deep as well as wide.
		if len(seen)%2 == 0 {
			queue[0], queue[len(queue)-1] = queue[len(queue)-1], queue[0]
		}
		for i := range 2 * len(inputs) {
			s := queue[0]
			clear(taken)
			outcome, _ := w.Step(&s, inputs[i/2]|physics.Jump*physics.Buttons(i%2), &physics.Progress{Taken: taken})
			if visit(s, outcome, taken) {
				return true
			}
			key := s
			key.X, key.Y, key.VX, key.VY = s.X/blur, s.Y/blur, s.VX/blur, s.VY/max(blur/4, 1)
			if outcome == physics.Playing && !seen[key] {
				seen[key], queue = true, append(queue, s)
			}
		}
	}
	return len(queue) == 0
}

// The sweep must hold all that real play finds, in levels with every kind of shape.
func TestClosureHoldsEveryRun(t *testing.T) {
	t.Parallel()
	swept, partial := 0, 0
	levels := int(testenv.Count(30, 150))
	for seed := range testworld.Rounds(levels) {
		w, _ := testworld.Seeded(seed).World(t)
		sweeper := sweep.New(t.Context(), w, 0)
		sweeper.Work.Reset(260_000)
		closure, err := sweeper.Sweep([]physics.Box{w.Start.Box()}, nil)
		if err != nil {
			continue
		}
		if swept++; !closure.Goal || !closure.Death || len(closure.Ground) < len(w.Pieces) {
			partial++
		}
		explore(w, w.Start, 3*physics.Pixel, 2500, func(s physics.State, outcome physics.Outcome, taken []bool) bool {
			var missed string
			switch {
			case outcome == physics.Died && !closure.Death:
				missed = "a death"
			case outcome == physics.Died:
				return false
			case outcome == physics.Won && !closure.Goal:
				missed = "the goal"
			case outcome == physics.Playing && s.Grounded() && !slices.ContainsFunc(closure.Ground, func(g physics.Span) bool { return g.Piece == s.Piece && g.X0 <= s.X && s.X <= g.X1 }):
				missed = "some ground"
			}
			for shape := range taken {
				if taken[shape] && !closure.Touched[shape] {
					missed = "a thing taken"
				}
			}
			if missed != "" {
				t.Fatalf("seed %d: the closure misses %s, at %+v", seed, missed, s)
			}
			return false
		})
	}
	if t.Logf("%d swept, %d of them leaving something out", swept, partial); swept*15 < levels*4 || partial < swept/2 {
		t.Errorf("only %d levels were swept, and %d of those left something out", swept, partial)
	}
}

func TestNoLevelIsBothProvenAndRefuted(t *testing.T) {
	t.Parallel()
	proven, refuted := 0, 0
	levels := int(testenv.Count(80, 200))
	for seed := range testworld.Rounds(levels) {
		s := testworld.Seeded(seed + 1_000_000)
		w, p := s.World(t)
		// A goal on some near ground or over it, so that some levels can be won and some cannot.
		ground := w.GroundIn(nil, w.Start.Box().Bounds().Grown(120*physics.Pixel))
		if len(ground) == 0 {
			continue
		}
		l, at := *w.Level, w.On(testworld.Pick(s, ground...)).Corners()[s.IntN(2)]
		at.Y += s.Int64N(2) * s.Int64N(300*physics.Pixel)
		l.Goals = []level.Rect{physics.Rect{X0: at.X, Y0: at.Y, X1: at.X, Y1: at.Y}.Grown(4 * physics.Pixel).Pixels()}
		for i := range l.Shapes {
			l.Shapes[i].Required = l.Shapes[i].Required && s.OneIn(4)
		}
		w = testworld.Build(t, &l, &p)
		route := prove.New(t.Context(), w, 0, 0, witness.Winning).Search().Run(prove.Effort{Tries: 6, Work: 60_000})
		if route != nil {
			if _, err := check.Route(witness.New(t.Context(), w, 0, 0), route); err != nil {
				t.Errorf("seed %d: the checker rejects the prover's route: %v", seed, err)
			}
			proven++
		}
		sweeper := sweep.New(t.Context(), w, 0)
		sweeper.Work.Reset(200_000)
		if closure, err := sweeper.Sweep([]physics.Box{w.Start.Box()}, func(c *sweep.Closure) bool { return c.MayWin() }); err == nil && !closure.MayWin() {
			if refuted++; route != nil {
				t.Errorf("seed %d is both proven and refuted", seed)
			}
		}
	}
	if t.Logf("%d proven, %d refuted", proven, refuted); proven < levels/10 || refuted < levels/20 {
		t.Errorf("only %d proven and %d refuted", proven, refuted)
	}
}

// smallLevel is a few tiles, for a player whose numbers are so round that its states can be counted.
func smallLevel(tb testing.TB, seed int) *cert.File {
	tb.Helper()
	s := testworld.Seeded(seed)
	const columns, rows = 11, 6
	var text strings.Builder
	for row := range rows {
		for column := range columns {
			tile := testworld.Pick(s, '.', '.', '.', '.', '.', '.', '#', '#', testworld.Pick(s, '.', '=', '^', '#'))
			// Every fourth level is two towers with a floor between, which may be a trap.
			towers, atSide := seed%4 == 0, column < 4 || column > 6
			startRow, goalRow := rows-2, rows-2-seed%3
			if towers {
				startRow, goalRow = 0, 0
			}
			switch {
			case row == startRow && column == 0:
				tile = 'S'
			case row == goalRow && column == columns-1:
				tile = 'G'
			case row == rows-1 && (towers || column == 0 || !s.OneIn(3)), towers && atSide && row > 0:
				tile = '#'
			case towers && !s.OneIn(6):
				tile = '.'
			}
			text.WriteRune(tile)
		}
		text.WriteByte('\n')
	}
	reading, err := ascii.Read(strings.NewReader(text.String()), "small.txt", nil)
	if err != nil {
		tb.Fatal(err)
	}
	p := level.DefaultPlayer()
	p.TickRate, p.Width, p.Height, p.Gravity = 20, 8, 12, 800
	p.RunSpeed, p.JumpSpeed, p.JumpCut = 160.0, testworld.Pick(s, 160.0, 200, 240), testworld.Pick(s, 1.0, 0)
	p.CoyoteTicks, p.AirJumps = testworld.Pick(s, 0, 0, 2), testworld.Pick(s, 0, 0, 0, 0, 0, 0, 1)
	return &cert.File{Format: cert.Format, Player: p, Level: reading.Level}
}

func TestVerdictsAgreeWithExhaustiveSearch(t *testing.T) {
	t.Parallel()
	verdicts, softlocks := map[cert.Verdict]int{}, 0
	levels := int(testenv.Count(18, 60))
	for seed := range testworld.Rounds(levels) {
		f := smallLevel(t, seed)
		w := testworld.Build(t, &f.Level, &f.Player)
		wins, standing := false, map[int32]physics.State{}
		if !explore(w, w.Start, 1, 1_000_000, func(s physics.State, o physics.Outcome, _ []bool) bool {
			if wins = wins || o == physics.Won; s.Grounded() && o == physics.Playing {
				standing[s.Piece] = s
			}
			return false
		}) {
			t.Fatalf("seed %d has too many states", seed)
		}
		r := certified(t, f, certify.Options{Softlocks: true})
		if verdicts[r.Verdict]++; r.Verdict != cert.Unknown && wins == (r.Verdict == cert.Refuted) {
			t.Errorf("seed %d is %s, but exhaustive search says that winning is %v", seed, r.Verdict, wins)
		}
		// Each piece of ground that can be reached is a trap exactly if the certificate says so.
		for _, s := range standing {
			claimed := r.Certificate != nil && slices.ContainsFunc(r.Certificate.Softlocks, func(trap cert.Softlock) bool {
				return slices.ContainsFunc(trap.Ground, func(g level.Rect) bool { return physics.FixedRect(g).Holds(s.X, s.Y) })
			})
			if !claimed && !slices.Contains(r.Claims, "softlock-free") {
				continue
			}
			ends := false
			explore(w, s, 1, 1_000_000, func(_ physics.State, o physics.Outcome, _ []bool) bool {
				ends = o != physics.Playing
				return ends
			})
			if claimed == ends {
				t.Errorf("seed %d: at %+v, whether a run can end is %v, against the claims %v", seed, s, ends, r.Claims)
			}
		}
		softlocks += count(r, certify.Softlock)
	}
	t.Logf("%v, with %d softlocks", verdicts, softlocks)
	if verdicts[cert.Proven] < levels/6 || verdicts[cert.Refuted] < levels/6 || softlocks == 0 || verdicts[cert.Unknown]*3 > verdicts[cert.Refuted] {
		t.Errorf("the levels gave %v and %d softlocks", verdicts, softlocks)
	}
}

// Whatever Certify finds in an awkward level, the checker must accept it and Verify must agree.
func TestEveryCertificateOfRandomLevelsVerifies(t *testing.T) {
	t.Parallel()
	verdicts := map[cert.Verdict]int{}
	for seed := range testworld.Rounds(int(testenv.Count(2, 12))) {
		s := testworld.Seeded(seed + 2_000_000)
		w, p := s.World(t)
		l, ground := *w.Level, w.GroundIn(nil, w.Start.Box().Bounds().Grown(90*physics.Pixel))
		if len(ground) > 0 {
			l.Goals = []level.Rect{w.On(testworld.Pick(s, ground...)).Bounds().Grown(4 * physics.Pixel).Pixels()}
		}
		for i := range l.Shapes {
			l.Shapes[i].Required = false
		}
		o := certify.Options{Slack: s.IntN(3), Margin: float64(s.IntN(2)), Softlocks: true, Items: true, Headroom: true, Diagnose: true}
		verdicts[certified(t, &cert.File{Player: p, Level: l}, o).Verdict]++
	}
	if t.Log(verdicts); verdicts[cert.Proven] == 0 {
		t.Error("none was proven")
	}
}
