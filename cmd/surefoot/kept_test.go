package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

// A writing is one way in which a command writes a file.
type writing struct {
	// args are run on the source "one", and with each "one" replaced by "two" for another source.
	args, file string
	// The rest say how it differs from the usual. An engine's edited files are spared if there
	// is nothing new for them, and what init writes is the user's, which it does not replace again.
	engines, users bool
	// variant says that the same code writes another file of this list. A short run tries only a stranger's file on it.
	variant bool
}

var writings = []writing{
	{args: "generate one.toml -o out/boss.json", file: "out/boss.json"},
	{args: "generate one.toml -o out/boss.json", file: "out/boss.png"},
	{args: "generate one.toml --picture svg -o out/", file: "out/hills-1.svg", variant: true},
	{args: "generate one.toml --seeds 1..6 -o out", file: "out/hills-6.json", variant: true},
	{args: "generate one.toml --endless --set endless.grades=1 --seeds 1..2 -o out", file: "out/hills-endless-2.json", variant: true},
	{args: "generate --rooms one-rooms --set level.name=cave -o out/boss.json", file: "out/boss.json", variant: true},
	{args: "design one-plan.toml -o out/castle.json", file: "out/castle.json"},
	{args: "design one-plan.toml -o out/castle.json", file: "out/castle.png", variant: true},
	{args: "certify one/a.txt -o out/", file: "out/a.json"},
	{args: "certify one -o out", file: "out/hills-1.json", variant: true},
	{args: "render one/a.txt -o out/a.png", file: "out/a.png"},
	{args: "render one-plan.toml -o out/a.svg", file: "out/a.svg", variant: true},
	{args: "analyze one.toml --seeds 1..2 -o out/", file: "out/analysis.png"},
	{args: "analyze one -o out/a.svg", file: "out/a.svg", variant: true},
	{args: "export godot one -o out", file: "out/surefoot/hills-1.surefoot"},
	{args: "export godot one -o out", file: "out/addons/surefoot/plugin.cfg", engines: true},
	{args: "export unity one -o out", file: "out/Assets/Surefoot/hills-1.surefoot", variant: true},
	{args: "export unity one -o out", file: "out/Packages/com.surefoot-pcg.surefoot/Runtime/SurefootBot.cs", engines: true, variant: true},
	{args: "export tiled one -o out", file: "out/hills-1.tmx"},
	{args: "export smt one -o out", file: "out/hills-1/headroom-000.smt2"},
	{args: "init out/a.toml", file: "out/a.toml", users: true},
	{args: "init --plan -o out/a.toml", file: "out/a.toml", users: true},
	{args: "init --encounter duel -o out/a.toml", file: "out/a.toml", users: true},
	{args: "init --rooms out", file: "out/cellar.txt", users: true},
	{args: "init one/a.txt -o out/a.toml", file: "out/a.toml", users: true},
}

// describe writes a source's config, plan and levels, which differ with the size.
func (w workspace) describe(source string, size int) {
	w.t.Helper()
	length := strconv.Itoa(1100 + 400*size)
	w.write(source+".toml", "[level]\nname = 'hills'\nlength = "+length+"\ndifficulty = 0."+strconv.Itoa(3*size)+"\n")
	w.write(source+"-plan.toml", "goal.x = "+length+"\n")
	w.write(source+"/a.txt", ".S"+strings.Repeat(".", size)+"G.\n####"+strings.Repeat("#", size)+"\n")
	w.write(source+"-rooms/a.txt", strings.Repeat("...\n", 3)+"###"+strings.Repeat("#", size)+"\n")
	w.run(exitOK, "generate "+source+".toml --picture none -o "+source+"/")
}

func (w workspace) removeLedgers() {
	for name := range w.files() {
		if filepath.Base(name) == output.LedgerName {
			if err := os.Remove(filepath.Join(w.dir, name)); err != nil {
				w.t.Fatal(err)
			}
		}
	}
}

