package main

import (
	"fmt"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// choosePack applies --endless.
func (g *generateCommand) choosePack(cfg *levelgen.Config) error {
	const usualGrades = 6
	if g.endless && cfg.Endless.Grades == 0 {
		cfg.Endless.Grades = usualGrades
	}
	if cfg.Endless.Grades > 0 && g.addsChecks() {
		return usage("--checks is for levels, and this is a pack for endless play", "leave it out")
	}
	return nil
}

// summarisePack counts a pack's challenges and, if it is the only one, describes it.
func (r *generated) summarisePack(f *cert.File, alone bool) {
	for i := range f.Chunks {
		for j := range f.Chunks[i].Certificate.Segments {
			if f.Chunks[i].Certificate.Segments[j].Kind != cert.Move {
				r.Challenges++
			}
		}
	}
	if !alone {
		return
	}
	c := f.Certificate
	d := &c.Endless.Director
	r.summary = fmt.Sprintf("%s: %s in any order at %s\n", printable(f.Level.Name), coloured(string(c.Verdict), exitOK), tolerances(c.Slack, c.Margin)) +
		fmt.Sprintf("  %s with %s, joined by an apron of %.10g px\n", counted(len(f.Chunks), "chunk"), counted(r.Challenges, "challenge"), f.Level.Width) +
		fmt.Sprintf("  a director at a rate of %g keeps the difficulty within %g of the ideal\n", d.Rate, d.Bound) +
		fmt.Sprintf("  %s\n  wrote %s\n", describeCamera(c.Camera), strings.TrimSuffix(r.File+" and "+r.Picture, " and "))
}
