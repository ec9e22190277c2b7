// Package output writes files whole or not at all, and holds the one rule for replacing them:
// without force, only a file that is empty, or that Surefoot wrote from the same source and
// that nobody has edited since.
//
//	err := output.Save(force, output.File{Path: out, Content: text, Sources: []output.Source{output.FromFile(config)}})
//
// What was written, and from what, is kept in a ledger in the folder, [LedgerName]. Where the
// ledger cannot tell and a file is replaced on a guess, its old content goes into [CopiesFolder] first.
package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A File is one that a command means to write.
type File struct {
	Path string
	// Content may be nil in a call of [Writer.Check], if it is not known yet.
	Content []byte
	// Sources are what the file is made from. It may replace a file that was made from any of
	// them. With none it is the user's own from then on, as a config is, and is not recorded.
	Sources []Source
	// Supersedes are other sources whose files it may replace.
	Supersedes []Source
	// Basis, if not nil, is what the caller read at Path and has carried over into Content, as
	// in mending a plan. Nothing is lost then, so whoever wrote the file, it may be replaced
	// for as long as it still holds the basis. With no Sources it keeps those that it had. So to
	// save a user's edits to a level, give the file itself as its source: no command replaces it then.
	Basis []byte
	// Recognise, if not nil, judges a file of which the ledger has no entry, since the first
	// release kept none. It reports whether the content looks just as Surefoot would have
	// written it from these sources. That is a guess, so a copy of the file is kept.
	Recognise func(old []byte) bool

	// mayBe are recorded sources that may stand for one of Sources. Their files are replaced on that guess.
	mayBe []Source
	// root, if set, is a folder above the file whose ledger is used in place of its own folder's.
	root string
	// released, if set, is the digest of what the first release wrote at the path.
	released string
}

// A Writer writes a command's files. The zero value is ready, goroutines may share it, and it must be closed.
type Writer struct {
	// Force replaces the files that would be kept.
	Force bool

	mutex   sync.Mutex
	ledgers map[string]*ledger
	copies  []Copy
}

// Save is [Writer.Write] for a caller that has all its files ready.
func Save(force bool, files ...File) error {
	w := Writer{Force: force}
	err := w.Write(files...)
	return errors.Join(err, w.Close())
}

// Check returns a [*Refusal] for the first file that is to be kept. It writes
// nothing, so call it before long work.
func (w *Writer) Check(files ...File) error {
	for i := range files {
		if _, err := w.judge(&files[i]); err != nil {
			return err
		}
	}
	return nil
}

// Write checks all the files, and only then writes them, with the folders above them.
// A file that already has its content is left alone, so that an engine does not import it again.
func (w *Writer) Write(files ...File) error {
	found := make([]*occupant, len(files))
	for i := range files {
		var err error
		if found[i], err = w.judge(&files[i]); err != nil {
			return err
		}
	}
	for i := range files {
		if err := w.put(&files[i], found[i]); err != nil {
			return err
		}
	}
	return nil
}

// Close tidies the ledgers. They are right without it, but long and in no order.
func (w *Writer) Close() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var faults []error
	for _, l := range w.ledgers {
		faults = append(faults, cannotWrite(l.path(), l.tidy()))
	}
	return errors.Join(faults...)
}

// ledgerOf also returns the file's name in the ledger.
func (w *Writer) ledgerOf(f *File) (*ledger, string) {
	folder, name := filepath.Dir(f.Path), filepath.Base(f.Path)
	if f.root != "" {
		folder = f.root
		name, _ = filepath.Rel(folder, f.Path) // the path was made by joining the two
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.ledgers == nil {
		w.ledgers = map[string]*ledger{}
	}
	if w.ledgers[folder] == nil {
		w.ledgers[folder] = newLedger(folder)
	}
	return w.ledgers[folder], keyOf(name)
}

var errOvertaken = errors.New("it keeps changing")

// put writes a file that has been judged. If the file changes meanwhile, it is judged again.
func (w *Writer) put(f *File, old *occupant) error {
	if IsStream(f.Path) {
		return cannotWrite(f.Path, pour(f.Path, f.Content))
	}
	const tries = 100
	err := w.replace(f, old)
	for try := 1; try < tries && errors.Is(err, errOvertaken); try++ {
		if old, err = w.judge(f); err != nil {
			return err
		}
		err = w.replace(f, old)
	}
	return cannotWrite(f.Path, err)
}

func (w *Writer) replace(f *File, old *occupant) error {
	stillThere := func() error {
		now, err := os.Stat(f.Path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && unchanged(old.info, now) {
			return nil
		}
		return errOvertaken
	}
	commit := func() error { return nil }
	if !old.upToDate {
		d, err := newDraft(f.Path, f.Content)
		if err != nil {
			return err
		}
		defer d.discard()
		commit = d.commit
	}
	if err := w.keepCopy(f, old); err != nil {
		return err
	}
	l, name := w.ledgerOf(f)
	if entries := old.successors(f, l); entries != nil {
		return l.add(name, entries, stillThere, commit)
	}
	if err := stillThere(); err != nil {
		return err
	}
	return commit()
}
