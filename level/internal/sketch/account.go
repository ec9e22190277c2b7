package sketch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// account groups the things that were taken for the same thing for the same reason.
func (s *Sketch) account() []rules.Guess {
	var groups []*group
	bySelector := map[selector][]*group{}
	for _, t := range s.tags {
		c := t.accounted()
		siblings := bySelector[c.selector()]
		i := slices.IndexFunc(siblings, func(g *group) bool { return g.Meaning == c.Meaning && g.Bare == c.Bare })
		if i >= 0 {
			siblings[i].add(t)
			continue
		}
		g := &group{Choice: c, partial: !c.fromRules && strings.Contains(c.Key, "*")}
		g.add(t)
		bySelector[c.selector()] = append(siblings, g)
		groups = append(groups, g)
	}
	for _, t := range s.tags {
		for _, selector := range t.selectors() {
			for _, g := range bySelector[selector] {
				if !g.partial && t.realisable(t.under(g.Choice)).Meaning != t.chosen.Meaning {
					g.partial = true
				}
			}
		}
	}
	guesses := make([]rules.Guess, len(groups))
	for i, g := range groups {
		guesses[i] = g.guess()
	}
	return guesses
}

// accounted returns the choice as the account lists it. One of Surefoot's own classes gets one line, whatever the looks and switches.
func (t *Tag) accounted() Choice {
	c := t.chosen
	if c.Exact && (c.Kind != "" || t.Guess.Kind == "") {
		c.Label = ""
		c.Flags &^= meaning.Ceiling | meaning.Harmful | meaning.Required
	}
	return c
}

// A group is one line of the account.
type group struct {
	Choice
	cells, objects int
	// partial says that the line, as a rule, would change what some other thing means.
	partial  bool
	doubtful bool
}

func (g *group) add(t *Tag) {
	if t.doubtful && !t.chosen.fromRules {
		g.doubtful = true
	}
	if t.Form == Cell {
		g.cells += t.count
	} else {
		g.objects += t.count
	}
}

func (g *group) guess() rules.Guess {
	what := strings.Join(slices.Concat(counted(g.cells, "tile"), counted(g.objects, "object")), " and ")
	if g.Bare {
		what += " with no collision shape"
	}
	return rules.Guess{
		Table:     g.Table,
		Key:       g.Key,
		Meaning:   g.String(),
		What:      what,
		FromRules: g.fromRules,
		Partial:   g.partial,
		Doubtful:  g.doubtful,
	}
}

func counted(n int, noun string) []string {
	switch n {
	case 0:
		return nil
	case 1:
		return []string{"1 " + noun}
	}
	return []string{fmt.Sprintf("%d %ss", n, noun)}
}
