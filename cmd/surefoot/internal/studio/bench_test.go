package studio

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/surefoot-pcg/surefoot/level"
)

// randomEdit drags a corner or a wall of the ground, or a thing that is not a coin, by up to 80 px across and 40 up or down; or adds spikes or a block.
func randomEdit(random *rand.Rand, l *level.Level) *edit {
	by := level.Point{X: float64(random.IntN(161) - 80), Y: float64(random.IntN(81) - 40)}
	kind := random.IntN(4)
	shapes := slices.DeleteFunc(slices.Clone(l.Shapes), func(s level.Shape) bool { return s.Kind == level.Item || (s.Look == "ground") == (kind == 0) })
	s := shapes[random.IntN(len(shapes))]
	tops := slices.DeleteFunc(slices.Clone(s.Points), func(p level.Point) bool { return p.Y == 0 })
	at := tops[random.IntN(len(tops))]
	switch kind {
	case 0:
		return movedBy(s, by, func(level.Point) bool { return true })
	case 1:
		return movedBy(s, level.Point{Y: by.Y}, func(p level.Point) bool { return p == at })
	case 2:
		return movedBy(s, level.Point{X: by.X}, func(p level.Point) bool { return p.X == at.X })
	}
	box := level.Rect{X0: at.X - 64, Y0: at.Y, X1: at.X, Y1: at.Y + 16}
	return &edit{Put: []level.Shape{{ID: "added", Kind: [...]level.Kind{level.Hazard, level.Solid}[random.IntN(2)], Points: box.Points()}}}
}

// BenchmarkEditToVerdict times an edit of the default level from when it is sent
// over the socket until its first report has been decoded and, if that is provisional, until the final one. Edits that leave it malformed do not count.
func BenchmarkEditToVerdict(b *testing.B) {
	_, address := serve(b, Options{})
	c, random := connect(b, address), rand.New(rand.NewPCG(1, 1))
	original := c.level
	c.settled()
	times := map[string][]float64{}
	for b.Loop() {
		began := time.Now()
		first := c.firstReport(request{Edit: randomEdit(random, &original)})
		took := time.Since(began).Seconds() * 1000
		// An edit is filed under the verdict that it ends with.
		verdict := string(c.final(first).Verdict)
		if verdict != "error" {
			times["all"] = append(times["all"], took)
			times[verdict] = append(times[verdict], took)
		}
		if first.Provisional {
			times[verdict+"-final"] = append(times[verdict+"-final"], time.Since(began).Seconds()*1000)
		}
		if string(first.Verdict) != verdict {
			times["bettered"] = append(times["bettered"], took)
		}
		c.do(request{Travel: -1})
	}
	for name, list := range times {
		slices.Sort(list)
		b.ReportMetric(list[len(list)/2], name+"-median-ms")
		b.ReportMetric(float64(len(list)), name+"-edits")
	}
	b.ReportMetric(times["all"][len(times["all"])*9/10], "all-p90-ms")
	b.ReportMetric(0, "ns/op")
}
