package studio

import (
	"path/filepath"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/level"
)

// A message is what a page is sent. page/types.d.ts describes the same.
type message struct {
	Catalogue *catalogue `json:"catalogue,omitzero"`
	Document  *outline   `json:"document,omitzero"`
	Report    *report    `json:"report,omitzero"`
	Notice    *notice    `json:"notice,omitzero"`
	// Held is a request that would drop unsaved edits. It is to be sent again with the user's choice.
	Held  *request `json:"held,omitzero"`
	Card  *card    `json:"card,omitzero"`
	Spot  *spot    `json:"spot,omitzero"`
	Frame *frame   `json:"frame,omitzero"`
}

// A catalogue is what stays the same while the studio runs.
type catalogue struct {
	Run string `json:"run"`
	// File is the name of what was opened, and Path tells it from other files of that name.
	File    string   `json:"file"`
	Path    string   `json:"path"`
	Presets []string `json:"presets"`
	Players []string `json:"players"`
	// Help holds the comment on each key of a config.
	Help map[string]string `json:"help"`
}

// An outline is a document as the page shows it.
type outline struct {
	Revision int `json:"revision"`
	// Level is left out if the page has it already.
	Level *level.Level `json:"level,omitzero"`
	// Guesses takes its place then, since an edit may settle some.
	Guesses *guesses `json:"guesses,omitzero"`
	// AsRead is the level as another editor's file has it. It is given when it changes.
	AsRead   *level.Level   `json:"as_read,omitzero"`
	Player   level.Player   `json:"player"`
	Settings map[string]any `json:"settings"`
	// Design is given while the level follows a plan, and HasPlan also once it has been edited by hand.
	Design  *design  `json:"design,omitzero"`
	HasPlan bool     `json:"has_plan"`
	Notes   []string `json:"notes"`
	// Undo and Redo say what they would take back or do again.
	Undo          string `json:"undo"`
	Redo          string `json:"redo"`
	UnsavedLevel  bool   `json:"unsaved_level"`
	UnsavedConfig bool   `json:"unsaved_config"`
	Work          work   `json:"work"`
	// AnswersEdit is set if the page is sent this in answer to an edit of its own.
	AnswersEdit bool `json:"answers_edit"`
}

// guesses are what a level's reader was not sure of.
type guesses struct {
	Doubts       []level.Doubt       `json:"doubts"`
	Alternatives []level.Alternative `json:"alternatives"`
}

// A notice is something to tell the user.
type notice struct {
	Text   string `json:"text"`
	Hint   string `json:"hint"`
	Failed bool   `json:"failed"`
	// Stays keeps it on show until it is dismissed.
	Stays bool `json:"stays"`
}

func (s *Studio) catalogue() *catalogue {
	c := &catalogue{Run: s.run, Presets: config.Names(config.Presets), Players: config.Names(config.Players), Help: config.Comments()}
	c.Path, _ = filepath.Abs(s.stem(""))
	if s.options.Path != "" {
		c.File = filepath.Base(s.options.Path)
		c.Path, _ = filepath.Abs(s.options.Path)
	}
	return c
}

// outline describes the current document. The caller holds the lock.
func (s *Studio) outline(withLevel bool) *outline {
	d := s.history.current()
	o := &outline{
		Revision:      s.revision,
		Player:        d.file.Player,
		Settings:      d.settings(),
		Design:        d.planned(),
		HasPlan:       d.design != nil,
		Notes:         d.notes,
		UnsavedLevel:  s.unsavedLevel(d),
		UnsavedConfig: d.unsavedConfig(),
		Work:          s.workOf(d),
	}
	o.Undo, o.Redo = s.history.labels()
	if withLevel {
		o.Level = &d.file.Level
	} else {
		o.Guesses = &guesses{d.file.Level.Doubts, d.file.Level.Alternatives}
	}
	return o
}

// show sends a page the document. The author of an edit has its level already.
func (s *Studio) show(p *page, isAuthor bool) {
	o := s.outline(!isAuthor)
	o.AnswersEdit = isAuthor
	if d := s.history.current(); d.recipe == nil && s.opened == nil && d.base != p.base {
		o.AsRead = &d.base.file.Level
		p.base = d.base
	}
	p.send(message{Document: o})
}
