package studio

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/merge"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// withChanges makes in a recipe the changes that lead from base to ours. Where it differs
// from base too, it stays as it is, and the clashes name that.
func (r recipe) withChanges(base, ours recipe) (_ recipe, clashes []string, err error) {
	basePlan, err := base.plan()
	if err != nil {
		return r, nil, err
	}
	ourPlan, err := ours.plan()
	if err != nil {
		return r, nil, err
	}
	theirPlan, err := r.plan()
	if err != nil {
		return r, nil, err
	}
	before := configSettings(basePlan.Config)
	mine := configSettings(ourPlan.Config)
	wanted := configSettings(theirPlan.Config)
	for key := range mine {
		value := wanted[key]
		if merge.Value(before[key], mine[key], &value) {
			clashes = append(clashes, key)
		}
		wanted[key] = value
	}
	// Presets come first, so that what they give need not be written out.
	if r, err = r.withWanted(wanted, "preset", "player.preset"); err != nil {
		return r, nil, err
	}
	if r, err = r.withWanted(wanted, slices.Collect(maps.Keys(wanted))...); err != nil {
		return r, nil, err
	}
	edits, clashing := planChanges(&basePlan, &ourPlan, &theirPlan)
	if len(edits) > 0 {
		var text []byte
		text, err = tomlfile.Apply([]byte(r.text), r.name, edits)
		r.text = string(text)
	}
	return r, append(clashes, clashing...), err
}

// withWanted sets those of the keys whose values are not yet the wanted ones.
func (r recipe) withWanted(wanted map[string]any, keys ...string) (recipe, error) {
	cfg, err := r.config()
	if err != nil {
		return r, err
	}
	now := configSettings(cfg)
	changes := map[string]any{}
	for _, key := range keys {
		if wanted[key] != nil && !reflect.DeepEqual(now[key], wanted[key]) {
			changes[key] = wanted[key]
		}
	}
	return r.withAll(changes)
}

// planChanges returns the edits that give theirs our changes to the goal and the things.
func planChanges(base, ours, theirs *levelgen.Plan) (edits []tomlfile.Edit, clashes []string) {
	goal := theirs.Goal
	if len(merge.Fields(&base.Goal, &ours.Goal, &goal)) > 0 {
		clashes = append(clashes, "the goal")
	}
	if goal != theirs.Goal {
		edits = append(edits, tomlfile.Edit{Table: "goal", Lines: linesOf(goal)})
	}
	// A thing that was changed is one that is removed and one that is added.
	added := slices.Clone(ours.Things)
	left := slices.Clone(theirs.Things)
	var moves []tomlfile.Edit
	for _, thing := range base.Things {
		if i := slices.Index(added, thing); i >= 0 {
			added = slices.Delete(added, i, i+1)
			continue
		}
		i := slices.Index(left, thing)
		if i < 0 {
			return edits, append(clashes, "the plan's things")
		}
		left[i] = levelgen.Thing{}
		moves = append(moves, tomlfile.Edit{Table: fmt.Sprintf("thing[%d]", i)})
	}
	for _, thing := range added {
		moves = append(moves, tomlfile.Edit{Lines: "[[thing]]\n" + linesOf(thing)})
	}
	return append(edits, moves...), clashes
}

func linesOf(thing levelgen.Thing) (lines string) {
	values := settingsOf(thing)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		lines += tomlfile.Line(key, values[key])
	}
	return lines
}
