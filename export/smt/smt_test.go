package smt_test

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/export/smt"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var presets = append([]string{"hills", "caves", "ruins", "sky", "quest", "clockwork", "arena"}, exporttest.TilePresets...)

func withCamera(cfg *levelgen.Config) { cfg.Camera = cert.Camera{ViewWidth: 640, ViewHeight: 360} }

func smallPack(cfg *levelgen.Config) { cfg.Endless.Grades, cfg.Endless.Variants = 2, 1 }

// prove has z3 prove a sample of a file's scripts. In the long run it proves them all, and shows that their assumptions can hold.
func prove(t *testing.T, f *cert.File) {
	t.Helper()
	all := scripts(t, f, "")
	if !testenv.Full {
		expect(t, "unsat", sample(all))
		return
	}
	expect(t, "unsat", all)
	expect(t, "sat", granted(t, all))
}

// sample returns every fourth script of each kind, from the first. Scripts of one kind differ only in the numbers in their names.
func sample(all map[string][]byte) map[string][]byte {
	numbers := regexp.MustCompile(`\d+`)
	some, seen := map[string][]byte{}, map[string]int{}
	for _, path := range slices.Sorted(maps.Keys(all)) {
		kind := numbers.ReplaceAllString(path, "")
		if seen[kind]%4 == 0 {
			some[path] = all[path]
		}
		seen[kind]++
	}
	return some
}

func TestZ3ProvesEveryPreset(t *testing.T) {
	t.Parallel()
	for _, preset := range presets {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			for seed := range testworld.Rounds(int(testenv.Count(1, 3))) {
				f := generate(t, preset, uint64(seed+1), nil)
				prove(t, f)
				checkAccount(t, f)
			}
		})
	}
}

func TestEveryPlainJumpFromAWindowIsStated(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"hard", "caves", "sky", "quest", "clockwork", "arena"} {
		if omitted := checkAccount(t, exporttest.Stored(t, name)); omitted > 0 {
			t.Errorf("%s: %d are left out", name, omitted)
		}
	}
}

// checkAccount requires a script for each claim of headroom, and that each jump from a window has one or is listed. It counts those listed.
func checkAccount(t *testing.T, f *cert.File) (omitted int) {
	t.Helper()
	tree := export(t, f)
	has := func(format string, i int) bool { return tree[f.Level.Name+fmt.Sprintf(format, i)] != nil }
	list, stated := string(tree[f.Level.Name+"/not-covered.txt"]), 0
	for i, s := range f.Certificate.Segments {
		if s.Safety.Headroom != nil && !has("/headroom-%03d.smt2", i) {
			t.Errorf("%s: segment %d has no script for its headroom\n%s", f.Level.Name, i, list)
		}
		switch {
		case has("/jump-%03d.smt2", i) || has("/jump-%03d-case-00.smt2", i):
			stated++
		case s.Window == cert.Window{}:
		case strings.Contains(list, fmt.Sprintf("segment %d %q: a ", i, s.Name)):
			omitted++
		default:
			t.Errorf("%s: the jump of segment %d is neither stated nor listed\n%s", f.Level.Name, i, list)
		}
	}
	if stated == 0 {
		t.Errorf("%s: no jump is stated\n%s", f.Level.Name, list)
	}
	return omitted
}

func TestZ3ProvesAPack(t *testing.T) {
	t.Parallel()
	prove(t, generate(t, "caves", 1, func(cfg *levelgen.Config) {
		cfg.Endless.Grades = 6
		if !testenv.Full {
			smallPack(cfg)
		}
	}))
}

func TestAssumptionsCanHold(t *testing.T) {
	t.Parallel()
	for part, f := range map[string]*cert.File{
		"-00": exporttest.Stored(t, "caves"), "camera": exporttest.Stored(t, "hard"), "director": generate(t, "hills", 1, smallPack),
		"rally": exporttest.Stored(t, "arena"), "skirmish": exporttest.Stored(t, "arena"),
	} {
		expect(t, "sat", granted(t, scripts(t, f, part)))
	}
}

func TestWhatIsLeftOutIsListed(t *testing.T) {
	t.Parallel()
	f := exporttest.Stored(t, "clockwork")
	list, rides := string(export(t, f)["clockwork/not-covered.txt"]), 0
	for i, s := range f.Certificate.Segments {
		if s.Name == "ferry" || s.Name == "lift" {
			if rides++; !strings.Contains(list, fmt.Sprintf("segment %d %q: a ride", i, s.Name)) {
				t.Errorf("segment %d is not in\n%s", i, list)
			}
		}
	}
	if rides == 0 || !strings.Contains(list, "the time limit") {
		t.Errorf("%d rides, and the list is\n%s", rides, list)
	}
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	const name = "../é %d|\"\r\n(assert false)\u2028\n(exit)"
	f := exporttest.Stored(t, "caves")
	f.Level.Name = name
	for i := range f.Level.Shapes {
		f.Level.Shapes[i].ID += name
	}
	for i := range f.Certificate.Segments {
		s := &f.Certificate.Segments[i]
		s.Name = name
		for j := range s.Takes {
			s.Takes[j] += name
		}
	}
	all := scripts(t, f, "jump")
	for path, text := range all {
		if !fs.ValidPath(path) || strings.Count(path, "/") != 1 || strings.ContainsAny(path, "\r\n|\"") {
			t.Fatalf("the path %q is not safe", path)
		}
		for line := range strings.SplitSeq(string(text), "\n") {
			if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) || strings.Contains(line, "exit)") && line[0] != ';' {
				t.Fatalf("%s has the line %q", path, line)
			}
		}
	}
	expect(t, "sat", granted(t, all))
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	f := exporttest.Stored(t, "caves")
	bare := *f
	bare.Certificate = nil
	for cause, c := range map[string]struct {
		file     *cert.File
		existing fstest.MapFS
	}{
		"has no certificate":          {&bare, nil},
		"is left from another export": {f, fstest.MapFS{"caves/jump-999.smt2": {}}},
	} {
		_, err := smt.Export([]*cert.File{c.file}, c.existing)
		if fault, ok := errors.AsType[*level.Error](err); !ok || !strings.Contains(fault.Cause, cause) {
			t.Errorf("got %v, not %q", err, cause)
		}
	}
	if _, err := smt.Export([]*cert.File{f}, fstest.MapFS{"caves/headroom-000.smt2": {}, "caves/notes.txt": {}}); err != nil {
		t.Errorf("exporting again: %v", err)
	}
}

func TestNoCodeIsSharedWithTheChecker(t *testing.T) {
	t.Parallel()
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pkg.Imports {
		ours, ok := strings.CutPrefix(path, "github.com/surefoot-pcg/surefoot/")
		if ok && !slices.Contains([]string{"level", "certify/cert", "internal/output", "internal/physics/moves"}, ours) {
			t.Errorf("the package imports %s", ours)
		}
	}
}
