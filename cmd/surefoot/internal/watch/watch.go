// Package watch notices when files have been saved.
package watch

import (
	"context"
	"os"
	"sync"
	"time"
)

// A List remembers what some files and folders looked like when they were read.
// It is polled, since editors save by replacing a file, which ends a watch on the file itself.
type List struct {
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

// Add does nothing unless a watch is under way.
func (w *List) Add(paths ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range paths {
		if _, known := w.stamps[path]; !known && w.stamps != nil {
			w.stamps[path] = stampOf(path)
		}
	}
}

// changed reports whether anything has changed since it last did.
func (w *List) changed() (changed bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for path, old := range w.stamps {
		if now := stampOf(path); now != old {
			w.stamps[path] = now
			changed = true
		}
	}
	return changed
}

// Begin starts a watch with nothing on the list.
func (w *List) Begin() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.stamps = map[string]stamp{}
}

// Wait waits for a change, and then for the editor to finish saving. It returns false if the context ends first.
func (w *List) Wait(ctx context.Context) bool {
	ticker := time.NewTicker(150 * time.Millisecond)
	defer ticker.Stop()
	saving := false
	for {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
			if w.changed() {
				saving = true
			} else if saving {
				return true
			}
		}
	}
}
