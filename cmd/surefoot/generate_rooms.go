package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// useRooms gives a config the rooms of --rooms, and reports what each can be used for.
func (g *generateCommand) useRooms(cmd *cobra.Command, cfg *levelgen.Config) error {
	switch {
	case g.rooms == "" && cmd.Flags().Changed("rooms"):
		return usage("--rooms is empty", "give the folder that holds your rooms")
	case g.rooms == "" && g.rules != "":
		return usage("--rules says how to read rooms, but there is no --rooms", "add --rooms DIR, or leave --rules out")
	case g.rooms == "":
		return nil
	}
	rooms, err := readRooms(g.rooms, g.rules)
	if err != nil {
		return err
	}
	if cfg.Rooms, err = levelgen.NewRooms(rooms); err != nil {
		return err
	}
	// A preset's size suits its own terrain, so the rooms go by level.rooms unless the user gives one.
	if !g.stack.Sets("level.length") {
		cfg.Level.Length = 0
	}
	if !g.stack.Sets("level.height") {
		cfg.Level.Height = 0
	}
	if folder, err := filepath.Abs(g.rooms); err == nil && g.preset == "" && !g.stack.Sets("level.name") && !g.stack.Sets("preset") {
		cfg.Level.Name = stem(folder)
	}
	if err := cfg.Validate(); err != nil {
		return g.stack.Place(err)
	}
	if cfg.Pieces != (levelgen.Pieces{KeyGates: cfg.Pieces.KeyGates}) || cfg.Limits.Pursuer > 0 || cfg.Limits.Fatigue > 0 {
		fmt.Fprintln(os.Stderr, "warning: pieces other than key_gates, a pursuer and fatigue do not apply to a level of your own rooms")
	}
	return g.reportRooms(cmd.Context(), jobs(cmd), cfg)
}

func (g *generateCommand) reportRooms(ctx context.Context, jobs int, cfg *levelgen.Config) (err error) {
	var out io.Writer = &stdout
	if g.json {
		out = os.Stderr
	}
	type proved struct {
		levelgen.RoomReport
		err error
	}
	prove := func(index uint64) proved {
		report, err := levelgen.ProveRoom(ctx, *cfg, int(index)) //nolint:gosec // it counts the rooms
		return proved{report, err}
	}
	var rules []string
	bar := newProgress(int64(cfg.Rooms.Len()), "proving rooms")
	batch.Run(ctx, jobs, seedsFrom(0, uint64(cfg.Rooms.Len())-1), prove, func(p proved) bool {
		_ = bar.Clear()
		if err = p.err; err == nil {
			describeRoom(out, &p.RoomReport)
			rules = append(rules, p.Rules...)
		}
		_ = bar.Add(1)
		return err == nil
	})
	_ = bar.Clear()
	describeRules(out, rules)
	return err
}

// describeRules lists once the lines that would settle the doubts of all the rooms.
func describeRules(w io.Writer, rules []string) {
	var lines []string
	for line := range strings.FieldsFuncSeq(strings.Join(rules, "\n"), func(r rune) bool { return r == '\n' }) {
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) > 0 {
		fmt.Fprintln(w, "Some passages hang on things that are not modelled. Correct these lines to say what they are in your game, and give them with --rules:")
	}
	for _, line := range lines {
		fmt.Fprintf(w, "  %s\n", printable(line))
	}
}

// place says where a refusal's fault is: in the file that sets its key, or else in the rooms.
func (g *generateCommand) place(err error) error {
	if fault, ok := errors.AsType[*level.Error](err); ok && fault.File == "" && !g.stack.Sets(fault.Key) {
		fault.File = g.rooms
	}
	return g.stack.Place(err)
}

// readRooms reads every room in a folder, or in one file.
func readRooms(path, rules string) ([]levelgen.Room, error) {
	const hint = `draw rooms in it as text, or in Tiled, LDtk or Godot; "surefoot init --rooms DIR" writes some to start from`
	if _, err := os.Stat(path); err != nil {
		return nil, cannotOpen(path, err)
	}
	opener, err := levelfile.NewOpener(levelfile.Options{Rules: rules})
	if err != nil {
		return nil, err
	}
	var passedOver []string
	inputs := findInputs([]string{path}, func(file string) bool {
		isRoom, _ := opener.LooksLikeLevel(file)
		if isRoom = isRoom && !levelfile.IsOwn(file); !isRoom {
			passedOver = append(passedOver, filepath.Base(file))
		}
		return isRoom
	})
	if len(passedOver) > 0 {
		const named = 4
		fmt.Fprintf(os.Stderr, "%s: passed over %s, since only rooms are read: %s\n", printable(path), counted(len(passedOver), "file"), printable(someOf(passedOver, named)))
	}
	// Worlds come first, so that their maps are not read twice.
	isWorld := func(in input) bool { return strings.EqualFold(filepath.Ext(in.path), ".world") }
	inputs = slices.Concat(slices.DeleteFunc(slices.Clone(inputs), func(in input) bool { return !isWorld(in) }), slices.DeleteFunc(inputs, isWorld))
	var all levelfile.Drawings
	for _, in := range inputs {
		if in.err != nil && in.path != path {
			all.Faults = append(all.Faults, in.err)
		}
		if in.err != nil || slices.Contains(all.Files, filepath.Clean(in.path)) {
			continue
		}
		found := opener.ReadRooms(in.path)
		all.Rooms, all.Faults = append(all.Rooms, found.Rooms...), append(all.Faults, found.Faults...)
		for _, file := range found.Files {
			if isWorld(in) && len(found.Rooms) > 0 {
				all.Files = append(all.Files, filepath.Clean(file))
			}
		}
	}
	if len(all.Rooms) == 0 {
		return nil, cmp.Or(append(all.Faults, &level.Error{File: path, Cause: "has no rooms in it", Hint: hint})...)
	}
	for _, fault := range all.Faults {
		printError(fmt.Errorf("warning: a room is left out: %w", fault))
	}
	return all.Rooms, nil
}

// someOf lists the first few of some names.
func someOf(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most:most], "...")
	}
	return strings.Join(names, ", ")
}

// describeRoom gives a room a line, and one more for each note and for each cause that passages fail by.
func describeRoom(w io.Writer, r *levelgen.RoomReport) {
	var causes []string
	failing := map[string][]string{}
	proven := 0
	for _, p := range r.Passages {
		if p.Verdict == levelgen.PassageProven {
			proven++
			continue
		}
		cause := string(p.Verdict) + ": " + p.Why
		if failing[cause] == nil {
			causes = append(causes, cause)
		}
		failing[cause] = append(failing[cause], p.From+" to "+p.To)
	}
	summary := fmt.Sprintf("%d of %s %s", proven, counted(len(r.Passages), "passage"), coloured(string(levelgen.PassageProven), exitOK))
	if r.Fault != "" {
		summary = coloured("not used", exitUndecided) + ": " + printable(r.Fault)
	}
	if len(r.Doors) > 0 {
		summary += "; doors: " + strings.Join(r.Doors, ", ")
	}
	fmt.Fprintf(w, "%s: %s\n", printable(r.Name), summary)
	for _, cause := range causes {
		fmt.Fprintf(w, "  %s: %s\n", strings.Join(failing[cause], ", "), printable(cause))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(w, "  note: %s\n", printable(note))
	}
}
