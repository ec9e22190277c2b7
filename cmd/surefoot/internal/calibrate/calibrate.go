// Package calibrate measures a Godot player scene, and fits a player of the model to it.
//
// Godot plays a course of short trials and records every tick, and the numbers
// are read off those records. Then both play an exam of other trials. Wherever
// the model outdoes the controller the profile is weakened, and takes a new
// exam. How far the two still drift apart is the error that remains.
package calibrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot-pcg/surefoot/level"
)

// Options says what to measure.
type Options struct {
	// Godot is the engine's program, and Scene the file of a scene inside a project.
	Godot, Scene string
	// Actions names the input action for "left", "right" or "jump", where it is not that of Godot's template.
	Actions map[string]string
}

// A Profile is a fitted player, and how well it fits.
type Profile struct {
	Player level.Player
	// Scene names what was measured: the project's folder, and the scene's path in it.
	Scene string
	// Runs counts the trials in which the profile was compared with the controller.
	Runs int
	// Error is the furthest, in pixels, that the model strayed in a trial that it covers, and Worst names that trial.
	Error float64
	Worst string
	// Margin covers Error, and a shape that is not a box.
	Margin float64
	// Uncovered names the kinds of movement in which the two part by more than any margin covers. The model does not outdo the controller in them.
	Uncovered []string
	// Unmodelled says what was seen, or never tried, that the profile lacks. It explains the player's LeavesOut.
	Unmodelled []string
}

// Run measures a scene. Its errors are [*level.Error], or the context's.
func Run(ctx context.Context, o Options) (*Profile, error) {
	e, err := openEngine(ctx, o)
	if err != nil {
		return nil, err
	}
	defer e.close()
	body, err := e.play(ctx, nil)
	if err != nil {
		return nil, err
	}
	f := newFitter(body)
	profile, err := f.measure(func(trials []*trial) error {
		_, err := e.play(ctx, trials)
		return err
	})
	if refused, ok := errors.AsType[*refusal](err); ok {
		return nil, e.fault(refused.cause, refused.hint)
	}
	if err != nil {
		return nil, err
	}
	if e.complaint != "" {
		f.leaveOut("whatever a script's error cut short", e.complaint)
	}
	actions, scripts := e.unpressed(body)
	for _, script := range scripts {
		f.leaveOut("keys that "+script+" reads", "they have no input action, and were never pressed")
	}
	profile.Scene = e.name()
	profile.list(f.gaps, actions)
	return profile, nil
}

// A refusal says why a controller gets no profile.
type refusal struct{ cause, hint string }

func (r *refusal) Error() string { return r.cause }

// steepestSlope is the most that a player's max_slope may be.
const steepestSlope = 85

func newFitter(body *settings) *fitter {
	f := &fitter{body: body, player: level.DefaultPlayer()}
	f.player.TickRate = body.TickRate
	f.player.Width = tidy(body.Width)
	f.player.Height = tidy(body.Height)
	f.player.MaxSlope = min(tidy(body.FloorAngle), steepestSlope)
	return f
}

// mostExams is how many exams a profile may take. It must pass one unchanged.
const mostExams = 5

// byHand is the remedy for a controller that no profile fits.
const byHand = "write a [player] table by hand that does no more than the controller, and name the rest in leaves_out"

// measure fits and tests a profile. It has the controller record its run in each trial through play.
func (f *fitter) measure(play func([]*trial) error) (*Profile, error) {
	if err := inRange(&f.player); err != nil {
		return nil, err
	}
	f.course = newCourse(&f.player)
	if err := play(f.all()); err != nil {
		return nil, err
	}
	if err := f.fit(); err != nil {
		return nil, err
	}
	f.tests = f.checks()
	probes := f.newProbes()
	for number := range uint64(mostExams) {
		exam := newExam(&f.player, number)
		trials := exam
		if number == 0 {
			trials = slices.Concat(exam, probes.all())
		}
		if err := play(trials); err != nil {
			return nil, err
		}
		f.tests = append(f.tests, exam...)
		before := f.player
		if err := f.weaken(number == 0); err != nil {
			return nil, err
		}
		if reflect.DeepEqual(f.player, before) {
			f.nameMoves(probes)
			profile := f.judge()
			return profile, inRange(&profile.Player)
		}
	}
	return nil, &refusal{fmt.Sprintf("it moves by no steady rule: %d profiles in turn outdid it in runs that they were not fitted to", mostExams), byHand}
}

func inRange(p *level.Player) error {
	if fault, ok := errors.AsType[*level.Error](p.Validate()); ok {
		return &refusal{"it is outside what Surefoot models: " + fault.Cause, byHand}
	}
	return nil
}

// list fills in what the profile leaves out: the gaps, and the actions that were never pressed.
func (p *Profile) list(gaps []gap, actions []string) {
	var moves []string
	for _, g := range gaps {
		p.Unmodelled = append(p.Unmodelled, oneLine(g.String()))
		if g.move != "" {
			moves = append(moves, g.move)
		}
	}
	if len(actions) > 0 {
		p.Unmodelled = append(p.Unmodelled, oneLine("these input actions were never pressed, so take any that is no move out of leaves_out: "+strings.Join(actions, ", ")))
	}
	moves = append(moves, actions...)
	if len(moves) > level.MaxLeftOut {
		const last = level.MaxLeftOut - 1
		moves = append(moves[:last], fmt.Sprintf("%d more", len(moves)-last))
	}
	for _, move := range moves {
		entry := []rune(cmp.Or(oneLine(move), "an action with no name"))
		if len(entry) > level.MaxLeftOutLength {
			entry = entry[:level.MaxLeftOutLength]
		}
		p.Player.LeavesOut = append(p.Player.LeavesOut, string(entry))
	}
}

// oneLine makes text fit for a comment or an entry, which hold no control character.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsControl(r) || unicode.IsSpace(r) }), " ")
}
