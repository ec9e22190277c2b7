package studio

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// An edit is a change that a page made to the level.
type edit struct {
	Label   string `json:"label"`
	Gesture string `json:"gesture"`
	// Frame, if given, replaces all of the level but its shapes.
	Frame *level.Level `json:"frame"`
	// Put replaces the shapes with the same ids, or adds them.
	Put    []level.Shape `json:"put"`
	Remove []string      `json:"remove"`
}

// applyTo returns the edited level, which may be malformed: a drag passes through
// such shapes, so they are reported as a verdict and not refused.
func (e *edit) applyTo(l level.Level) level.Level {
	shapes := slices.DeleteFunc(slices.Clone(l.Shapes), func(s level.Shape) bool { return slices.Contains(e.Remove, s.ID) })
	index := make(map[string]int, len(shapes))
	for i := range shapes {
		index[shapes[i].ID] = i
	}
	for _, s := range e.Put {
		if i, found := index[s.ID]; found {
			shapes[i] = s
		} else {
			shapes = append(shapes, s)
		}
	}
	if e.Frame != nil {
		l = *e.Frame
	}
	l.Shapes = shapes
	return l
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

func (s *Studio) repair(c *choice) error {
	return s.change(nil, "repair", "", func(d *document) (err error) {
		p := s.history.current().proof.Load()
		if c.Revision != s.revision || p == nil || p.result == nil || !within(c.Finding, p.result.Findings) || !within(c.Repair, p.result.Findings[c.Finding].Repaired) {
			return &level.Error{Cause: "that repair was for an earlier version of the level", Hint: "choose from the ones that are shown now"}
		}
		repaired := &p.result.Findings[c.Finding].Repaired[c.Repair]
		before := d.settings()
		d.setLevel(repaired.Level)
		for key, value := range settingsOf(map[string]any{"player": repaired.Player}) {
			if value != before[key] && err == nil {
				err = d.tune(s.ctx, key, value)
			}
		}
		return err
	})
}

func within[T any](index int, list []T) bool { return index >= 0 && index < len(list) }
