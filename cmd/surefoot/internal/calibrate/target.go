package calibrate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Target is the file that a scene's profile goes into: a new one, or a config whose other contents stay.
type Target struct {
	Path, Scene string
	// Force replaces a [player] that was typed or comes from another scene, and a file that is no config.
	Force bool
}

// Check returns the error that [Target.Save] would give for the file as it is now, and writes nothing.
func (t Target) Check() error {
	planned, err := t.plan(&Profile{Player: level.DefaultPlayer(), Margin: 1})
	if err != nil {
		return err
	}
	w := output.Writer{Force: t.Force}
	return w.Check(planned)
}

// Save writes the profile's [player] and its margin.
func (t Target) Save(p *Profile) error {
	planned, err := t.plan(p)
	if err != nil {
		return err
	}
	return output.Save(t.Force, planned)
}

func (t Target) plan(p *Profile) (output.File, error) {
	planned := output.File{Path: t.Path}
	scene, err := locate(t.Scene)
	if err != nil {
		return planned, err
	}
	content := t.content()
	old, err := readConfig(content, t.Path)
	switch {
	case err != nil && !t.Force:
		return planned, err
	case err != nil:
		old = newFile()
	case !t.Force:
		if err := old.objection(scene); err != nil {
			return planned, err
		}
	}
	text, err := old.with(p)
	planned.Basis = content
	planned.Content = []byte(text)
	return planned, err
}

// content returns what the file holds, or nil. Whatever cannot be read here, the writer keeps.
func (t Target) content() []byte {
	if output.IsStream(t.Path) {
		return nil
	}
	file, err := os.Open(t.Path)
	if err != nil {
		return nil
	}
	defer file.Close()
	// One byte past the largest settings file in UTF-16 is enough to have it refused.
	content, err := io.ReadAll(io.LimitReader(file, 2*tomlfile.MaxBytes+5))
	if err != nil {
		return nil
	}
	return content
}

// readConfig refuses a file that is no config or plan.
func readConfig(content []byte, name string) (*file, error) {
	const hint = "choose another file with -o; --force replaces this one whole"
	f, err := readFile(content, name)
	if fault, ok := errors.AsType[*level.Error](err); ok {
		fault.Cause += ", so the file is kept"
		fault.Hint = "mend it, or " + hint
	}
	if err != nil {
		return nil, err
	}
	for _, top := range f.document.Names() {
		if !config.Knows(top) {
			return nil, f.document.Place(&level.Error{Key: top, Cause: fmt.Sprintf("%q is no part of a config, so the file is kept", top), Hint: hint})
		}
	}
	return f, nil
}

// objection is nil if nothing that the user typed, and nothing measured from another scene, would be replaced.
func (f *file) objection(scene place) error {
	cause := ""
	stamped := f.stamp != (stamp{})
	switch {
	case stamped && f.stamp.checksum != checksum(f.document, f.notes):
		cause = "has been edited since it was measured"
	case stamped && !f.isFrom(scene):
		cause = "was measured from " + f.stamp.scene
	case stamped:
		return nil
	case len(f.notes) == 0 && (f.unstamped || len(measuredIn(f.document)) == 0 || f.isFromInit()):
		return nil
	default:
		cause = "has values that calibrate did not write"
	}
	return f.document.Place(&level.Error{
		Key: "player", Cause: "[player] " + cause + ", so the file is kept",
		Hint: "choose another file with -o; --force replaces the measured keys, and keeps the rest of the file",
	})
}

// isFrom allows for a project's folder having another name in each clone, if the file is inside it.
func (f *file) isFrom(scene place) bool {
	if f.stamp.scene == scene.name() {
		return true
	}
	full, _ := filepath.Abs(f.name)
	way, err := filepath.Rel(scene.project, full)
	_, inside, _ := strings.Cut(f.stamp.scene, "/")
	return err == nil && filepath.IsLocal(way) && inside == oneLine(scene.inside)
}

// isFromInit reports whether the player is a built-in one, listed whole as surefoot init lists it.
func (f *file) isFromInit() bool {
	preset, _ := f.document.Text("player.preset")
	text, err := config.Template(config.DefaultPreset, preset)
	if err != nil {
		return false
	}
	template, err := tomlfile.Read(bytes.NewReader(text), "")
	return err == nil && maps.Equal(measuredIn(template), measuredIn(f.document))
}
