package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/asked"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/config"
)

// A question is the flags that say how to read a level, and for whom to certify it.
type question struct {
	settings
	levelfile.Options
	slack  int
	margin float64

	opener *levelfile.Opener
	// given holds the tolerances that the flags ask for, or else the player's file.
	given asked.Given
	// asksAnew is set if the flags replace something that a file's own certificate is about.
	asksAnew bool
}

func (q *question) addFlags(cmd *cobra.Command) {
	q.addPlayerFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&q.Rules, "rules", "", "what tiles and layers mean: a rules file, or plain, mario-ai, vglc-mario or vglc-kid-icarus")
	flags.StringVar(&q.Start, "start", "", "the start, as `X,Y` in pixels from the bottom left, or editor:X,Y or tile:COLUMN,ROW")
	flags.StringVar(&q.Goal, "goal", "", "the goal: right, top, items, or a place as for --start")
	flags.StringVar(&q.Room, "room", "", "one room of an LDtk project or a Tiled world")
	flags.IntVar(&q.slack, "slack", 0, "how many `TICKS` late each input may be (default: the player's or the level's own, or else the nearest to 67 ms)")
	flags.Float64Var(&q.margin, "margin", 0, "how many `PX` each take-off may be out by (default: the player's or the level's own, or else 1)")
}

// prepare reads the player and the rules.
func (q *question) prepare(cmd *cobra.Command) (err error) {
	if err := checkTolerances(q.slack, q.margin); err != nil {
		return err
	}
	q.given = asked.Given{}
	if q.player != "" {
		// The player's units are judged with the margin in view.
		if cmd.Flags().Changed("margin") {
			q.sets = append(q.sets, fmt.Sprint("proof.margin=", q.margin))
		}
		if err := q.loadPlayer(); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("slack") {
		q.given.Slack = &q.slack
	}
	if cmd.Flags().Changed("margin") {
		q.given.Margin = &q.margin
	}
	q.asksAnew = q.given != asked.Given{} || q.player != ""
	q.opener, err = levelfile.NewOpener(q.Options)
	return err
}

func (q *question) loadPlayer() error {
	cfg, err := q.load(nil)
	if err != nil {
		return err
	}
	q.Player = &cfg.Player
	q.PlayerStates = func(key string) bool { return q.stack.Sets("player." + key) }
	if q.stack.Sets("proof.slack") {
		q.given.Slack = cfg.Proof.Slack
	}
	if q.stack.Sets("proof.margin") {
		q.given.Margin = &cfg.Proof.Margin
	}
	return nil
}

// checkTolerances checks the values of --slack and --margin.
func checkTolerances(slack int, margin float64) error {
	if slack < 0 || slack > cert.MaxSlack {
		return usage(fmt.Sprintf("--slack %d is out of range", slack), fmt.Sprintf("use a number of ticks from 0 to %d", cert.MaxSlack))
	}
	if margin < 0 || margin > cert.MaxMargin {
		return usage(fmt.Sprintf("--margin %g is out of range", margin), fmt.Sprintf("use a number of pixels from 0 to %d", cert.MaxMargin))
	}
	return nil
}

// findLevels lists the named files, and the levels of any format in the named folders. A world of separate levels gives each.
func (q *question) findLevels(args []string) []input {
	var levels []input
	for _, in := range q.findFiles(args) {
		rooms := q.opener.LevelsIn(in.path)
		if rooms == nil {
			levels = append(levels, in)
		}
		for _, room := range rooms {
			in.room = room
			levels = append(levels, in)
		}
	}
	return levels
}

func (q *question) findFiles(args []string) []input {
	return findInputs(args, func(path string) bool {
		ok, reason := q.opener.LooksLikeLevel(path)
		if !ok && reason != "" {
			fmt.Fprintf(os.Stderr, "%s: passed over: %s\n", printable(path), reason)
		}
		return ok
	})
}

// open reads a level of any format, and pairs it with the player that the flags or the file give.
func (q *question) open(in input) (*cert.File, *levelfile.File, error) {
	opened, err := q.opener.InRoom(in.room).Open(in.path)
	if err != nil {
		return nil, opened, err
	}
	f := &cert.File{
		Format:      cert.Format,
		Player:      q.opener.PlayerOf(opened),
		Level:       opened.Level,
		Certificate: opened.Certificate,
		Chunks:      opened.Chunks,
	}
	return f, opened, nil
}

func (q *question) optionsFor(f *cert.File, opened *levelfile.File) certify.Options {
	o := certify.Options{Diagnose: true, WhosePlayer: q.whosePlayer(opened)}
	o.Slack, o.Margin = q.given.For(opened, &f.Player)
	if opened.Sheet != nil {
		o.Paddle = opened.Sheet.Paddle
	}
	return o
}

// whosePlayer says where the player's numbers came from.
func (q *question) whosePlayer(opened *levelfile.File) string {
	switch {
	case opened.Sheet != nil: // an encounter has numbers of its own
		return ""
	case slices.Contains(config.Names(config.Players), strings.ToLower(q.player)):
		return fmt.Sprintf("the built-in %q", strings.ToLower(q.player))
	case q.player != "":
		return "the one in " + filepath.Base(q.player)
	}
	return opened.WhosePlayer()
}

// parseChecks reads --checks. Whether the level can be won is always asked.
func parseChecks(names []string) (o certify.Options, err error) {
	for _, name := range names {
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "reach":
		case "softlock", "softlocks":
			o.Softlocks = true
		case "dead-end", "dead-ends":
			o.DeadEnds = true
		case "items":
			o.Items = true
		case "headroom":
			o.Headroom = true
		default:
			return o, usage(fmt.Sprintf("--checks %q is not known", name), "list some of reach, softlock, dead-end, items and headroom, with commas between")
		}
	}
	return o, nil
}
