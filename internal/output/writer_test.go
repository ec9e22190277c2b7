package output_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

func from(path, content, source string) output.File {
	return output.File{Path: path, Content: []byte(content), Sources: []output.Source{output.FromFile(source)}}
}

func put(t testing.TB, path, content string) {
	t.Helper()
	if err := output.WriteBytes(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

func read(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func rename(t *testing.T, from, to string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(from, to)); err != nil {
		t.Fatal(err)
	}
}

func saves(t *testing.T, f output.File) {
	t.Helper()
	if err := output.Save(false, f); err != nil || read(f.Path) != string(f.Content) {
		t.Fatalf("%s is not written: %v", f.Path, err)
	}
}

func keeps(t *testing.T, f output.File, want output.Reason) {
	t.Helper()
	before := read(f.Path)
	err := output.Save(false, f)
	if refusal, ok := errors.AsType[*output.Refusal](err); !ok || refusal.Reason != want || read(f.Path) != before {
		t.Fatalf("%s is not kept for reason %d: %v", f.Path, want, err)
	}
}

func TestTheRule(t *testing.T) {
	t.Chdir(t.TempDir())
	path := filepath.Join("out", "a é.json")
	put(t, path, "theirs")
	keeps(t, from(path, "1", "easy.toml"), output.Stranger)
	put(t, path, "")
	saves(t, from(path, "1", "easy.toml"))
	saves(t, from(path, "2", "./out/../easy.toml"))
	keeps(t, from(path, "3", "hard.toml"), output.OtherSource)

	// What was written before the last time is an edit, and no look at the content overrules the ledger.
	put(t, path, "1")
	trusting := from(path, "3", "easy.toml")
	trusting.Recognise = func([]byte) bool { return true }
	keeps(t, trusting, output.Edited)

	if err := output.Save(true, from(path, "4", "hard.toml")); err != nil {
		t.Fatal(err)
	}
	saves(t, from(path, "5", "hard.toml"))
	keeps(t, from(path, "6", "easy.toml"), output.OtherSource)
}

func TestNothingIsWrittenIfAnythingIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "b", "theirs")
	err := output.Save(false, from("a", "1", "s"), from("b", "1", "s"))
	if entries, _ := os.ReadDir("."); err == nil || len(entries) != 1 {
		t.Errorf("got %v and the files %v", err, entries)
	}
}

func TestABasisKeepsItsStanding(t *testing.T) {
	t.Chdir(t.TempDir())
	carried := func(path, basis, content string) output.File {
		return output.File{Path: path, Content: []byte(content), Basis: []byte(basis), Recognise: func(old []byte) bool { return string(old) != "by hand" }}
	}
	saves(t, from("ours", "1", "s"))
	saves(t, carried("ours", "1", "2"))
	keeps(t, carried("ours", "1", "3"), output.Edited)
	saves(t, from("ours", "3", "s"))

	put(t, "ours", "edited")
	saves(t, carried("ours", "edited", "still edited"))
	keeps(t, from("ours", "4", "s"), output.Edited)

	// A file that was made by hand must not pass for ours once it has our layout.
	put(t, "theirs", "by hand")
	saves(t, carried("theirs", "by hand", "laid out"))
	fresh := from("theirs", "1", "s")
	fresh.Recognise = func([]byte) bool { return true }
	keeps(t, fresh, output.Edited)
}

func TestASourceIsKnownAfterAMove(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "game/easy/level.toml", "")
	put(t, "game/hard/level.toml", "")
	saves(t, from("game/out/a", "1", "game/easy/level.toml"))
	keeps(t, from("game/out/a", "2", "game/hard/level.toml"), output.OtherSource)

	rename(t, "game", "deep/clone")
	saves(t, from("deep/clone/out/a", "2", "deep/clone/easy/level.toml"))
	rename(t, "deep/clone/out", "alone")
	keeps(t, from("alone/a", "3", "deep/clone/hard/level.toml"), output.OtherSource)
	saves(t, from("alone/a", "3", "deep/clone/easy/level.toml"))
	rename(t, "deep", "configs/deep")
	saves(t, from("alone/a", "4", "configs/deep/clone/easy/level.toml"))
}

