package studio

import (
	"context"
	"time"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// A spot is the verdict on an edit that was tried and not made: one place that something could be dragged to.
type spot struct {
	Gesture string       `json:"gesture"`
	Verdict cert.Verdict `json:"verdict"`
}

// probePatience is when a spot is left unknown. It is a hint about where to drag, so it may depend on the machine.
const probePatience = 400 * time.Millisecond

func probe(ctx context.Context, p *page, d *document, e *edit) {
	trial := d.successor("", "")
	answer := spot{e.Gesture, cert.Unknown}
	trial.setLevel(e.applyTo(trial.file.Level))
	brief, stop := context.WithTimeout(ctx, probePatience)
	defer stop()
	if result, err := trial.verdict(brief, trial.question()); err == nil {
		answer.Verdict = result.Verdict
	}
	if ctx.Err() == nil {
		p.send(message{Spot: &answer})
	}
}
