package main

import (
	"fmt"
	"strings"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/analyze"
)

// describeVariety puts a report of analyze in words.
func describeVariety(r *analyze.Report) string {
	var text strings.Builder
	say := func(format string, args ...any) { text.WriteString(printable(fmt.Sprintf(format, args...)) + "\n") }
	say("%-24s %7s %7s %7s %7s %7s", counted(r.Levels, "level"), "least", "5%", "median", "95%", "most")
	row := func(name string, decimals int, s *analyze.Spread) {
		if s.Count > 0 {
			line := fmt.Sprintf("  %-22s", name)
			for _, value := range []float64{s.Least, s.Low, s.Median, s.High, s.Most} {
				line += fmt.Sprintf(" %7.*f", decimals, value)
			}
			say("%s", line)
		}
	}
	row("several floors", 2, &r.SeveralFloors)
	row("rise and fall", 2, &r.RiseAndFall)
	row("leftward", 2, &r.Leftward)
	row("full jumps at a run", 2, &r.FullJumps)
	row("linearity", 2, &r.Linearity)
	row("leniency", 2, &r.Leniency)
	row("challenges a second", 2, &r.Density)
	row("timing window, ms", 0, &r.Windows)
	row("distance between two", 2, &r.Distance)
	say("commonest challenges: %s", commonest(r.Challenges))
	say("commonest patterns: %s", commonest(r.Patterns))
	say("levels that repeat another's sequence of challenges: %d", r.Repeats)
	const mostTwins = 3
	for i, twin := range r.Twins {
		if i == mostTwins {
			break
		}
		say("  %s repeats %s", twin.Level, twin.SameAs)
	}
	if s := r.Sweep; s != nil {
		say("rank correlation of difficulty with tightness: %.3f, over %s", s.Correlation, counted(s.Levels, "level"))
		if s.LeftOut > 0 {
			say("  and %d more that could not be built at their difficulty, or had no window", s.LeftOut)
		}
	}
	return text.String()
}

func commonest(shares []analyze.Share) string {
	if len(shares) == 0 {
		return "none"
	}
	var parts []string
	const mostShares = 5
	for i, s := range shares {
		if i == mostShares {
			break
		}
		parts = append(parts, fmt.Sprintf("%s %.1f%%", s.Name, 100*s.Share))
	}
	return fmt.Sprintf("%s (%d in all)", strings.Join(parts, ", "), len(shares))
}
