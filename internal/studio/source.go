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
	"github.com/surefoot-pcg/surefoot/internal/levelfile"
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
	o, d := &s.options, &document{label: "reload"}
	if o.Path != "" {
		s.watched.Add(o.Path)
	}
	if o.Path == "" || s.opensConfig {
		return d, s.readRecipe(d)
	}
	if o.Preset != "" {
		return nil, &level.Error{File: o.Path, Cause: "is a level, so --preset has nothing to change", Hint: "leave out one of the two"}
	}
	content, _ := readBytes(o.Path) // opening it reports the fault
	opened, err := levelfile.Open(o.Path, o.Reading)
	if s.watched.Add(opened.Files...); err != nil {
		return nil, err
	}
	if len(opened.Chunks) > 0 {
		return nil, &level.Error{File: o.Path, Cause: "is a pack of chunks, and the studio shows one level", Hint: "open its config, with endless.grades set to 0"}
	}
	d.file = cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: opened.Level, Certificate: opened.Certificate}
	if o.Reading.Player != nil {
		d.file.Player = *o.Reading.Player
	} else if opened.Player != nil {
		d.file.Player = *opened.Player
	}
	d.kept, d.notes = true, opened.Notes
	for _, guess := range opened.Guesses {
		d.notes = append(d.notes, "read "+guess.String())
	}
	d.slack, d.margin = cert.DefaultSlack(d.file.Player.TickRate), cert.DefaultMargin
	if c := opened.Certificate; c != nil && c.Verdict == cert.Proven {
		d.slack, d.margin, d.camera = c.Slack, c.Margin, c.Camera
	}
	if opened.Sheet != nil && opened.Sheet.Slack != nil {
		d.slack = *opened.Sheet.Slack
	}
	if o.Slack != nil {
		d.slack = *o.Slack
	}
	if o.Margin != nil {
		d.margin = *o.Margin
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// Only Surefoot's own files are saved in place.
	if _, err := cert.Read(bytes.NewReader(content), o.Path); err == nil {
		s.files.level.own(o.Path, content)
	}
	s.files.saved = d
	return d, nil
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
		r.name, r.text = o.Path, string(text)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	asRead := r.text
	if len(s.history.documents) > 0 {
		r.seed = s.history.current().recipe.seed
	}
	if r, err = r.overridden(o); err != nil {
		return err
	}
	if err := d.generate(s.ctx, r); err != nil {
		return err
	}
	if s.files.savedConfig = r.text; o.Path != "" {
		s.files.config.own(o.Path, content)
		s.files.savedConfig = asRead
	}
	return nil
}

// reload takes in a change that another program made. The version before it stays in the history.
func (s *Studio) reload() {
	s.mutex.Lock()
	ours, unsaved := s.files.level.holds(s.options.Path) || s.files.config.holds(s.options.Path), s.unsavedLevel()
	s.mutex.Unlock()
	if ours {
		return
	}
	d, err := s.read()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err != nil {
		s.tell(message{Notice: failure(err)})
		return
	}
	// Numbers that were tuned here outlast a save in an editor that knows nothing of them.
	if before := s.history.current(); d.recipe == nil && !s.files.level.holds(s.options.Path) && s.files.tuned {
		d.file.Player, d.slack, d.margin = before.file.Player, before.slack, before.margin
	}
	s.history.add(d)
	s.changed(nil)
	text := fmt.Sprintf("%s changed, and was read again.", filepath.Base(s.options.Path))
	if unsaved {
		text += " Undo brings your edits back."
	}
	s.tell(message{Notice: &notice{Text: text}})
}
