package drawn

import (
	"context"
	"fmt"
	"slices"
)

// A Report says what a room can be used for.
type Report struct {
	Name string
	// Doors names each, such as "left (rows 9 to 11)".
	Doors []string
	// Fault says why the room is not used at all, or is empty.
	Fault    string
	Notes    []string
	Passages []Trial
	// Rules are the lines of a rules file that would settle the doubts for which passages are not proven.
	Rules []string
}

// A Trial is one passage of a report.
type Trial struct {
	// From and To name its ends. A door is named by its side, with a number if that side has another.
	From, To string
	Verdict  Verdict
	// Why is empty if it is proven. It names places as the room's editor does.
	Why string
}

// Ways lists those that a room may be used for, with no other door open.
func (r *Room) Ways(ctx context.Context) (ways []Way, err error) {
	if r.Fault != "" {
		return nil, nil
	}
	spots, err := r.Spots(ctx)
	for from := Inside; from < len(r.Doors); from++ {
		for to := Inside; to < len(r.Doors); to++ {
			if way := Between(from, to); way.Open != 0 && spots.has(way) {
				ways = append(ways, way)
			}
		}
	}
	return ways, err
}

// Report proves all the room's ways. The only error is the context's.
func (r *Room) Report(ctx context.Context) (Report, error) {
	report := Report{Name: r.Name, Fault: r.Fault, Notes: r.Notes}
	for i := range r.Doors {
		report.Doors = append(report.Doors, fmt.Sprintf("%s (%s)", r.nameOf(i), r.span(&r.Doors[i])))
	}
	ways, err := r.Ways(ctx)
	if err != nil {
		return report, err
	}
	isOfUse := false
	for _, way := range ways {
		p, err := r.Passage(ctx, way)
		if err != nil {
			return report, err
		}
		isOfUse = isOfUse || p.Verdict == Proven
		report.Rules = append(report.Rules, p.Rules...)
		from, to := r.ends(way)
		report.Passages = append(report.Passages, Trial{From: from, To: to, Verdict: p.Verdict, Why: p.Why})
	}
	slices.Sort(report.Rules)
	report.Rules = slices.Compact(report.Rules)
	switch {
	case r.Fault != "" || isOfUse:
	case len(ways) == 0:
		report.Fault = "it has one door, and no free place on a floor for a key, a start or a goal"
	default:
		report.Fault = "none of its passages is proven"
	}
	return report, nil
}

func (r *Room) ends(way Way) (from, to string) {
	switch {
	case way.From == Inside:
		return "start", r.nameOf(way.To)
	case way.To == Inside:
		return r.nameOf(way.From), "goal"
	case way.From == way.To:
		return r.nameOf(way.From), "a prize and back"
	}
	return r.nameOf(way.From), r.nameOf(way.To)
}

func (r *Room) nameOf(door int) string {
	side := r.Doors[door].Side
	first := slices.IndexFunc(r.Doors, func(d Door) bool { return d.Side == side })
	if first+1 < len(r.Doors) && r.Doors[first+1].Side == side {
		return fmt.Sprintf("%s %d", side, door-first+1)
	}
	return side.String()
}
