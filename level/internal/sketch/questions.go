package sketch

import (
	"fmt"
	"maps"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// A question is a guess about some things that could go more than one way. The likeliest answer is first.
type question struct {
	about   level.Subject
	tags    []*Tag
	answers []answer
}

// An answer gives some things other meanings than were guessed.
type answer struct {
	level.Answer
	meanings map[*Tag]meaning.Meaning
}

// questions returns all that the names leave open, and no rule has settled.
func (s *Sketch) questions(with *rules.Rules) []question {
	list := slices.Concat(
		s.pictureOrGround(),
		s.groundBesideCollisions(),
		s.oneWayOrSolid(),
		s.hiddenLayers(),
		s.pickupOrWall(),
		s.sceneryOrGround(),
		s.lockedExit(with),
	)
	for _, q := range list {
		for _, t := range q.tags {
			t.doubtful = true
		}
	}
	return list
}

// guessed returns the tags in use that pass a test, and that neither a rule nor the file has given their meaning outright.
func (s *Sketch) guessed(passes func(*Tag) bool) []*Tag {
	var tags []*Tag
	for _, t := range s.tags {
		if t.count > 0 && !t.chosen.isStated() && passes(t) {
			tags = append(tags, t)
		}
	}
	return tags
}

// meaningOf returns the answer that gives some things one meaning.
func (s *Sketch) meaningOf(tags []*Tag, m meaning.Meaning, says string) answer {
	a := answer{Answer: level.Answer{Says: says, Rule: s.ruleFor(tags, m.String())}, meanings: map[*Tag]meaning.Meaning{}}
	for _, t := range tags {
		a.meanings[t] = m
	}
	return a
}

// and returns the answer that is both.
func (a answer) and(b answer) answer {
	both := answer{
		Answer:   level.Answer{Says: a.Says + " and " + b.Says, Rule: a.Rule + "\n" + b.Rule},
		meanings: map[*Tag]meaning.Meaning{},
	}
	maps.Copy(both.meanings, a.meanings)
	maps.Copy(both.meanings, b.meanings)
	return both
}

func isPlatform(t *Tag) bool { return t.chosen.platform && t.chosen.Kind == level.OneWay }

// lastResort returns the tiles that are ground only because no other layer of tiles could be, in a level that also has solid objects.
func (s *Sketch) lastResort() []*Tag {
	if !slices.ContainsFunc(s.Objects, func(o Object) bool { return isGround(o.Tag.chosen.Kind) && !o.Tag.chosen.InTheWay() }) {
		return nil
	}
	return s.guessed(func(t *Tag) bool { return t.mayBePicture && t.chosen.Kind == level.Solid })
}

// pictureOrGround asks whether the only layer of tiles is ground, or just a picture of the objects that are.
func (s *Sketch) pictureOrGround() []question {
	tiles := s.lastResort()
	if tiles == nil {
		return nil
	}
	name := fmt.Sprintf("layer %q", tiles[0].Layer.Path)
	ground := s.meaningOf(tiles, solid, name+" is ground")
	picture := s.meaningOf(tiles, ignored, name+" is only a picture")
	q := question{about: level.AboutThings, tags: tiles, answers: []answer{ground, picture}}
	if platforms := s.guessed(isPlatform); platforms != nil {
		passable := s.meaningOf(platforms, oneWay, "the platforms are one-way")
		blocking := s.meaningOf(platforms, solid, "the platforms are solid")
		q.tags = slices.Concat(tiles, platforms)
		q.answers = []answer{ground.and(passable), ground.and(blocking), picture.and(blocking)}
	}
	if s.objectsCover(tiles) {
		slices.Reverse(q.answers)
	}
	return []question{q}
}

// groundBesideCollisions asks whether layers that are named like ground are only the picture of a layer of collisions.
func (s *Sketch) groundBesideCollisions() []question {
	tiles := s.guessed(func(t *Tag) bool { return t.chosen.mayBeGround })
	if tiles == nil {
		return nil
	}
	name := fmt.Sprintf("layer %q", tiles[0].Layer.Path)
	answers := []answer{s.meaningOf(tiles, ignored, name+" is only a picture"), s.meaningOf(tiles, solid, name+" is ground too")}
	return []question{{about: level.AboutThings, tags: tiles, answers: answers}}
}

// oneWayOrSolid asks what is meant by "platform", which games use for both.
func (s *Sketch) oneWayOrSolid() []question {
	platforms := s.guessed(isPlatform)
	if platforms == nil || s.lastResort() != nil {
		return nil
	}
	answers := []answer{s.meaningOf(platforms, oneWay, "the platforms are one-way"), s.meaningOf(platforms, solid, "the platforms are solid")}
	return []question{{about: level.AboutThings, tags: platforms, answers: answers}}
}

// hiddenLayers asks of each hidden layer whether it is in the game. Designers hide both their collisions and their old drafts.
func (s *Sketch) hiddenLayers() []question {
	shown := map[Sense]bool{}
	for _, t := range s.tags {
		if t.count > 0 && !t.Layer.Hidden && isGround(t.chosen.Kind) {
			shown[t.Layer.Evidence().Sense] = true
		}
	}
	hidden := s.guessed(func(t *Tag) bool {
		return t.Layer.Hidden && !t.ruled && t.chosen.Kind != "" && t.chosen.Kind != level.Item
	})
	var list []question
	for _, tags := range byLayer(hidden) {
		layer := tags[0].Layer
		sense := layer.Evidence().Sense
		hiddenOnPurpose := (sense == Blocking || sense == Deadly) && isPlainName(layer.name()) && !shown[sense]
		if len(shown) == 0 || hiddenOnPurpose {
			continue
		}
		kind := tags[0].chosen.Kind
		if slices.ContainsFunc(tags, func(t *Tag) bool { return t.chosen.Kind == level.Solid }) {
			kind = level.Solid
		}
		name := fmt.Sprintf("the hidden layer %q", layer.Path)
		used := answer{Answer: level.Answer{Says: name + " is in the game", Rule: rules.Line("layer", layer.Path, string(kind))}}
		unused := s.meaningOf(tags, ignored, name+" is not in the game")
		unused.Rule = rules.Line("layer", layer.Path, ignored.String())
		list = append(list, question{about: level.AboutThings, tags: tags, answers: []answer{used, unused}})
	}
	return list
}

// pickupOrWall asks about tiles among the ground whose name, such as "crystal", may be what they are made of.
func (s *Sketch) pickupOrWall() []question {
	hasGround := map[*Layer]bool{}
	for _, t := range s.tags {
		if t.Form == Cell && t.chosen.Kind == level.Solid {
			hasGround[t.Layer] = true
		}
	}
	tags := s.guessed(func(t *Tag) bool {
		return t.Form == Cell && t.chosen.Kind == level.Item && hasGround[t.Layer] && !namesPickup(t.chosen.Key)
	})
	if tags == nil {
		return nil
	}
	name := fmt.Sprintf("the tiles %q", tags[0].chosen.Key)
	taken := answer{Answer: level.Answer{Says: name + " are items", Rule: s.ruleFor(tags, string(level.Item))}}
	return []question{{about: level.AboutThings, tags: tags, answers: []answer{taken, s.meaningOf(tags, solid, name+" are solid")}}}
}

// sceneryOrGround asks about the layers of tiles that have no telling name, and either one that an editor gave them or too many sorts of tile to be a layer of hazards.
func (s *Sketch) sceneryOrGround() []question {
	const variety = 6
	var varied []*Tag
	pictures := s.guessed(func(t *Tag) bool { return t.isUnrecognisedPicture() && t.chosen.InTheWay() })
	for _, tags := range byLayer(pictures) {
		if len(tags) >= variety || isPlainName(tags[0].Layer.name()) {
			varied = append(varied, tags...)
		}
	}
	if varied == nil {
		return nil
	}
	name := fmt.Sprintf("layer %q", varied[0].Layer.Path)
	if layers := len(byLayer(varied)); layers > 1 {
		name = fmt.Sprintf("%s, with %d more like it,", name, layers-1)
	}
	// Any of the tiles may yet be one-way or a ladder, so they may help even as scenery.
	scenery := s.meaningOf(varied, meaning.Meaning{
		Flags: meaning.MayHelp | meaning.Harmless,
		Label: unrecognisedTiles,
	}, name+" is scenery")
	scenery.Rule = s.ruleFor(varied, ignored.String())
	return []question{{
		about:   level.AboutThings,
		tags:    varied,
		answers: []answer{scenery, s.meaningOf(varied, solid, name+" is solid")},
	}}
}

// byLayer groups tags by the path of their layer, in the order of the file.
func byLayer(tags []*Tag) [][]*Tag {
	var groups [][]*Tag
	index := map[string]int{}
	for _, t := range tags {
		i, seen := index[t.Layer.Path]
		if !seen {
			i = len(groups)
			groups = append(groups, nil)
			index[t.Layer.Path] = i
		}
		groups[i] = append(groups[i], t)
	}
	return groups
}

func isGround(kind level.Kind) bool { return kind == level.Solid || kind == level.OneWay }