func TestALedgerHasNoPathOfTheMachine(t *testing.T) {
	t.Chdir(t.TempDir())
	far := filepath.FromSlash("/nowhere/someone/level.toml")
	saves(t, from("a", "1", far))
	if text := read(output.LedgerName); strings.Contains(text, "someone") || strings.Contains(text, "..") || !strings.Contains(text, "level.toml") {
		t.Errorf("the ledger is\n%s", text)
	}
	saves(t, from("a", "2", far))
	keeps(t, from("a", "3", filepath.FromSlash("/nowhere/else/level.toml")), output.OtherSource)
}

func TestLinksAreFollowed(t *testing.T) {
	testenv.Require(t, runtime.GOOS != "windows", "links")
	t.Chdir(t.TempDir())
	put(t, "real/deep/theirs", "theirs")
	if err := errors.Join(os.Symlink("real/deep", "folder"), os.Symlink("real/deep/theirs", "file"), os.Symlink("missing", "dangling")); err != nil {
		t.Fatal(err)
	}
	keeps(t, from("file", "1", "s"), output.Stranger)
	keeps(t, from("dangling", "1", "s"), output.Stranger)
	saves(t, from("folder/a", "1", "s"))
	saves(t, from("real/deep/a", "2", "s"))
}

// A command that is killed never closes its writer, and may not have put its last file in place.
func TestAStoppedCommandLosesNoEntry(t *testing.T) {
	t.Chdir(t.TempDir())
	saves(t, from("a", "1", "s"))
	var stopped output.Writer
	if err := stopped.Write(from("a", "2", "s"), from("b", "2", "s")); err != nil {
		t.Fatal(err)
	}
	put(t, "a", "1")
	put(t, output.LedgerName, read(output.LedgerName)+`0123456789abcdef "cut sh`)
	for _, name := range []string{"c", "c", "b", "a"} {
		saves(t, from(name, read(name)+"3", "s"))
	}
	if lines := strings.Count(read(output.LedgerName), "\n"); lines != 4 {
		t.Errorf("the ledger is not tidy:\n%s", read(output.LedgerName))
	}
}

func TestBothSidesOfAMergeCount(t *testing.T) {
	t.Chdir(t.TempDir())
	saves(t, from("a", "ours", "s"))
	ours := read(output.LedgerName)
	saves(t, from("a", "theirs", "s"))
	merged := "<<<<<<< HEAD\n" + ours + "=======\n" + read(output.LedgerName) + ">>>>>>> other\n"
	for _, side := range []string{"ours", "theirs"} {
		put(t, "a", side)
		put(t, output.LedgerName, merged)
		saves(t, from("a", "new", "s"))
	}
}

func TestTheLedgerDropsFilesThatAreGone(t *testing.T) {
	t.Chdir(t.TempDir())
	saves(t, from("gone.json", "1", "s"))
	rename(t, "gone.json", "moved.json")
	saves(t, from("b", "1", "s"))
	if text := read(output.LedgerName); strings.Contains(text, "gone.json") {
		t.Errorf("the ledger is\n%s", text)
	}
}

// Each Save has a writer of its own, and so stands for a command.
func TestCommandsAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	const commands, rounds = 4, 25
	winners := make([][commands]bool, rounds)
	var all sync.WaitGroup
	for command := range commands {
		all.Go(func() {
			source := fmt.Sprint("source-", command)
			for round := range rounds {
				own, shared := fmt.Sprint("own-", command, "-", round%5), from("shared", fmt.Sprint(source, round), "s")
				if err := output.Save(false, from(own, fmt.Sprint(round), source), shared); err != nil {
					t.Error(err)
				}
				winners[round][command] = output.Save(false, from(fmt.Sprint("contested-", round), source, source)) == nil
			}
		})
	}
	all.Wait()
	for round, won := range winners {
		for command := range commands {
			if holds := read(fmt.Sprint("contested-", round)) == fmt.Sprint("source-", command); holds != won[command] {
				t.Errorf("round %d: command %d succeeded: %t, but its file is there: %t", round, command, won[command], holds)
			}
		}
	}
	saves(t, from("shared", "last", "s"))
}

// BenchmarkWriteAgain replaces one file after another in a folder of 10,000.
func BenchmarkWriteAgain(b *testing.B) {
	b.Chdir(b.TempDir())
	const files = 10_000
	var w output.Writer
	write := func(n int) {
		if err := w.Write(from(fmt.Sprint(n%files), strings.Repeat("level ", 3000)+fmt.Sprint(n), "s")); err != nil {
			b.Fatal(err)
		}
	}
	for n := range files {
		write(n)
	}
	for n := files; b.Loop(); n++ {
		write(n)
	}
}
