//go:build full

package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/manual"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

const game = `surefoot generate -o made.json && surefoot export godot made.json -o %[1]s && cp "$OWN"/plain.gd %[1]s && cp "$OWN"/plain.tscn %[1]s/player.tscn`

const tiledMap = "surefoot generate --set level.length=2000 -o made.json && surefoot export tiled made.json -o made && mv made/*.tmx %s"

// readersFiles makes each file that the manual takes its reader to have.
var readersFiles = map[string]string{
	"my.toml":             "surefoot init my.toml",
	"hero.toml":           `printf '[player]\njump_speed = 430\n' > hero.toml`,
	"retuned.toml":        `printf '[player]\nrun_speed = 305\n' > retuned.toml`,
	"RULES.toml":          "mv level.rules.toml RULES.toml",
	"hills-1.json":        "surefoot generate",
	"levels":              "surefoot generate --set level.length=2000 --seeds 1..2 -o levels",
	"level.txt":           `printf '.S....G.\n###..###\n' > level.txt`,
	"level.tmx":           fmt.Sprintf(tiledMap, "level.tmx"),
	"my-level.tmx":        fmt.Sprintf(tiledMap, "my-level.tmx"),
	"player.tscn":         fmt.Sprintf(game, "."),
	"--import":            "[ -d my-game ] || { " + fmt.Sprintf(game, ".") + "; }",
	"my-game/player.tscn": fmt.Sprintf(game, "my-game"),
}

var (
	shellLine = regexp.MustCompile(`^    ((?:surefoot|godot|tiled|for) .*?)(?: +# .*)?$`)
	// lingers matches the commands that run until their user stops them.
	lingers  = regexp.MustCompile(`^(surefoot studio|tiled )|--watch$`)
	goTest   = regexp.MustCompile("go test [^`\n]*")
	testName = regexp.MustCompile(`(?m)^func ((?:Test|Benchmark)\w+)`)
)

// pages returns the text of the README and of each page in docs, by its name.
func pages(t *testing.T) map[string]string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(filepath.Join(testenv.Root(t), "docs")), "*.md")
	if err != nil || len(names) == 0 {
		t.Fatal("no pages: ", err)
	}
	texts := map[string]string{"README.md": manual.Page(t, "../README.md")}
	for _, name := range names {
		texts[name] = manual.Page(t, name)
	}
	return texts
}

// Each block of commands runs in an empty folder, in the order shown.
func TestTheManualsCommandsRun(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "Z3", "z3")
	testenv.Tool(t, "TILED", "tiled")
	godot := testenv.Tool(t, "GODOT", "godot")
	for name, text := range pages(t) {
		for block := range strings.SplitSeq(text, "\n\n") {
			var lines []string
			for line := range strings.SplitSeq(block, "\n") {
				if match := shellLine.FindStringSubmatch(line); match != nil {
					lines = append(lines, strings.TrimSuffix(match[1], " [FILE]"))
				}
			}
			if lines != nil {
				t.Run(name+"/"+lines[0], func(t *testing.T) { t.Parallel(); runAsAReader(t, godot, lines) })
			}
		}
	}
}

func runAsAReader(t *testing.T, godot string, lines []string) {
	t.Helper()
	dir := t.TempDir()
	run := func(line string) {
		// There is no screen, and nobody to close a window.
		cmd := exec.CommandContext(t.Context(), "bash", "-ec", `godot() { "$GODOT" --headless $([[ $* = --path* ]] && echo --quit-after 30) "$@"; }; `+line)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GODOT="+godot, "OWN="+controllers(t), "QT_QPA_PLATFORM=offscreen", "HOME="+t.TempDir())
		if out, err := cmd.CombinedOutput(); err != nil || regexp.MustCompile(`ERROR|error:| sat\n`).Match(out) {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
	}
	for _, line := range lines {
		words := strings.Fields(line)
		for i, word := range words {
			word = strings.TrimSuffix(word, "/")
			if _, err := os.Stat(filepath.Join(dir, word)); err != nil && readersFiles[word] != "" && words[i-1] != "-o" && !strings.Contains(line, "init my.toml") {
				run(readersFiles[word])
			}
		}
		if lingers.MatchString(line) {
			line = "timeout -s INT 1.5 " + line + " || [ $? = 124 ]"
		}
		run(line)
	}
}

// CI runs the tests themselves. This finds a command that would pass by running nothing.
func TestTheManualsTestCommandsNameTests(t *testing.T) {
	t.Parallel()
	for page, text := range pages(t) {
		for _, command := range goTest.FindAllString(text, -1) {
			words := strings.Fields(strings.ReplaceAll(command, "'", ""))
			var names []string
			for _, word := range words {
				if strings.HasPrefix(word, "./") {
					names = append(names, testsIn(t, word)...)
				}
			}
			for i, word := range words {
				if word != "-run" && word != "-bench" || words[i+1] == "^$" {
					continue
				}
				for pattern := range strings.SplitSeq(words[i+1], "|") {
					if !slices.ContainsFunc(names, regexp.MustCompile(pattern).MatchString) {
						t.Errorf("%s: in %q, %s names nothing", page, command, pattern)
					}
				}
			}
		}
	}
}

// testsIn lists the tests and benchmarks that a package pattern holds.
func testsIn(t *testing.T, pattern string) (names []string) {
	t.Helper()
	folder, below := strings.CutSuffix(pattern, "/...")
	source := os.DirFS(filepath.Join(testenv.Root(t), folder))
	err := fs.WalkDir(source, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, "_test.go") || !below && strings.Contains(path, "/") {
			return err
		}
		text, err := fs.ReadFile(source, path)
		for _, match := range testName.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
		return err
	})
	if err != nil || names == nil {
		t.Errorf("%s has no tests: %v", pattern, err)
	}
	return names
}
