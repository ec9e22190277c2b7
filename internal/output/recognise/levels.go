// Package recognise tells Surefoot's own unedited files by their content, for
// the folders that have no ledger. See [output.File].
//
// Content cannot show that a file is unedited, only fail to show that it is
// edited. So each test asks for everything that Surefoot's writing always has.
package recognise

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Checker reports whether a file's certificate holds. The checker is on a floor above this one, so the caller brings it.
type Checker func(*cert.File) bool

// Level returns the level file in the content, if it is laid out as Surefoot
// does it and any certificate still holds. Otherwise it returns nil.
func Level(holds Checker, content []byte) *cert.File {
	f, err := cert.Read(bytes.NewReader(content), "")
	if err != nil {
		return nil
	}
	var again bytes.Buffer
	if f.Write(&again) != nil || !output.Same(again.Bytes(), content) {
		return nil
	}
	if f.Certificate != nil && !holds(f) {
		return nil
	}
	return f
}

// Generated returns the level in the content, if it is as the generator leaves one for a
// config or a plan with this level.name. Surveyed says whether the softlock or item checks
// are being added. If not, a file that has them has been through certify or the studio.
func Generated(holds Checker, content []byte, name string, surveyed bool) *cert.File {
	f := Level(holds, content)
	if f == nil || f.Level.Source.Format != "generated" || f.Certificate == nil || f.Certificate.Verdict != cert.Proven {
		return nil
	}
	names := []string{name, name + "-" + f.Level.Seed, name + "-endless-" + f.Level.Seed}
	if !slices.Contains(names, f.Level.Name) || !isNumbered(f.Level.Shapes) {
		return nil
	}
	if f.Certificate.Closed != nil && !surveyed {
		return nil
	}
	return f
}

// isNumbered reports whether the shapes of each look count from 1 with no gap, as they do until one is added or removed.
func isNumbered(shapes []level.Shape) bool {
	ids := map[string]bool{}
	for i := range shapes {
		ids[shapes[i].ID] = true
	}
	counts := map[string]int{}
	for i := range shapes {
		look := shapes[i].Look
		counts[look]++
		if !ids[look+"-"+strconv.Itoa(counts[look])] {
			return false
		}
	}
	return true
}

// Certified reports whether the content is what certify writes for an earlier state of the level.
func Certified(holds Checker, content []byte, l *level.Level) bool {
	f := Level(holds, content)
	if f == nil || !isVersionOf(&f.Level, l) {
		return false
	}
	// Straight from the generator, it is another level of this name.
	straight := l.Source.Format == "generated" && f.Certificate != nil && f.Certificate.Closed == nil
	return !straight || reflect.DeepEqual(f.Level.Shapes, l.Shapes)
}

// Exported returns the test for what an export to an engine writes for an earlier state of the level.
func Exported(holds Checker, l *level.Level) func(content []byte) bool {
	return func(content []byte) bool {
		f := Level(holds, content)
		if f == nil || !isVersionOf(&f.Level, l) {
			return false
		}
		return isNumbered(f.Level.Shapes) || !isNumbered(l.Shapes)
	}
}

func isVersionOf(old, l *level.Level) bool {
	return old.Name == l.Name && old.Source.Format == l.Source.Format && old.Source.File == l.Source.File
}
