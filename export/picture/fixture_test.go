package picture

import (
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func emptyFile(width, height float64) *cert.File {
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Name: "sample", Width: width, Height: height, Start: pt(48, 100), Edges: level.DefaultEdges(),
	}}
}

func add(f *cert.File, kind level.Kind, look string, points path) *level.Shape {
	f.Level.Shapes = append(f.Level.Shapes, level.Shape{ID: "shape-" + strconv.Itoa(len(f.Level.Shapes)), Kind: kind, Look: look, Points: points})
	return &f.Level.Shapes[len(f.Level.Shapes)-1]
}

func jumpAt(kind cert.SegmentKind, name string, entry rect, x0, x1 float64) cert.Segment {
	return cert.Segment{
		Kind: kind, Name: name, Entry: cert.Footing{Rect: entry, VX: 300}, Window: cert.Window{X0: x0, X1: x1, Ticks: (x1 - x0) / 5},
		Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: x0 + 5}, {Hold: "RJ", Until: cert.Grounded}},
	}
}

// course has a pit, spikes on a slope and an enemy in each 1600 px, with a jump for each.
func course(laps int) *cert.File {
	f := emptyFile(1600*float64(laps), 720)
	f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: 4, Margin: 1}
	for lap := range laps {
		x := 1600 * float64(lap)
		add(f, level.Solid, "ground", box(x, 0, x+300, 100).Points())
		add(f, level.Solid, "ground", path{pt(x+420, 0), pt(x+1600, 0), pt(x+1600, 100), pt(x+1450, 160), pt(x+900, 160), pt(x+600, 100), pt(x+420, 100)})
		add(f, level.Hazard, "lava", box(x+300, 0, x+420, 50).Points())
		add(f, level.Hazard, "spikes", path{pt(x+720, 124), pt(x+780, 136), pt(x+780, 152), pt(x+720, 140)})
		add(f, level.Item, "coin", box(x+350, 190, x+364, 204).Points())
		add(f, level.OneWay, "platform", box(x+1300, 226, x+1400, 236).Points())
		add(f, level.Item, "gem", box(x+1340, 246, x+1356, 266).Points())
		add(f, level.Solid, "block", box(x+1500, 110, x+1540, 170).Points())
		enemy := add(f, level.Target, "enemy", box(x+1160, 160, x+1190, 186).Points())
		enemy.Harmful = true
		stomp := jumpAt(cert.Attack, "enemy", box(x+920, 150, x+925, 170), x+935, x+970)
		stomp.Takes = []string{enemy.ID}
		f.Certificate.Segments = append(f.Certificate.Segments,
			jumpAt(cert.Avoid, "pit", box(x+100, 100, x+110, 100), x+200, x+290),
			jumpAt(cert.Avoid, "spikes", box(x+560, 100, x+570, 100), x+610, x+670), stomp)
	}
	f.Level.Goals = []rect{box(f.Level.Width-50, 110, f.Level.Width-10, 200)}
	return f
}

// looseTiles returns a level of separate 16 px tiles with no looks, as a reader might give it.
func looseTiles(columns, rows int) *cert.File {
	f := emptyFile(16*float64(columns), 16*float64(rows))
	f.Player.Width, f.Player.Height, f.Player.JumpSpeed, f.Level.Start = 8, 12, 310, pt(24, 32)
	for row := range rows {
		for column := range columns {
			tile := box(16*float64(column), 16*float64(row), 16*float64(column+1), 16*float64(row+1)).Points()
			switch place := (column + 5*(row/6)) % 23; {
			case row < 2 && place != 12 && place != 13, row > 2 && row%6 < 2 && place < 6, row == 2 && place == 18:
				add(f, level.Solid, "", tile)
			case row%6 == 4 && place > 8 && place < 12:
				add(f, level.OneWay, "", tile)
			case row%6 == 2 && place == 4:
				add(f, level.Hazard, "", tile)
			case row%6 == 5 && place == 10:
				add(f, level.Item, "", tile)
			case row%12 == 2 && place == 7:
				add(f, level.Target, "", tile)
			case row%12 >= 2 && row%12 < 8 && column%40 == 15:
				add(f, level.Ladder, "", tile)
			}
		}
	}
	f.Level.Goals = []rect{box(f.Level.Width-32, 32, f.Level.Width-16, 48)}
	f.Level.Unmodelled = []level.Unmodelled{{What: "spring", X: 100, Y: 90}}
	return f
}

func findings() Options {
	return Options{
		Ground: []Stretch{
			{Reachable, path{pt(4, 32), pt(190, 32)}}, {Unreachable, path{pt(226, 32), pt(286, 32)}},
			{Softlocked, path{pt(306, 32), pt(400, 32)}}, {Undecided, path{pt(456, 32), pt(550, 32)}},
		},
		Arcs:  []path{sampleArc(box(160, 32, 215, 80), 0, 1)},
		Marks: []Mark{{pt(215, 32), "falls 9 px short"}},
	}
}
