package studio

import (
	"errors"
	"reflect"
)

// sameLevel reports whether two drafts would be saved as the same level.
func (d *draft) sameLevel(other *draft) bool {
	return other != nil && d.sameQuestion(other) && reflect.DeepEqual(&d.file.Level, &other.file.Level)
}

func (d *draft) sameQuestion(other *draft) bool {
	return d.slack == other.slack && d.margin == other.margin && reflect.DeepEqual(&d.file.Player, &other.file.Player)
}

// unsavedLevel reports whether the level is in no file, and could not be read or generated again. The caller holds the lock.
func (s *Studio) unsavedLevel(d *document) bool {
	switch {
	case d.sameLevel(d.levelHome.saved):
		return false
	case d.levelHome.isAt(s.options.Path):
		return true
	case d.recipe == nil && d.configHome.path != "" && reflect.DeepEqual(&d.file.Level, &d.base.file.Level):
		// Only the player differs from what was read, and that has a file of its own.
		text, err := d.playerConfig()
		return !d.sameQuestion(d.base) && (err != nil || text != d.configHome.text)
	}
	return !d.sameLevel(d.base)
}

// unsavedConfig likewise. The caller holds the lock.
func (d *draft) unsavedConfig() bool { return d.recipe != nil && d.recipe.text != d.configHome.text }

// Unsaved reports whether the level, the config or the player has changes that are in no file.
func (s *Studio) Unsaved() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	d := s.history.current()
	return s.unsavedLevel(d) || d.unsavedConfig()
}

// What a user may choose to do with unsaved edits that a change would drop.
const (
	saveEdits = "save"
	dropEdits = "drop"
)

var errEditsAtStake = errors.New("the change would drop edits that are not saved")

// mayRegenerate is [Studio.change] for a change that may put a generated level in place of this one.
// If that has unsaved edits, and the user has not chosen what becomes of them, the error is errEditsAtStake.
func (s *Studio) mayRegenerate(label, gesture, chosen string, apply func(*document) error) error {
	if chosen == saveEdits {
		if err := s.levelSaver(s.current(), "")(s.ctx); err != nil {
			return err
		}
	}
	return s.change(nil, label, gesture, func(next *document) error {
		if err := apply(next); err != nil {
			return err
		}
		if d := s.history.current(); d.edited && !next.edited && s.unsavedLevel(d) && chosen != dropEdits {
			return errEditsAtStake
		}
		return nil
	})
}
