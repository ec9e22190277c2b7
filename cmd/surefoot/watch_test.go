package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/watch"
)

func TestWatchRunsAgainAfterEachSave(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "level.txt")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var list watch.List
	var read []string
	// The file does not exist at first, and is then saved twice, as editors do it: by replacing it.
	saves := []string{"S.G", "S..G"}
	err := rerun(ctx, &list, func() error {
		list.Add(path)
		text, _ := os.ReadFile(path)
		if read = append(read, string(text)); len(read) > len(saves) {
			stop()
			return nil
		}
		if err := os.WriteFile(path+"~", []byte(saves[len(read)-1]), 0o600); err != nil {
			return err
		}
		return os.Rename(path+"~", path)
	})
	if err != nil || !slices.Equal(read, []string{"", "S.G", "S..G"}) {
		t.Errorf("read %q, with the error %v", read, err)
	}
}
