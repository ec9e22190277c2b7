package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// A Bundle is the files of an export, which share the ledger of the folder that it goes to.
type Bundle struct {
	// Parts are by their slash-separated paths below that folder.
	Parts map[string]Part
	// SparesEdits leaves an edited file as it is, in place of refusing, if there is nothing new for it.
	SparesEdits bool
	// Released lists what the first release wrote, as sha256sum does. It stands in for entries that the ledger lacks.
	Released []byte
}

// A Part is one file of a bundle.
type Part struct {
	// Content is nil for a file of an earlier export that is to be removed.
	Content []byte
	// Level is the one that it is made from. With none it is a part of the addon, unless it is the user's.
	Level *cert.File
	// Users marks a file that is the user's own once it is written, such as a project's settings.
	Users bool
	// Follows, if set, is the path of a part without which this one is not written.
	Follows string
	// Basis and Recognise are as in a [File].
	Basis     []byte
	Recognise func(old []byte) bool
}

var (
	addon = BuiltIn("the addon")
	// program stands for a caller of the Go API, whose levels come from nowhere that is known.
	program = BuiltIn("a program")
	// release stands for whatever the first release made a file from.
	release = BuiltIn("the first release")
)

// WriteBundle is [Writer.Write] for a bundle. It returns the paths of the edited files that it spared.
func (w *Writer) WriteBundle(folder string, b *Bundle, sourceOf func(*cert.File) Source) (spared []string, err error) {
	found := map[string]*occupant{}
	files, spared, err := b.choose(folder, sourceOf, func(f *File) (*occupant, error) {
		// To remove a file is not to replace it, so no force applies.
		old, err := w.judgeWith(f, w.Force && f.Content != nil)
		found[f.Path] = old
		return old, err
	})
	if err != nil {
		return nil, err
	}
	for i := range files {
		f := &files[i]
		if f.Content == nil {
			err = cannotWrite(f.Path, w.remove(f, found[f.Path]))
		} else {
			err = w.put(f, found[f.Path])
		}
		if err != nil {
			return nil, err
		}
	}
	return spared, nil
}

func (w *Writer) remove(f *File, old *occupant) error {
	if err := w.keepCopy(f, old); err != nil {
		return err
	}
	return os.Remove(f.Path)
}

// Tree applies the rule for a caller that does its own writing. It returns what to write into a
// folder, which is given as it is now, and the ledger and any copies among it.
// With nil there is no folder and no ledger.
func (b *Bundle) Tree(existing fs.FS) (map[string][]byte, error) {
	tree := map[string][]byte{}
	if existing == nil {
		for name, part := range b.Parts {
			tree[name] = part.Content
		}
		return tree, nil
	}
	text, _ := fs.ReadFile(existing, LedgerName) // without it, less is replaced
	l := &ledger{entries: parseLedger(text)}
	found := map[string]*occupant{}
	files, _, err := b.choose(".", func(*cert.File) Source { return program }, func(f *File) (*occupant, error) {
		name := filepath.ToSlash(f.Path)
		old := &occupant{}
		found[name] = old
		content, err := fs.ReadFile(existing, name)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && len(content) == 0:
			return old, nil
		case err != nil:
			return old, refuseUnread(f)
		}
		old.identify(f, l.entries[keyOf(name)], content)
		refusal := old.objection(f, l, content)
		if refusal != nil && len(old.matching) > 0 {
			// A program cannot say where its levels are from, so this may be an earlier state of one.
			old.doubtful = content
			return old, nil
		}
		return old, refusal
	})
	if err != nil {
		return nil, err
	}
	for i := range files {
		name := filepath.ToSlash(files[i].Path)
		tree[name] = files[i].Content
		if doubtful := found[name].doubtful; doubtful != nil {
			tree[freeCopyName(existing, name)] = doubtful
		}
		if entries := new(occupant).successors(&files[i], l); entries != nil {
			l.entries[keyOf(name)] = entries
		}
	}
	tree[LedgerName] = formatLedger(l.entries)
	return tree, nil
}

// choose judges each part, and returns the files to write and the paths of those that are spared.
func (b *Bundle) choose(folder string, sourceOf func(*cert.File) Source, judge func(*File) (*occupant, error)) (files []File, spared []string, err error) {
	released, chosen := parseChecksums(b.Released), map[string]File{}
	for _, name := range slices.Sorted(maps.Keys(b.Parts)) {
		if _, err := filepath.Localize(name); err != nil {
			return nil, nil, fmt.Errorf("%q is not a path inside %s: %w", name, folder, err)
		}
		part := b.Parts[name]
		f := File{
			Path: filepath.Join(folder, filepath.FromSlash(name)), Content: part.Content, Basis: part.Basis, Recognise: part.Recognise,
			Sources: part.sources(sourceOf), root: folder, released: released[name],
		}
		// The addon is the same whoever wrote it, but a level of this name may be another level.
		if unknown := []Source{program, release}; part.Level == nil {
			f.Supersedes = unknown
		} else {
			f.mayBe = unknown
		}
		old, err := judge(&f)
		switch {
		case err == nil:
			chosen[name] = f
		case b.SparesEdits && old.wasWrittenWith(f.Content):
			spared = append(spared, f.Path)
		default:
			return nil, nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		leader := b.Parts[name].Follows
		if _, isWritten := chosen[leader]; leader == "" || isWritten {
			files = append(files, chosen[name])
		}
	}
	return files, spared, nil
}

func (p *Part) sources(sourceOf func(*cert.File) Source) []Source {
	switch {
	case p.Level != nil:
		return []Source{sourceOf(p.Level)}
	case p.Users:
		return nil
	}
	return []Source{addon}
}

// parseChecksums returns the digest of each path in a list such as sha256sum writes.
func parseChecksums(text []byte) map[string]string {
	digests := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if sum, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok && len(sum) >= digestLength {
			digests[name] = sum[:digestLength]
		}
	}
	return digests
}
