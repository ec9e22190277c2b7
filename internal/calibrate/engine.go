package calibrate

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/surefoot-pcg/surefoot/export/godot"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

// An engine runs the addon's course script in the user's project, from a folder outside it.
type engine struct {
	Options
	project, resource, scratch string
	// complaint is the first error that a script of the project raised.
	complaint string
}

// settings are what the course reads off the body without moving it.
type settings struct {
	TickRate   int     `json:"tick_rate"`
	Form       string  `json:"form"`
	Width      float64 `json:"width"`
	Height     float64 `json:"height"`
	FloorAngle float64 `json:"floor_angle"`
	FloorSnap  float64 `json:"floor_snap"`
}

type run struct {
	Ticks []tick `json:"ticks"`
}

// patience ends a Godot that a script has sent into a loop. A whole course takes a few seconds.
const patience = 10 * time.Minute

func openEngine(ctx context.Context, o Options) (*engine, error) {
	e := &engine{Options: o}
	if err := e.findProject(); err != nil {
		return nil, err
	}
	if _, err := exec.LookPath(o.Godot); err != nil {
		return nil, &level.Error{Cause: "cannot run Godot: " + err.Error(), Hint: "give the path of Godot 4 with --godot, or set GODOT"}
	}
	// A project that has never been opened has no textures or global classes yet.
	if _, err := os.Stat(filepath.Join(e.project, ".godot")); err != nil {
		if _, err := e.start(ctx, "--import"); err != nil {
			return nil, err
		}
	}
	addon, err := godot.Export(nil, nil)
	if err != nil {
		return nil, err
	}
	if e.scratch, err = os.MkdirTemp("", "surefoot-"); err != nil {
		return nil, err
	}
	if err := output.WriteTree(e.scratch, addon); err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

func (e *engine) close() { _ = os.RemoveAll(e.scratch) }

func (e *engine) findProject() error {
	scene, err := filepath.Abs(e.Scene)
	if err != nil {
		return err
	}
	const hint = "give the .tscn file of the player, inside its project's folder"
	if info, err := os.Stat(scene); err != nil || info.IsDir() {
		return e.fault("there is no such file", hint)
	}
	if ext := strings.ToLower(filepath.Ext(scene)); ext != ".tscn" && ext != ".scn" {
		return e.fault("this is not a scene", hint)
	}
	for dir := filepath.Dir(scene); ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "project.godot")); err == nil {
			inside, err := filepath.Rel(dir, scene)
			e.project, e.resource = dir, "res://"+filepath.ToSlash(inside)
			return err
		}
		if dir == filepath.Dir(dir) {
			return e.fault("no folder above it has a project.godot", hint)
		}
	}
}

// play returns the body's settings, and a run for each trial.
func (e *engine) play(ctx context.Context, trials []*trial) (*settings, []run, error) {
	actions := map[string]string{}
	maps.Copy(actions, e.Actions)
	plan, err := json.Marshal(map[string]any{"scene": e.resource, "actions": actions, "trials": append([]*trial{}, trials...)})
	if err != nil {
		return nil, nil, err
	}
	planFile := filepath.Join(e.scratch, "plan.json")
	recordFile := planFile + ".record"
	_ = os.Remove(recordFile) // only an earlier play leaves one
	if err := output.WriteBytes(planFile, plan); err != nil {
		return nil, nil, err
	}
	script := filepath.Join(e.scratch, "addons", "surefoot", "internal", "course.gd")
	log, err := e.start(ctx, "--fixed-fps", "60", "--quit-after", "200000", "--script", script, "--", planFile)
	if err != nil {
		return nil, nil, err
	}
	e.complaint = strings.Join(strings.Fields(scriptError.FindString(log)), " ")
	var record struct {
		settings
		Runs        []run
		Error, Hint string
	}
	text, err := os.ReadFile(recordFile)
	switch {
	case err != nil || json.Unmarshal(text, &record) != nil || record.Error == "" && len(record.Runs) != len(trials):
		return nil, nil, e.fault("Godot stopped before the end of the course", "use Godot 4.6 or later, and see that the scene runs on its own")
	case record.Error != "":
		return nil, nil, e.fault(record.Error, record.Hint)
	}
	return &record.settings, record.Runs, nil
}

var scriptError = regexp.MustCompile(`(?m)^SCRIPT ERROR: .*(\n\s+at: .*)?`)

// start runs Godot to its end. Its exit code says little, so only a failure to start is an error.
func (e *engine) start(ctx context.Context, args ...string) (log string, err error) {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	text, err := exec.CommandContext(limited, e.Godot, append([]string{"--headless", "--path", e.project}, args...)...).CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); exited || ctx.Err() != nil {
		err = ctx.Err()
	}
	return string(text), err
}

func (e *engine) fault(cause, hint string) error {
	if e.complaint != "" {
		cause += "\nGodot said: " + e.complaint
	}
	return &level.Error{File: e.Scene, Cause: cause, Hint: hint}
}
