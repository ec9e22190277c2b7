package physics

import "slices"

// Variant returns the first world of a level with the same ground and shapes, and with its rules
// and zones as change leaves them. Unlike a changed copy, it keeps the change at every stage.
func (w *World) Variant(change func(*World)) *World {
	first := *w.At(0)
	first.Hazards = slices.Clone(first.Hazards)
	first.Targets = slices.Clone(first.Targets)
	first.Items = slices.Clone(first.Items)
	first.Roamers = slices.Clone(first.Roamers)
	change(&first)
	first.Hazards.index()
	first.Targets.index()
	first.Items.index()
	first.HasActing = slices.ContainsFunc(first.Items, func(z Zone) bool { return z.Acts() })
	first.stages = &stages{fixed: w.stages.fixed, doors: w.stages.doors, keys: w.stages.keys}
	first.stages.first = first
	return &first
}
