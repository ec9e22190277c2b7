package certify_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestAnUndecidedLevelNamesTheLimitThatItsRouteMisses(t *testing.T) {
	t.Parallel()
	// A tally gives the top speed at once, and never counts on touching what moves.
	sluggish := sketched(t, "time_limit = 1.5", "############", "S..........G", "############")
	sluggish.Player.Acceleration = 120
	sluggish.Player.AirAcceleration = 120
	scorched := sketched(t, "health = {points = 1, immunity = 2}", "############", "S....xx....G", "############")
	for i := range scorched.Level.Shapes {
		if shape := &scorched.Level.Shapes[i]; shape.Kind == level.Hazard {
			shape.Motion = shuttle(1, 4, 0)
		}
	}
	asked := certify.Options{Slack: 1, Margin: 1, Diagnose: true}
	for says, f := range map[string]*cert.File{
		`time limit of 1.5 s: a route takes up to 1\.[89]\d s, and [^;]*$`: sluggish,
		"health of 1 is enough: a route takes up to 1 damage":              scorched,
	} {
		r := certified(t, f, asked)
		if r.Verdict != cert.Unknown || len(r.Findings) != 1 || !regexp.MustCompile(says).MatchString(r.Findings[0].Message) || len(r.Findings[0].Repaired) != 1 {
			t.Fatalf("it is %s, with %+v", r.Verdict, r.Findings)
		}
		if again := certified(t, &r.Findings[0].Repaired[0], asked); again.Verdict != cert.Proven {
			t.Errorf("after %q it is %s", r.Findings[0].Repairs[0], again.Verdict)
		}
	}
}

func TestOnlyAnItemThatIsTooFarIsBlamedOnTheTimeLimit(t *testing.T) {
	t.Parallel()
	f := sketched(t, "time_limit = 1", "########################", "#k#G..S...............k#", "########################")
	var messages []string
	for _, finding := range certified(t, f, certify.Options{Items: true}).Findings {
		if finding.Kind == certify.Unreachable {
			messages = append(messages, finding.Message)
		}
	}
	if len(messages) != 2 || !strings.HasSuffix(messages[0], "cannot be reached") || !strings.HasSuffix(messages[1], "cannot be reached within the time limit of 1 s") {
		t.Errorf("got %q", messages)
	}
}
