package studio

import (
	"fmt"
	"strconv"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/merge"
	"github.com/surefoot-pcg/surefoot/level"
)

// A work is what a page must hold, besides the level and the player, to bring a document back after a restart.
type work struct {
	Slack  int     `json:"slack"`
	Margin float64 `json:"margin"`
	// Config and Seed are the recipe's, if there is one.
	Config string `json:"config"`
	Seed   string `json:"seed"`
	Kept   bool   `json:"kept"`
	Edited bool   `json:"edited"`
	// Basis is the digest of the open file, if that is where the work would be saved.
	Basis string `json:"basis"`
}

// A restoration is the document that an earlier studio had when it stopped.
type restoration struct {
	Work   work         `json:"work"`
	Player level.Player `json:"player"`
	Level  level.Level  `json:"level"`
	// AsRead is given for the level of another editor, which may have saved it since.
	AsRead *level.Level `json:"as_read"`
}

// workOf describes a document. The caller holds the lock.
func (s *Studio) workOf(d *document) work {
	w := work{Slack: d.slack, Margin: d.margin, Kept: d.kept, Edited: d.edited}
	if d.recipe != nil {
		w.Config = d.recipe.text
		w.Seed = strconv.FormatUint(d.recipe.seed, 10)
	}
	for _, h := range [...]*home{&d.levelHome.home, &d.configHome.home} {
		if h.isAt(s.options.Path) {
			w.Basis = h.digest
		}
	}
	return w
}

func (s *Studio) restore(p *page, r *restoration) error {
	var clashes []string
	err := s.change(nil, "restore the work", "", func(d *document) error {
		w := &r.Work
		if (d.recipe == nil) != (w.Seed == "") {
			return &level.Error{Cause: "that work was on another kind of file", Hint: "start the studio on the file that it had before"}
		}
		// The work must not be saved over a file that has changed since, or that it was not from.
		if w.Basis == "" || w.Basis != s.workOf(d).Basis {
			d.levelHome = &levelHome{}
			d.configHome = &configHome{}
		}
		if d.recipe != nil {
			seed, err := parseSeed(w.Seed)
			if err != nil {
				return err
			}
			if err := d.generate(s.ctx, recipe{d.recipe.name, w.Config, seed}); err != nil {
				return err
			}
		}
		if !w.Kept && !w.Edited {
			return nil
		}
		if err := r.Player.Validate(); err != nil {
			return err
		}
		d.file.Player = r.Player
		d.slack = w.Slack
		d.margin = w.Margin
		d.file.Level = r.Level
		d.kept = true
		d.edited = w.Edited
		if r.AsRead != nil {
			d.file.Level, clashes = merge.Levels(r.AsRead, &r.Level, &d.base.file.Level)
		}
		return nil
	})
	if len(clashes) > 0 {
		p.send(message{Notice: &notice{Text: fmt.Sprintf("The file has since changed %s too, and its version was taken.", listed(clashes)), Stays: true}})
	}
	return err
}
