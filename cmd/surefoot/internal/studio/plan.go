package studio

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// A design is a plan, and what came of working back from its goal.
type design struct {
	Goal      levelgen.Thing      `json:"goal"`
	Things    []levelgen.Thing    `json:"things"`
	Blueprint *levelgen.Blueprint `json:"blueprint"`
}

// A planning is one change to a plan.
type planning struct {
	// Begin turns a config into a plan that has only a goal, and Mend writes in the blueprint's mends.
	Begin bool `json:"begin"`
	Mend  bool `json:"mend"`
	// Otherwise Set holds keys for the Table, which is "goal", "thing[N]", or empty for a new thing. With no keys the table is removed.
	Table   string         `json:"table"`
	Set     map[string]any `json:"set"`
	Label   string         `json:"label"`
	Gesture string         `json:"gesture"`
}

func (r recipe) isPlan() bool { return levelgen.IsPlan([]byte(r.text)) }

// plan reads a config as a plan with nothing in it.
func (r recipe) plan() (levelgen.Plan, error) {
	if !r.isPlan() {
		cfg, err := levelgen.ReadConfig(strings.NewReader(r.text), r.name)
		return levelgen.Plan{Config: cfg}, err
	}
	return levelgen.ReadPlan(strings.NewReader(r.text), r.name)
}

func (r recipe) design(ctx context.Context) (*design, error) {
	plan, err := r.plan()
	if err != nil {
		return nil, err
	}
	blueprint, err := levelgen.Design(ctx, plan, r.seed)
	return &design{plan.Goal, plan.Things, blueprint}, err
}

// planned returns the design, if the level is still the one that it gives.
func (d *draft) planned() *design {
	if d.kept {
		return nil
	}
	return d.design
}

func (s *Studio) replan(p *planning, chosen string) error {
	return s.mayRegenerate(p.Label, p.Gesture, chosen, func(d *document) error {
		if d.recipe == nil || p.Begin == (d.design != nil) {
			return &level.Error{Cause: "there is no plan to change", Hint: "open one, or begin one from a config"}
		}
		text, err := p.applyTo(d)
		if err != nil {
			return err
		}
		r := *d.recipe
		r.text = string(text)
		// A plan does not replace the config that it was begun from.
		if p.Begin {
			d.configHome = &configHome{}
		}
		return d.generate(s.ctx, r)
	})
}

func (p *planning) applyTo(d *document) ([]byte, error) {
	r := *d.recipe
	switch {
	case p.Mend:
		return d.design.Blueprint.Apply([]byte(r.text), r.name)
	case p.Begin:
		p.Table = "goal"
		p.Set = map[string]any{"kind": "flag", "x": math.Floor(0.95 * d.file.Level.Width)}
	}
	edit := tomlfile.Edit{Table: p.Table}
	if p.Table == "" {
		edit.Lines = "[[thing]]\n"
	} else if p.Table != "goal" && !d.design.has(p.Table) {
		return nil, &level.Error{Cause: fmt.Sprintf("the plan has no %s", p.Table)}
	}
	for _, key := range [...]string{"kind", "name", "x", "width", "height", "boosts"} {
		if value, given := p.Set[key]; given {
			edit.Lines += tomlfile.Line(key, value)
		}
	}
	return tomlfile.Apply([]byte(r.text), r.name, []tomlfile.Edit{edit})
}

func (d *design) has(table string) bool {
	var index int
	_, err := fmt.Sscanf(table, "thing[%d]", &index)
	return err == nil && within(index, d.Things)
}
