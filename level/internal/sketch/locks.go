package sketch

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// lock returns the property that says which key a door needs.
func (t *Tag) lock() (Property, bool) {
	for _, p := range t.Properties {
		refersToKey := p.Refers && slices.Contains(split(p.Name), "key")
		namesLock := refersToKey || slices.Contains(lockNames, Squash(p.Name))
		isSet := p.Refers || (!p.isOff() && p.Value != "")
		if namesLock && isSet {
			return p, true
		}
	}
	return Property{}, false
}

var lockNames = strings.Fields("key keyid keyname requiredkey needs needskey requires requireskey lockedwith lockedby openedby unlockedby")

// isLocked reports whether the thing is a door that a key opens, and not one that leads somewhere.
func (t *Tag) isLocked() bool {
	lock, found := t.lock()
	if !found || lock.isOff() || t.saysUnlocked() {
		return false
	}
	_, leadsSomewhere := find(t.Properties, "destination", "target", "teleport")
	if leadsSomewhere || t.Intangible || t.Moves {
		return false
	}
	isItselfAKey := t.hasWord("key") && !lock.Refers
	return t.hasWord("door", "gate") && !isItselfAKey
}

// keyNames returns all that a door may call the thing.
func (t *Tag) keyNames() []string {
	names := slices.Concat(t.Names, t.Classes)
	for _, id := range t.IDs {
		names = append(names, reference(id))
	}
	for _, p := range t.Properties {
		if !p.Refers && slices.Contains([]string{"key", "keyid", "keyname", "id", "type", "kind", "color", "colour"}, Squash(p.Name)) {
			names = append(names, p.Value)
		}
	}
	return names
}

// reference keeps ids apart from names.
func reference(id string) string { return "\x00" + id }

// addLock records a door, or a thing that a door may need.
func (d *draft) addLock(p piece, shape int) {
	lock, named := p.tag.lock()
	switch {
	case p.Kind == level.Item && p.tag.Moves: // there is no telling where it can be taken
	case p.Kind == level.Item || p.Kind == level.Target:
		d.locks.Key(shape, append(p.tag.keyNames(), p.Meaning.Key)...)
	case p.Kind != level.Door:
	case !named || p.Meaning.Key != "":
		d.locks.Door(shape, p.Needs())
	case !lock.Refers:
		d.locks.Door(shape, lock.Value)
	case !lock.isOff() || !p.Exact: // one of our own doors that refers to nothing is shut for good
		d.locks.Door(shape, reference(lock.Value))
	}
}
