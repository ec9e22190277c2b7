package studio

import (
	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/analyze"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A windowMemo holds the widest window that was measured for each one that a route claims. Measuring them all would
// make an edit's verdict half as slow again, so the jumps that the edit has left alone show these until it has settled.
type windowMemo map[cert.Window]cert.Window

func memoOf(result *certify.Result) windowMemo {
	memo := windowMemo{}
	for _, w := range result.Windows {
		memo[result.Certificate.Segments[w.Segment].Window] = w.Window
	}
	return memo
}

// windowsOf returns a result's widest windows or, if they were not measured, those that are remembered.
func (m windowMemo) windowsOf(result *certify.Result) (windows []certify.Window) {
	if result.Windows != nil || result.Certificate == nil {
		return result.Windows
	}
	for i, s := range result.Certificate.Segments {
		if widest, ok := m[s.Window]; ok {
			windows = append(windows, certify.Window{Segment: i, Window: widest})
		}
	}
	return windows
}

// addPlayedWindows gives the challenges that have no running take-off the room for error that analyze finds. That is too slow for every edit.
func (d *document) addPlayedWindows(p *proof) {
	if p.result == nil || p.result.Certificate == nil {
		return
	}
	world, err := physics.NewWorld(&d.file.Level, &d.file.Player)
	if err != nil {
		return
	}
	windows := analyze.Windows(world, p.result.Certificate)
	for i, s := range p.result.Certificate.Segments {
		if leg := &p.report.Legs[i]; leg.WindowTicks == 0 {
			leg.WindowTicks = windows[s.From]
		}
	}
}
