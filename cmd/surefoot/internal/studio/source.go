package studio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/asked"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// isConfig reports whether a file is a config or a plan.
func isConfig(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".toml") && !levelfile.IsSheet(path)
}

// readBytes returns a file as it is saved, or enough of it to show that it is too large.
func readBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, textfile.MaxBytes+1))
}

// read makes a document of what the options name.
func (s *Studio) read() (*document, error) {
	o := &s.options
	d := &document{label: "read the file again"}
	if o.Path != "" {
		s.watched.Add(o.Path)
	}
	if o.Path == "" || s.opensConfig {
		return d, s.readRecipe(d)
	}
	if o.Preset != "" {
		return nil, &level.Error{File: o.Path, Cause: "is a level, so --preset has nothing to change", Hint: "leave out one of the two"}
	}
	return d, s.readLevel(d)
}

func (s *Studio) readLevel(d *document) error {
	o := &s.options
	if o.Reading.Rules != "" {
		s.watched.Add(o.Reading.Rules)
	}
	opener, err := levelfile.NewOpener(o.Reading)
	if err != nil {
		return err
	}
	if rooms := opener.LevelsIn(o.Path); len(rooms) > 0 {
		opener = opener.InRoom(rooms[0])
		d.notes = []string{fmt.Sprintf("each room of this world is a level, and this is %q: --room chooses another of %s", rooms[0], listed(rooms))}
	}
	content, _ := readBytes(o.Path) // opening it reports the fault
	opened, err := opener.Open(o.Path)
	s.watched.Add(opened.Files...)
	if err != nil {
		return err
	}
	if len(opened.Chunks) > 0 {
		return &level.Error{File: o.Path, Cause: "is a pack of chunks, and the studio shows one level", Hint: "open its config, with endless.grades set to 0"}
	}
	d.file = cert.File{Format: cert.Format, Player: opener.PlayerOf(opened), Level: opened.Level, Certificate: opened.Certificate}
	d.kept = true
	d.notes = append(d.notes, opened.Notes...)
	d.sheet = opened.Sheet
	for _, guess := range opened.Guesses {
		d.notes = append(d.notes, "read "+guess.String())
	}
	d.slack, d.margin = asked.Given{Slack: o.Slack, Margin: o.Margin}.For(opened, &d.file.Player)
	if opened.Certificate != nil {
		d.camera = opened.Certificate.Camera
	}
	if o.WhosePlayer != nil {
		d.whosePlayer = o.WhosePlayer(opened)
	}
	d.levelHome = &levelHome{}
	d.configHome = &configHome{}
	d.begin()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.opened = nil
	// Only Surefoot's own files are saved in place.
	if opened.Saved != nil {
		d.levelHome = &levelHome{home: homeAt(o.Path, content), saved: d.base}
		s.opened = &d.levelHome.home
	}
	return nil
}

func (s *Studio) readRecipe(d *document) (err error) {
	o := &s.options
	r := recipe{name: unnamedConfig, seed: o.Seed}
	var content []byte
	if o.Path != "" {
		if content, err = readBytes(o.Path); err != nil {
			return &level.Error{File: o.Path, Cause: "cannot be opened: " + errors.Unwrap(err).Error(), Hint: "check the path, or write a config with surefoot init"}
		}
		text, err := textfile.Read(bytes.NewReader(content), o.Path)
		if err != nil {
			return err
		}
		r.name = o.Path
		r.text = string(text)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.history.documents) > 0 {
		r.seed = s.history.current().recipe.seed
	}
	flagged, err := r.overridden(o)
	if err != nil {
		return err
	}
	if o.Path == "" {
		d.configHome = &configHome{text: flagged.text}
		return d.generate(s.ctx, flagged)
	}
	d.openConfig = &configHome{homeAt(o.Path, content), r.text}
	d.recipe = &r
	d.configHome = d.openConfig
	if o.Preset != "" {
		d.choosePreset(o.Preset)
	}
	if err := d.generate(s.ctx, flagged); err != nil {
		return err
	}
	s.opened = &d.openConfig.home
	return nil
}
