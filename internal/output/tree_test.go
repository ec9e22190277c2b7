package output

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNamesNeverCollide(t *testing.T) {
	var names Names
	for _, c := range [][2]string{
		{"hills", "hills"}, {"hills", "hills_2"}, {"HILLS", "HILLS_3"}, {"hills_2", "hills_2_2"},
		{"../../etc/x", "etc_x"}, {"", "level"}, {"..", "level_2"}, {"nul", "nul_2"},
		{"caf\u00e9", "caf\u00e9"}, {"cafe\u0301", "cafe\u0301_2"},
	} {
		if got := names.Take(c[0]); got != c[1] {
			t.Errorf("Take(%q) = %q, want %q", c[0], got, c[1])
		}
	}
}

func TestWriteTreeStaysInItsFolder(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "out")
	if err := WriteTree(dir, map[string][]byte{"a": nil, "b/../../escaped": nil}); err == nil {
		t.Error("a path that leads out was accepted")
	}
	if entries, _ := os.ReadDir(root); len(entries) > 0 {
		t.Errorf("a refused tree left %v", entries)
	}
	if err := WriteTree(dir, map[string][]byte{"a/b": []byte("x")}); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, "a", "b")); string(got) != "x" {
		t.Errorf("a/b holds %q", got)
	}
}
