package output_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output"
)

func always([]byte) bool { return true }

func recognised(path, content string) output.File {
	f := from(path, content, "s")
	f.Recognise = always
	return f
}

func TestNoCopyReplacesAnEarlierOne(t *testing.T) {
	t.Chdir(t.TempDir())
	want := []string{"a.json", "a.2.json", "a.json", "a.3.json"}
	for i, old := range []string{"first", "second", "first", "third"} {
		put(t, "a.json", old)
		put(t, output.LedgerName, "")
		var w output.Writer
		if err := w.Write(recognised("a.json", "new")); err != nil {
			t.Fatal(err)
		}
		kept := output.Copy{Of: "a.json", Path: filepath.Join(output.CopiesFolder, want[i]), Folder: output.CopiesFolder}
		if got := w.TakeCopies(); !slices.Equal(got, []output.Copy{kept}) || read(kept.Path) != old || w.TakeCopies() != nil {
			t.Errorf("%s: the copies are %v", old, got)
		}
	}
}

func TestAFileThatCannotBeCopiedStays(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a", "old")
	put(t, output.CopiesFolder, "not a folder")
	if err := output.Save(false, recognised("a", "new")); err == nil || read("a") != "old" {
		t.Errorf("got %v and %q", err, read("a"))
	}
}

func TestAMovedSourceIsAGuess(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "level.toml", "")
	saves(t, from("a", "first", "level.toml"))
	saves(t, from("a", "easy", "level.toml"))
	rename(t, "level.toml", "easy/level.toml")
	saves(t, from("a", "hard", "hard/level.toml"))
	if copies, _ := os.ReadDir(output.CopiesFolder); len(copies) != 1 || read(output.CopiesFolder+"/a") != "easy" {
		t.Errorf("the copies are %v", copies)
	}
}

// guessedBundle has a level that is recognised, and a level and a script that the first release listed.
func guessedBundle() *output.Bundle {
	sum := sha256.Sum256([]byte("old"))
	return &output.Bundle{Released: fmt.Appendf(nil, "%x  in/listed\n%x  script\n", sum, sum), Parts: map[string]output.Part{
		"in/unlisted": {Content: []byte("new"), Level: &cert.File{}, Recognise: always},
		"in/listed":   {Content: []byte("new"), Level: &cert.File{}},
		"script":      {Content: []byte("new")},
	}}
}

func TestABundleCopiesWhatItReplacesOrRemovesOnAGuess(t *testing.T) {
	t.Chdir(t.TempDir())
	b := guessedBundle()
	b.Parts["in/stale"] = output.Part{Level: &cert.File{}, Recognise: always}
	for name := range b.Parts {
		put(t, name, "old")
	}
	var w output.Writer
	if _, err := w.WriteBundle(".", b, func(*cert.File) output.Source { return output.FromFile("s") }); err != nil {
		t.Fatal(err)
	}
	for name, part := range b.Parts {
		isCopied := read(output.CopiesFolder+"/"+name) == "old"
		if read(name) != string(part.Content) || isCopied != (part.Level != nil) {
			t.Errorf("%s holds %q; copied: %t", name, read(name), isCopied)
		}
	}
}

func TestATreeHoldsItsCopies(t *testing.T) {
	old := &fstest.MapFile{Data: []byte("old")}
	const copies = output.CopiesFolder + "/"
	tree, err := guessedBundle().Tree(fstest.MapFS{"in/unlisted": old, "in/listed": old, "script": old, copies + "in/listed": {Data: []byte("older")}})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"in/unlisted": "old", "in/listed.2": "old", "in/listed": "", "script": ""} {
		if got := string(tree[copies+name]); got != want {
			t.Errorf("the copy %s holds %q, want %q", name, got, want)
		}
	}
}
