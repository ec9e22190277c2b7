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
	Doubt     *doubt     `json:"doubt,omitzero"`
	Notice    *notice    `json:"notice,omitzero"`
	Card      *card      `json:"card,omitzero"`
	Spot      *spot      `json:"spot,omitzero"`
	Frame     *frame     `json:"frame,omitzero"`
}

// A catalogue is what stays the same while the studio runs.
type catalogue struct {
	// File is the name of what was opened, and Path tells it from other files of that name.
	File     string   `json:"file"`
	Path     string   `json:"path"`
	IsConfig bool     `json:"is_config"`
	Presets  []string `json:"presets"`
	Players  []string `json:"players"`
	// Help holds the comment on each key of a config.
	Help map[string]string `json:"help"`
}

// An outline is a document as the page shows it.
type outline struct {
	Revision int `json:"revision"`
	// Level is left out if the page has it already.
	Level    *level.Level   `json:"level,omitzero"`
	Player   level.Player   `json:"player"`
	Settings map[string]any `json:"settings"`
	// Design is given while the level follows a plan, and HasPlan also once it has been edited by hand.
	Design  *design  `json:"design,omitzero"`
	HasPlan bool     `json:"has_plan"`
	Notes   []string `json:"notes"`
	// Undo and Redo say what they would take back or do again.
	Undo          string `json:"undo"`
	Redo          string `json:"redo"`
	Edited        bool   `json:"edited"`
	UnsavedLevel  bool   `json:"unsaved_level"`
	UnsavedConfig bool   `json:"unsaved_config"`
}

// A notice is something to tell the user.
type notice struct {
	Text   string `json:"text"`
	Hint   string `json:"hint"`
	Failed bool   `json:"failed"`
}

func (s *Studio) catalogue() *catalogue {
	c := &catalogue{IsConfig: s.opensConfig, Presets: config.Names(config.Presets), Players: config.Names(config.Players), Help: config.Comments()}
	if c.Path, _ = filepath.Abs(s.stem("")); s.options.Path != "" {
		c.File = filepath.Base(s.options.Path)
		c.Path, _ = filepath.Abs(s.options.Path)
	}
	return c
}

// outline describes the current document. The caller holds the lock.
func (s *Studio) outline(withLevel bool) *outline {
	d := s.history.current()
	o := &outline{
		Revision: s.revision, Player: d.file.Player, Settings: d.settings(), Notes: d.notes, Edited: d.edited, Design: d.planned(), HasPlan: d.design != nil,
		UnsavedLevel: s.unsavedLevel(), UnsavedConfig: d.recipe != nil && d.recipe.text != s.files.savedConfig,
	}
	if o.Undo, o.Redo = s.history.labels(); withLevel {
		o.Level = &d.file.Level
	}
	return o
}

func (s *Studio) show(p *page, withLevel bool) { p.send(message{Document: s.outline(withLevel)}) }
