package sketch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// saysLocked reports whether a thing's names or properties say that it does not simply open.
func (t *Tag) saysLocked() bool {
	if t.saysUnlocked() {
		return false
	}
	_, hasLock := t.lock()
	return hasLock || t.hasWord("locked", "closed") || slices.ContainsFunc(t.Properties, Property.isCondition)
}

func (t *Tag) saysUnlocked() bool {
	return slices.ContainsFunc(t.Properties, func(p Property) bool { return Squash(p.Name) == "locked" && p.isOff() })
}

// isCondition reports whether a property of an exit says that something must be done before it opens.
func (p Property) isCondition() bool {
	if p.isOff() {
		return slices.Contains([]string{"open", "isopen", "opened", "unlocked", "active", "enabled"}, Squash(p.Name))
	}
	// A number of coins or stars is what it takes.
	_, err := strconv.Atoi(p.Value)
	if err == nil && Suggests(p.Name).Sense == Pickup {
		return true
	}
	return p.Value != "" && hasWord(p.Name,
		"lock", "locked", "closed", "require", "required", "requires", "requirement", "requirements",
		"need", "needs", "needed", "condition", "conditions", "min", "minimum", "cost")
}

// isOpenedByAnother reports whether some other thing, such as a lever, says that it opens an exit.
func (s *Sketch) isOpenedByAnother(exit *Tag) bool {
	names := slices.Concat(exit.Names, exit.Classes)
	opensExit := func(p Property) bool {
		namesExit := (p.Refers && slices.Contains(exit.IDs, p.Value)) || slices.Contains(names, p.Value)
		return namesExit && hasWord(p.Name, "open", "opens", "unlock", "unlocks", "activates", "enables", "triggers")
	}
	return slices.ContainsFunc(s.tags, func(t *Tag) bool { return t != exit && slices.ContainsFunc(t.Properties, opensExit) })
}

// keysOf returns the things that may open an exit: those that it names, or else all that are called keys.
func (s *Sketch) keysOf(exit *Tag) []*Tag {
	canBeTaken := func(t *Tag) bool {
		mayBePickup := t.chosen.Kind == level.Item || t.chosen.Kind == level.Target || t.chosen.Label == unrecognisedObject
		return mayBePickup && t.count > 0 && !t.Moves
	}
	candidates := slices.DeleteFunc(slices.Clone(s.tags), func(t *Tag) bool { return !canBeTaken(t) })
	if lock, hasLock := exit.lock(); hasLock {
		name := lock.Value
		if lock.Refers {
			name = reference(name)
		}
		named := slices.DeleteFunc(slices.Clone(candidates), func(t *Tag) bool {
			return !slices.ContainsFunc(t.keyNames(), func(own string) bool { return strings.EqualFold(own, name) })
		})
		if len(named) > 0 {
			return named
		}
	}
	keys := slices.DeleteFunc(candidates, func(t *Tag) bool { return !t.hasWord("key", "keys", "keycard") })
	if len(keys) == 0 {
		return nil
	}
	return keys
}

// lockedExit asks whether the exit needs a key. A key in a level with no door for it is most likely the exit's.
// A rule that makes something the goal does not say whether it is open, so only a rule for the key settles that.
func (s *Sketch) lockedExit(with *rules.Rules) []question {
	const mostExits = 32
	hasDoors := slices.ContainsFunc(s.tags, func(t *Tag) bool { return t.count > 0 && t.chosen.Kind == level.Door })
	var exits, keys []*Tag
	for _, t := range s.tags {
		if with.Goal != "" || len(exits) == mostExits {
			break
		}
		isExit := t.count > 0 && t.chosen.Has(meaning.Goal)
		fileStatesIt := t.chosen.isStated() && !t.chosen.fromRules
		mayOwnAnyKey := !hasDoors && !fileStatesIt
		if isExit && (mayOwnAnyKey || t.saysLocked()) {
			exits = append(exits, t)
			keys = append(keys, s.keysOf(t)...)
		}
	}
	keys = slices.DeleteFunc(keys, func(t *Tag) bool { return t.chosen.fromRules || t.chosen.Has(meaning.Required) })
	if len(keys) == 0 {
		return nil
	}
	needed := answer{
		Answer:   level.Answer{Says: "the exit needs its key", Rule: s.ruleFor(keys, "required item")},
		meanings: map[*Tag]meaning.Meaning{},
	}
	for _, key := range keys {
		m := key.chosen.Meaning
		if m.Kind == "" {
			m = meaning.Meaning{Kind: level.Item}
		}
		m.Flags |= meaning.Required
		needed.meanings[key] = m
	}
	open := answer{Answer: level.Answer{Says: "the exit is open from the start", Rule: s.ruleFor(keys, "item")}}
	return []question{{about: level.AboutThings, tags: slices.Concat(keys, exits), answers: []answer{needed, open}}}
}
