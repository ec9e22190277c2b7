package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
)

// A watchList remembers what some files and folders looked like when they were read.
// It is polled, since editors save by replacing a file, which ends a watch on the file itself.
type watchList struct {
	mutex  sync.Mutex
	stamps map[string]stamp
}

type stamp struct {
	modified time.Time
	size     int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	// Writing a result into a watched folder must not count as a change, so a folder is known by its number of files.
	if info.IsDir() {
		entries, _ := os.ReadDir(path)
		return stamp{size: int64(len(entries))}
	}
	return stamp{info.ModTime(), info.Size()}
}

// add does nothing unless a watch is under way.
func (w *watchList) add(paths ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range paths {
		if _, known := w.stamps[path]; !known && w.stamps != nil {
			w.stamps[path] = stampOf(path)
		}
	}
}

// changed reports whether anything has changed since it last did.
func (w *watchList) changed() (changed bool) {
	for path, old := range w.stamps {
		if now := stampOf(path); now != old {
			w.stamps[path], changed = now, true
		}
	}
	return changed
}

// watch calls run, and again after each change to what it has added to the list, until it is interrupted.
func watch(ctx context.Context, list *watchList, run func() error) error {
	ticker := time.NewTicker(150 * time.Millisecond)
	defer ticker.Stop()
	for {
		list.stamps = map[string]stamp{}
		if err, code := run(), exitOK; err != nil && !errors.As(err, &code) {
			printError(err)
		}
		fmt.Fprintln(os.Stderr, "watching for changes; press Ctrl-C to stop")
		// Wait for a change, and then for the editor to finish saving.
		for saving, saved := false, false; !saved; {
			select {
			case <-ctx.Done():
				return nil
			case <-ticker.C:
				changed := list.changed()
				saving, saved = saving || changed, saving && !changed
			}
		}
	}
}
