package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// A ledger records what is on the disk.
type ledger struct {
	level, config owned
	// saved is the document whose level was last read or written, and savedConfig likewise the config.
	saved       *document
	savedConfig string
	// tuned is set once any number has been changed in the page.
	tuned bool
}

// An owned file is one that the studio may replace, for as long as it has the content that the studio last saw.
type owned struct {
	path    string
	content []byte
}

func (o *owned) own(path string, content []byte) { o.path, o.content = path, content }

func (o *owned) holds(path string) bool {
	if path == "" || path != o.path {
		return false
	}
	now, err := readBytes(path)
	return err == nil && bytes.Equal(now, o.content)
}

// write replaces the owned file, or else makes one under a name that is not taken.
func (o *owned) write(stem, extension string, content []byte) error {
	path := o.path
	for n := 1; !o.holds(path); n++ {
		if path = stem + extension; n > 1 {
			path = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return &level.Error{File: path, Cause: "cannot be written: " + errors.Unwrap(err).Error()}
		}
	}
	if err := output.WriteBytes(path, content); err != nil {
		return err
	}
	o.own(path, content)
	return nil
}

func (s *Studio) unsavedLevel() bool {
	d := s.history.current()
	return d != s.files.saved && (d.edited || d.recipe == nil)
}

// stem is where a file for the document goes: beside the one that was opened.
func (s *Studio) stem(name string) string {
	path := s.options.Path
	switch {
	case path == "":
		return filepath.Join(s.options.Folder, output.SafeName(name))
	case s.opensConfig:
		return filepath.Join(filepath.Dir(path), output.SafeName(name))
	}
	return strings.TrimSuffix(path, filepath.Ext(path))
}

// certified returns the document with the certificate that the checker has accepted for it, if there is one.
func (d *document) certified(ctx context.Context) (*cert.File, *proof, error) {
	p := d.settle(ctx)
	if p == nil {
		return nil, nil, ctx.Err()
	}
	if p.result == nil {
		return nil, nil, &level.Error{Cause: "the level cannot be written: " + p.report.Fault.Text, Hint: p.report.Fault.Hint}
	}
	f := d.file
	f.Certificate = p.result.Certificate
	return &f, p, nil
}

func (s *Studio) saveLevel(ctx context.Context, d *document) error {
	f, p, err := d.certified(ctx)
	if err != nil {
		return err
	}
	var content bytes.Buffer
	if err := f.Write(&content); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// Another seed is another level, and must not replace the last.
	if saved := s.files.saved; d.recipe != nil && saved != nil && saved.file.Level.Name != f.Level.Name {
		s.files.level = owned{}
	}
	if err := s.files.level.write(s.stem(f.Level.Name), ".json", content.Bytes()); err != nil {
		return withAdvice(err)
	}
	s.files.saved = d
	s.announce(fmt.Sprintf("Saved %s, %s.", s.files.level.path, p.report.Verdict))
	return nil
}

func (s *Studio) saveConfig(d *document) error {
	if d.recipe == nil {
		// A level that was not generated has only a player and tolerances to keep.
		r, err := recipe{}.withAll(d.settings())
		if err != nil {
			return err
		}
		return s.writeConfig(s.stem("")+"-player", r.text, "surefoot certify --player takes it.")
	}
	name, _ := d.settings()["level.name"].(string)
	if d.design != nil {
		name += "-plan"
	}
	return s.writeConfig(s.stem(name), d.recipe.text, fmt.Sprintf("The seed is not part of it: this one is %d.", d.recipe.seed))
}

func (s *Studio) writeConfig(stem, text, remark string) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// A plan does not replace the config that it was begun from.
	if levelgen.IsPlan([]byte(text)) != levelgen.IsPlan(s.files.config.content) {
		s.files.config = owned{}
	}
	if err := s.files.config.write(stem, ".toml", []byte(text)); err != nil {
		return withAdvice(err)
	}
	s.files.savedConfig = text
	s.announce(fmt.Sprintf("Saved %s. %s", s.files.config.path, remark))
	return nil
}

// withAdvice replaces advice about a command's flags with what can be done in the page.
func withAdvice(err error) error {
	if fault, ok := errors.AsType[*level.Error](err); ok {
		fault.Hint = "download the JSON from the Export menu, so that nothing is lost"
	}
	return err
}

// announce tells the pages of a save. The caller holds the lock.
func (s *Studio) announce(text string) {
	for p := range s.pages {
		p.send(message{Document: s.outline(false), Notice: &notice{Text: text}})
	}
}
