package unity_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestWrappingIsNotACrossingOfTheLevel(t *testing.T) {
	f := yard()
	f.Level.Edges.Left, f.Level.Edges.Right = level.Wrap, level.Wrap
	f.Level.Goals = []level.Rect{{X0: 1400, X1: 1450, Y1: 300}}
	testworld.Add(&f.Level, level.Hazard, testworld.Box(700, 64, 800, 300)...)
	path := certified(t, f, cert.Certificate{Verdict: cert.Tight, Trace: []cert.Phase{{Hold: "L", Until: cert.Ticks, At: 60}}})
	mustWin(t, append(botJobs(path, 1, nil), botJobs(path, 1, fields{})...))
}

func TestRoundingDoesNotSinkABodyIntoAFlushHazard(t *testing.T) {
	var jobs []job
	// At some of these heights a float is under the floor.
	for top := 1024.0; top < 1025; top += 0.125 {
		f := yard()
		f.Level.Height, f.Level.Start.Y, f.Level.Goals[0].Y1 = 2000, top, 2000
		f.Level.Shapes[0].Points = testworld.Box(0, 0, 1600, top)
		testworld.Add(&f.Level, level.Hazard, testworld.Box(300, 1000, 400, top)...)
		path := certified(t, f, cert.Certificate{Verdict: cert.Tight, Trace: []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 400}}})
		jobs = append(jobs, botJobs(path, 1, fields{})[0])
	}
	mustWin(t, jobs)
}