func TestOnlyOurOwnUneditedFilesAreReplaced(t *testing.T) {
	t.Parallel()
	start := workspace{t, t.TempDir()}
	start.describe("one", 1)
	start.describe("two", 2)
	for name, try := range otherWritings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			try(start.cloneFor(t))
		})
	}
	for _, c := range writings {
		t.Run(c.args+" "+filepath.Base(c.file), func(t *testing.T) {
			t.Parallel()
			tryAStranger(start.cloneFor(t), c)
			if c.variant && !testenv.Full {
				return
			}
			written := start.cloneFor(t)
			written.write(c.file, "")
			written.replaces(c.args, c.file)
			if c.users {
				written.refuses(c.args, c.file, "already exists")
				written.write(c.file, written.files()[c.file]+"# mine\n")
				written.refuses(c.args, c.file, "already exists")
				return
			}
			if !c.engines {
				written.refuses(strings.ReplaceAll(c.args, "one", "two"), "out/", "was made from one")
			}
			written.describe("one", 3)
			tryAnEdit(written.cloneFor(t), c)
			tryAgain(written.cloneFor(t), c)

			// So it is in a folder that the first release wrote.
			written.removeLedgers()
			if c.engines {
				return
			}
			tryAnEdit(written.cloneFor(t), c)
			written.replacesOnAGuess(c.args, c.file)
		})
	}
}

func tryAStranger(w workspace, c writing) {
	w.t.Helper()
	w.write(c.file, `{"tilewidth": 16}`)
	if strings.HasSuffix(c.file, ".cs") {
		// There it can only be a script of the package that has been written anew.
		tryAnEdit(w, c)
		return
	}
	w.refuses(c.args, c.file, "so it is kept")
	w.replaces(c.args+" --force", c.file)
}

func tryAnEdit(w workspace, c writing) {
	w.t.Helper()
	edited := w.files()[c.file] + "\n"
	w.write(c.file, edited)
	if !c.engines {
		w.refuses(c.args, c.file, "so it is kept")
	} else if said := w.run(exitOK, c.args); w.files()[c.file] != edited || !strings.Contains(filepath.ToSlash(said), c.file) {
		w.t.Errorf("%s: the edit to %s is lost, or not spoken of:\n%s", c.args, c.file, said)
	}
	w.replaces(c.args+" --force", c.file)
}

// tryAgain runs a command again in a clone whose line endings Git has changed.
func tryAgain(w workspace, c writing) {
	w.t.Helper()
	for name, text := range w.files() {
		if strings.Contains(text, filepath.Base(filepath.Dir(w.dir))) {
			w.t.Errorf("%s holds a path of this machine", name)
		}
		if !strings.ContainsRune(text, 0) {
			w.write(name, strings.ReplaceAll(text, "\n", "\r\n"))
		}
	}
	w.replaces(c.args, c.file)
	if copies := w.copies(); len(copies) > 0 {
		w.t.Errorf("%s: nothing was guessed, but there are %d copies", c.args, len(copies))
	}
}

func tryCalibrate(w workspace) {
	args := "calibrate game/plain.tscn -o one.toml --godot " + testenv.Tool(w.t, "GODOT", "godot")
	for _, name := range []string{"plain.tscn", "plain.gd"} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(w.t), "export", "godot", "testdata", "game", name))
		if err != nil {
			w.t.Fatal(err)
		}
		w.write("game/"+name, string(text))
	}
	w.write("game/project.godot", "config_version=5\n")
	if !testenv.Full {
		// There is nothing to import, and the editor takes seconds to start.
		w.write("game/.godot/.gdignore", "")
	}
	config := w.files()["one.toml"]
	for _, strangers := range []string{"[package]\nname = 'game'\n", config + "[player]\nrun_speed = 123\n"} {
		w.write("one.toml", strangers)
		w.refuses(args, "one.toml", "kept")
	}
	w.replaces(args+" --force", "one.toml")
	measured := w.files()["one.toml"]
	if !strings.Contains(measured, config) {
		w.t.Errorf("the config's other tables are gone from\n%s", measured)
	}
	w.write("one.toml", regexp.MustCompile(`run_speed = \d+`).ReplaceAllString(measured, "run_speed = 124"))
	w.refuses(args, "one.toml", "has been edited")
}

// tryStudio saves twice. The studio has nobody to tell about --force, so it takes another name.
func tryStudio(w workspace) {
	w.write("hills-1.json", `{"tilewidth": 16}`)
	cmd := exec.CommandContext(w.t.Context(), "surefoot", "studio", "one.toml", "--port", "0")
	cmd.Dir = w.dir
	page := openPage(w.t, startStudio(w.t, cmd))
	for range 2 {
		before := w.files()
		page.ask(`{"save":"level"}`, "Saved ")
		var saved string
		for name, text := range w.files() {
			switch old, wasThere := before[name]; {
			case name == output.LedgerName:
			case !wasThere:
				saved = name
			case text != old:
				w.t.Errorf("%s is replaced", name)
			}
		}
		if saved == "" {
			w.t.Fatal("nothing is saved")
		}
		w.write(saved, w.files()[saved]+"\n")
	}
}
