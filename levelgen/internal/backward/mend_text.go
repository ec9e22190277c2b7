package backward

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Mend is a change to one table of a plan.
type Mend struct {
	// Conflict is the index of the conflict that led to it.
	Conflict int    `json:"conflict"`
	Message  string `json:"message"`
	// Table is "goal", "level", or "thing[N]" counting from 0. It is empty for a thing that is added.
	Table string `json:"table"`
	// Lines is TOML: keys to set in the table, or a whole table to add. It is empty if the table is to be removed.
	Lines string `json:"lines"`
}

// write puts the pieces back into a plan, and lists how that differs from the old one.
func (m *mender) write() (Plan, []Mend) {
	old := m.old
	plan := Plan{Config: m.config}
	var mends []Mend
	kept := map[*Thing]bool{}
	for _, p := range m.pieces {
		_, touched := m.blame[p.Thing]
		kept[p.Thing] = true
		switch {
		case touched && p.leaving && p.x != m.units(p.X)+m.units(p.Width):
			p.Width = physics.Pixels(p.x - m.units(p.X))
		case touched && !p.leaving && p.x != m.units(p.X) && (p.X != 0 || p != m.goal()):
			p.X = physics.Pixels(p.x)
		}
	}
	named := old.named()
	for i := range m.things {
		t := &m.things[i]
		table := "goal"
		was := old.Goal
		if i < len(old.Things) {
			table = tableOf(i)
			was = old.Things[i]
		}
		if !kept[t] {
			mends = append(mends, Mend{m.blame[t], fmt.Sprintf("remove %q, which has no proof there", t.Name), table, ""})
			continue
		}
		now := *t
		// What the plan left to a default stays so.
		now.Name = was.Name
		if t.Kind == named[i].Kind {
			now.Kind = was.Kind
		}
		lines := linesOf(&was, &now)
		if lines != "" {
			mends = append(mends, Mend{m.blame[t], describe(&named[i], t), table, lines})
		}
		if i < len(old.Things) {
			plan.Things = append(plan.Things, now)
		} else {
			plan.Goal = now
		}
	}
	slices.SortStableFunc(m.added, func(a, b *Thing) int { return cmp.Compare(m.blame[a], m.blame[b]) })
	for _, t := range m.added {
		if kept[t] {
			message := fmt.Sprintf("add a %s at x %g", t.Kind, t.X)
			if t.Kind != kindKey {
				message += " that gives " + describeEffect(t.Effect)
			}
			plan.Things = append(plan.Things, *t)
			mends = append(mends, Mend{m.blame[t], message, "", "[[thing]]\n" + linesOf(&Thing{}, t)})
		}
	}
	height := plan.Level.Height
	if height != old.Level.Height {
		cause := m.firstConflict(Cramped, Gap)
		mends = append(mends, Mend{cause, fmt.Sprintf("raise level.height from %g to %g", old.Level.Height, height), "level", tomlfile.Line("height", height)})
	}
	slices.SortStableFunc(mends, func(a, b Mend) int { return cmp.Compare(a.Conflict, b.Conflict) })
	return plan, mends
}

// linesOf returns the TOML that turns one thing into another.
func linesOf(was, now *Thing) (lines string) {
	for i, s := range now.settings() {
		if s != was.settings()[i] {
			lines += tomlfile.Line(s.key, s.value)
		}
	}
	return lines
}

// describe says in words how a thing has changed.
func describe(was, now *Thing) string {
	var parts []string
	switch {
	case was.X == 0 && now.X != 0:
		parts = append(parts, fmt.Sprintf("put it at x %g", now.X))
	case now.X < was.X:
		parts = append(parts, fmt.Sprintf("move it %.10g px left", was.X-now.X))
	case now.X > was.X:
		parts = append(parts, fmt.Sprintf("move it %.10g px right", now.X-was.X))
	}
	size := func(was, now float64, word string) {
		if now == 0 && was != 0 {
			parts = append(parts, "leave it as "+word+" as suits the player")
		} else if now != was {
			parts = append(parts, fmt.Sprintf("make it %g px %s", now, word))
		}
	}
	if now.Kind != was.Kind {
		parts = append(parts, "make it a "+string(now.Kind))
	} else {
		size(was.Width, now.Width, "wide")
		size(was.Height, now.Height, "high")
	}
	if now.Effect != was.Effect {
		parts = append(parts, "let it give "+describeEffect(now.Effect))
	}
	return strings.Replace(strings.Join(parts, " and "), " it ", fmt.Sprintf(" %q ", now.Name), 1)
}

func describeEffect(e level.Effect) string {
	var parts []string
	if e.JumpSpeed != 0 {
		parts = append(parts, fmt.Sprintf("jump_speed %+g", e.JumpSpeed))
	}
	if e.RunSpeed != 0 {
		parts = append(parts, fmt.Sprintf("run_speed %+g", e.RunSpeed))
	}
	if e.AirJumps != 0 {
		parts = append(parts, fmt.Sprintf("air_jumps %+d", e.AirJumps))
	}
	if e.GravityScale != 0 {
		parts = append(parts, fmt.Sprintf("gravity_scale %g", e.GravityScale))
	}
	return strings.Join(parts, ", ")
}

// Apply returns the text of the blueprint's plan with its mends written in, and all else as it was.
// The name is for errors, which are [*level.Error].
func (b *Blueprint) Apply(text []byte, name string) ([]byte, error) {
	if b.Mended == nil {
		return text, nil
	}
	edits := make([]tomlfile.Edit, len(b.Mends))
	raised := false
	for i, m := range b.Mends {
		edits[i] = tomlfile.Edit{Table: m.Table, Lines: m.Lines}
		raised = raised || m.Table == "level"
	}
	edited, err := tomlfile.Apply(text, name, edits)
	if err != nil {
		return nil, err
	}
	plan, err := ReadPlan(bytes.NewReader(edited), name)
	if err != nil || plan.Goal != b.Mended.Goal || !slices.Equal(plan.Things, b.Mended.Things) || raised && plan.Level.Height != b.Mended.Level.Height {
		return nil, &level.Error{File: name, Cause: "is laid out in a way that the mends cannot be written into", Hint: "give each table a heading, such as [[thing]], and each key a line; or make the changes by hand"}
	}
	return edited, nil
}
