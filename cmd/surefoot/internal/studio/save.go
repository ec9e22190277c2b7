package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/asked"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

// saveWork saves all that is unsaved. The page cannot say what that is, since its last change may still be on the way.
func (s *Studio) saveWork(p *page, d *document) (err error) {
	s.mutex.Lock()
	configToo := d.unsavedConfig()
	// A level that follows an open config or a plan can be had from that.
	configAlone := configToo && (s.opensConfig || d.design != nil) && !s.unsavedLevel(d)
	s.mutex.Unlock()
	var done string
	if configToo {
		done, err = s.saveConfig(d)
	}
	if !configAlone {
		go p.attempt(s.ctx, s.levelSaver(d, done))
	}
	return err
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
	asked.Remember(&f, d.slack, d.margin)
	return &f, p, nil
}

// levelSaver gives a save its place in the order, and returns the work, which waits for the proof.
// Its notice begins with what else the same request has done.
func (s *Studio) levelSaver(d *document, done string) func(context.Context) error {
	request := int(s.saves.Add(1))
	return func(ctx context.Context) error {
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
		h := d.levelHome
		if request < h.request {
			return nil
		}
		sources := func(path string) []output.Source { return s.sourcesOf(d, path) }
		remark, err := h.write(s.stem(f.Level.Name), ".json", content.Bytes(), sources)
		if err != nil {
			return withAdvice(err)
		}
		h.saved = &d.draft
		h.request = request
		s.announce(strings.TrimSpace(fmt.Sprintf("%s Saved %s, %s.", done, h.path, p.report.Verdict)), remark)
		return nil
	}
}

// sourcesOf says what a saved level is made from. One that the open file would not give again
// is its own source, so that no command replaces it.
func (s *Studio) sourcesOf(d *document, path string) []output.Source {
	followsFile := d.recipe == nil || d.configHome.isAt(s.options.Path) && !d.unsavedConfig()
	switch {
	case !followsFile || d.edited || !d.sameLevel(d.base):
		return []output.Source{output.FromFile(path)}
	case path == s.options.Path:
		return nil
	}
	return []output.Source{output.FromFile(s.options.Path)}
}

// playerConfig returns the player and the tolerances of a level that was not generated, as a config.
func (d *document) playerConfig() (string, error) {
	r, err := recipe{}.withAll(d.settings())
	return r.text, err
}

// saveConfig returns what it has told the pages.
func (s *Studio) saveConfig(d *document) (done string, err error) {
	var stem, text, use string
	if d.recipe == nil {
		stem = s.stem("") + "-player"
		use = "surefoot certify --player takes it."
		if text, err = d.playerConfig(); err != nil {
			return "", err
		}
	} else {
		name, _ := d.settings()["level.name"].(string)
		if d.design != nil {
			name += "-plan"
		}
		stem = s.stem(name)
		text = d.recipe.text
		use = fmt.Sprintf("The seed is not part of it: this one is %d.", d.recipe.seed)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	h := d.configHome
	remark, err := h.write(stem, ".toml", []byte(text), func(string) []output.Source { return nil })
	if err != nil {
		return "", withAdvice(err)
	}
	h.text = text
	done = fmt.Sprintf("Saved %s.", h.path)
	s.announce(done+" "+use, remark)
	return strings.TrimSpace(done + " " + remark), nil
}

// withAdvice replaces advice about a command's flags with what can be done in the page.
func withAdvice(err error) error {
	if fault, ok := errors.AsType[*level.Error](err); ok {
		fault.Hint = "download the JSON from the Export menu, so that nothing is lost"
	}
	return err
}

// announce tells the pages of a save. The caller holds the lock.
func (s *Studio) announce(text, remark string) {
	s.tell(message{Document: s.outline(false), Notice: &notice{Text: text, Hint: remark}})
}
