package output_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestWritingMakesFoldersAndLeavesNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "level.json")
	if err := output.WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); string(content) != "old" || len(files) != 1 {
		t.Errorf("got %q and the files %v", content, files)
	}
	for _, bad := range []string{filepath.Dir(path), filepath.Join(path, "below")} {
		if fault, ok := errors.AsType[*level.Error](output.WriteBytes(bad, nil)); !ok || fault.File != bad {
			t.Errorf("writing to %s gives %v", bad, fault)
		}
	}
}

func TestReplacingKeepsLinksAndPermissions(t *testing.T) {
	testenv.Require(t, runtime.GOOS != "windows", "Unix permissions")
	file, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Symlink(file, link), output.WriteBytes(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(file)
	if info, _ := os.Stat(file); string(content) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the file holds %q with mode %v", content, info.Mode())
	}
}

func TestSafeNamesStayInTheirFolder(t *testing.T) {
	for name, want := range map[string]string{
		"hills-7": "hills-7", "../../etc/x": "etc_x", `C:\x`: "C__x", "..": "level", "": "level", "-rf": "rf", "Höhle 洞窟": "Höhle_洞窟", "a\x00\nb": "a__b",
	} {
		if got := output.SafeName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
	if long := output.SafeName(strings.Repeat("洞", 300) + "-7"); len(long) > 200 || !utf8.ValidString(long) || !strings.HasSuffix(long, "洞-7") {
		t.Errorf("a long name becomes %q", long)
	}
}
