package studio

import (
	"reflect"
	"slices"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/merge"
	"github.com/surefoot-pcg/surefoot/level"
)

// An edit is a change that a page made to the level.
type edit struct {
	Label   string `json:"label"`
	Gesture string `json:"gesture"`
	// Frame, if given, replaces all of the level but its shapes and what its reader was not sure of.
	Frame *level.Level `json:"frame"`
	// Put replaces the shapes with the same ids, or adds them.
	Put    []level.Shape `json:"put"`
	Remove []string      `json:"remove"`
}

// applyTo returns the edited level, which may be malformed: a drag passes through
// such shapes, so they are reported as a verdict and not refused.
func (e *edit) applyTo(l level.Level) level.Level {
	if e.Frame != nil {
		l = reframed(l, *e.Frame)
	}
	return merge.Edited(l, e.Put, e.Remove)
}

// reframed takes a start or goals that have changed as stated, which settles the doubts about them.
func reframed(l, frame level.Level) level.Level {
	frame.Shapes = l.Shapes
	frame.Unmodelled = l.Unmodelled
	frame.Doubts = l.Doubts
	frame.Alternatives = l.Alternatives
	if frame.Start != l.Start {
		frame.SetStart(frame.Start)
	}
	if !slices.Equal(frame.Goals, l.Goals) {
		frame.SetGoals(frame.Goals)
	}
	return frame
}

func (s *Studio) edit(author *page, e *edit) error {
	return s.change(author, e.Label, e.Gesture, func(d *document) error {
		d.setLevel(e.applyTo(d.file.Level))
		return nil
	})
}

// A choice names one of the repairs in a report.
type choice struct {
	Revision int `json:"revision"`
	Finding  int `json:"finding"`
	Repair   int `json:"repair"`
}

// isIn reports whether a proof, which may be nil, offers the chosen repair.
func (c *choice) isIn(p *proof) bool {
	if p == nil || p.result == nil || !within(c.Finding, p.result.Findings) {
		return false
	}
	return within(c.Repair, p.result.Findings[c.Finding].Repaired)
}

func (s *Studio) repair(c *choice) error {
	return s.change(nil, "repair", "", func(d *document) error {
		p := s.history.current().proof.Load()
		if c.Revision != s.revision || !c.isIn(p) {
			return &level.Error{Cause: "that repair was for an earlier version of the level", Hint: "choose from the ones that are shown now"}
		}
		repaired := &p.result.Findings[c.Finding].Repaired[c.Repair]
		before := d.settings()
		// A repair is found for one reading of the level, and the others must get it too.
		var removed []string
		for _, shape := range d.file.Level.Shapes {
			if !slices.ContainsFunc(repaired.Level.Shapes, func(s level.Shape) bool { return s.ID == shape.ID }) {
				removed = append(removed, shape.ID)
			}
		}
		mend := edit{Frame: &repaired.Level, Put: repaired.Level.Shapes, Remove: removed}
		d.setLevel(mend.applyTo(d.file.Level))
		for key, value := range playerSettings(&repaired.Player) {
			if reflect.DeepEqual(value, before[key]) {
				continue
			}
			if err := d.tune(s.ctx, key, value); err != nil {
				return err
			}
		}
		return nil
	})
}

func within[T any](index int, list []T) bool { return index >= 0 && index < len(list) }
