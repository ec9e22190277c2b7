package calibrate

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/surefoot-pcg/surefoot/export/godot"
	"github.com/surefoot-pcg/surefoot/level"
)

//go:embed course.gd
var courseScript []byte

// An engine runs the course script in the user's project, from a folder outside it.
type engine struct {
	Options
	place
	scratch string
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
	// Actions are those that the project adds or overrides, and AllActions has Godot's own too.
	Actions    []string `json:"actions"`
	AllActions []string `json:"all_actions"`
	// Scripts holds the res:// paths of the player's scripts.
	Scripts []string `json:"scripts"`
}

func (s *settings) isBox() bool { return s.Form == "RectangleShape2D" }

// patience ends a Godot that a script has sent into a loop. A whole course takes a few seconds.
const patience = 10 * time.Minute

func openEngine(ctx context.Context, o Options) (*engine, error) {
	scene, err := locate(o.Scene)
	if err != nil {
		return nil, err
	}
	e := &engine{Options: o, place: scene}
	if _, err := exec.LookPath(o.Godot); err != nil {
		return nil, &level.Error{Cause: "cannot run Godot: " + err.Error(), Hint: "give the path of Godot 4 with --godot, or set GODOT"}
	}
	// A project that has never been opened has no textures or global classes yet.
	if _, err := os.Stat(filepath.Join(e.project, ".godot")); err != nil {
		if _, err := e.start(ctx, "--import"); err != nil {
			return nil, err
		}
	}
	if e.scratch, err = os.MkdirTemp("", "surefoot-"); err != nil {
		return nil, err
	}
	if err := e.writeScripts(); err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

// writeScripts takes the hull and the pad from the addon, so that the course sees a player as the bot does.
func (e *engine) writeScripts() error {
	addon, err := godot.Export(nil, nil)
	if err != nil {
		return err
	}
	return errors.Join(
		e.write("course.gd", courseScript),
		e.write("hull.gd", addon["addons/surefoot/internal/hull.gd"]),
		e.write("pad.gd", addon["addons/surefoot/internal/pad.gd"]),
	)
}

func (e *engine) write(name string, content []byte) error {
	return os.WriteFile(filepath.Join(e.scratch, name), content, 0o600)
}

func (e *engine) close() { _ = os.RemoveAll(e.scratch) }

// A place is where a scene is: its project's folder, and the way from there with forward slashes.
type place struct{ project, inside string }

func locate(sceneFile string) (place, error) {
	scene, err := filepath.Abs(sceneFile)
	if err != nil {
		return place{}, err
	}
	fault := func(cause string) (place, error) {
		return place{}, &level.Error{File: sceneFile, Cause: cause, Hint: "give the .tscn file of the player, inside its project's folder"}
	}
	if info, err := os.Stat(scene); err != nil || info.IsDir() {
		return fault("there is no such file")
	}
	if ext := strings.ToLower(filepath.Ext(scene)); ext != ".tscn" && ext != ".scn" {
		return fault("this is not a scene")
	}
	for dir := filepath.Dir(scene); ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "project.godot")); err == nil {
			inside, err := filepath.Rel(dir, scene)
			return place{dir, filepath.ToSlash(inside)}, err
		}
		if dir == filepath.Dir(dir) {
			return fault("no folder above it has a project.godot")
		}
	}
}

// name tells one scene from another without spelling out a path of this machine.
func (p place) name() string { return oneLine(filepath.Base(p.project) + "/" + p.inside) }

func (p place) resource() string { return "res://" + p.inside }

// play records a run for each trial, and returns the body's settings.
func (e *engine) play(ctx context.Context, trials []*trial) (*settings, error) {
	plan, err := json.Marshal(map[string]any{"scene": e.resource(), "actions": e.pressed(), "trials": append([]*trial{}, trials...)})
	if err != nil {
		return nil, err
	}
	planFile := filepath.Join(e.scratch, "plan.json")
	recordFile := planFile + ".record"
	_ = os.Remove(recordFile) // only an earlier play leaves one
	if err := e.write("plan.json", plan); err != nil {
		return nil, err
	}
	script := filepath.Join(e.scratch, "course.gd")
	log, err := e.start(ctx, "--fixed-fps", "60", "--quit-after", "200000", "--script", script, "--", planFile)
	if err != nil {
		return nil, err
	}
	if e.complaint == "" {
		e.complaint = strings.Join(strings.Fields(scriptError.FindString(log)), " ")
	}
	var record struct {
		settings
		Runs        []run
		Error, Hint string
	}
	text, err := os.ReadFile(recordFile)
	if err == nil {
		err = json.Unmarshal(text, &record)
	}
	if err == nil && record.Error != "" {
		return nil, e.fault(record.Error, cmp.Or(record.Hint, actionsHint(record.Actions)))
	}
	if err != nil || len(record.Runs) != len(trials) {
		return nil, e.fault("Godot stopped before the end of the course", "use Godot 4.6 or later, and see that the scene runs on its own")
	}
	for i, t := range trials {
		t.run = record.Runs[i]
		if !t.Survived {
			return nil, e.fault("the player was freed during the course", "see that it does not die of a long fall, and that no autoload changes the scene")
		}
	}
	return &record.settings, nil
}

var scriptError = regexp.MustCompile(`(?m)^SCRIPT ERROR: .*(\n\s+at: .*)?`)

// start runs Godot to its end. Its exit code says little, so only a failure to start is an error.
func (e *engine) start(ctx context.Context, args ...string) (log string, err error) {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	args = append([]string{"--headless", "--path", e.project}, args...)
	text, err := exec.CommandContext(limited, e.Godot, args...).CombinedOutput()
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
