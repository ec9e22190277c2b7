package smt

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

func millionths(difficulty float64) int { return int(math.Round(difficulty * 1e6)) }

func (d *dossier) stateDirector(r *cert.Director, chunks []cert.Chunk) {
	s := newScript("QF_LIA", d.subject+", the director", fmt.Sprintf(
		"Whatever the estimates are, the chunk being played is within %g of the ideal difficulty, less all that the tolerance has shrunk. "+
			"The first aim is within the tolerance of the ideal, and if one aim is then so is the next. Figures are millionths.", r.Bound))
	easiest, hardest, rate := millionths(r.Easiest), millionths(r.Hardest), millionths(r.Rate)
	s.defineClamp("Int")
	s.declare("Int", "aim", "ideal", "tolerance", "next-ideal", "next-tolerance", "estimate", "chunk")
	for _, name := range []string{"aim", "ideal", "next-ideal"} {
		s.assume(term("(<= %v %v %v)", easiest, name, hardest))
	}
	s.assume(within("aim", "ideal", "tolerance"))
	s.comment("While a chunk is played the ideal drifts and the tolerance tightens. Then comes an estimate.")
	s.assume(within("next-ideal", "ideal", millionths(r.Drift)), term("(<= 0 next-tolerance tolerance %v)", millionths(r.Tolerance)),
		term("(<= (- tolerance next-tolerance) %v)", millionths(r.Tightening)), within("estimate", "next-ideal", "next-tolerance"))
	s.define("first-aim", "", "Int", term("(clamp %v estimate %v)", easiest, hardest))
	s.define("next-aim", "", "Int", term("(+ aim (clamp %v (- first-aim aim) %v))", -rate, rate))
	s.comment("The chunk is one of the pack's, and none is nearer to the aim.")
	s.define("off", "(difficulty Int)", "Int", "(ite (< difficulty aim) (- aim difficulty) (- difficulty aim))")
	var choices []string
	seen := map[int]bool{}
	for i := range chunks {
		if difficulty := millionths(chunks[i].Difficulty); !seen[difficulty] {
			seen[difficulty], choices = true, append(choices, term("(= chunk %v)", difficulty))
			s.assume(term("(<= (off chunk) (off %v))", difficulty))
		}
	}
	s.assume(or(choices...))
	d.add("director", s.claim(within("first-aim", "next-ideal", "next-tolerance"), within("next-aim", "next-ideal", "next-tolerance"),
		term("(<= %v next-aim %v)", easiest, hardest),
		within("chunk", "next-ideal", term("(+ next-tolerance %v)", millionths(r.Bound)-millionths(r.Tolerance)))))
}
