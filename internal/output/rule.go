package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// largestFile is more than Surefoot ever writes, so a larger file is not read.
const largestFile = 1 << 30

// A Refusal says why a file is kept. It wraps a [*level.Error].
type Refusal struct {
	Reason Reason
	// Fault has the file, the cause and the remedy. A caller that knows a better remedy may put it in.
	Fault level.Error
}

// A Reason is why a file is kept.
type Reason int

// The reasons.
const (
	Stranger    Reason = iota // it is not known to be Surefoot's
	Edited                    // it has changed since Surefoot wrote or read it
	OtherSource               // it is as Surefoot wrote it, but from something else
)

func (r *Refusal) Error() string { return r.Fault.Error() }
func (r *Refusal) Unwrap() error { return &r.Fault }

func refuse(f *File, reason Reason, cause string) *Refusal {
	return &Refusal{reason, level.Error{File: f.Path, Cause: cause + ", so it is kept", Hint: "choose another place with -o, or move the file; --force replaces it"}}
}

func refuseUnread(f *File) *Refusal {
	return refuse(f, Stranger, "is already there and cannot be read")
}

// An occupant is what was at a file's path when it was judged.
type occupant struct {
	// info is nil if nothing was.
	info fs.FileInfo
	// upToDate is set if it has the content that is to be written.
	upToDate bool
	// entries are all that the ledger has for the path, and matching those with the occupant's content.
	entries, matching []entry
	// handMade is set for a basis that has no entry, and that is not recognised either.
	handMade bool
	// doubtful is its content, if it gives way only on a guess. A copy of that is kept first.
	doubtful []byte
}

// judge applies the rule. With a [*Refusal] it still returns what it found.
func (w *Writer) judge(f *File) (*occupant, error) { return w.judgeWith(f, w.Force) }

func (w *Writer) judgeWith(f *File, force bool) (*occupant, error) {
	old := &occupant{}
	info, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Lstat(f.Path); err == nil && !force {
			return old, refuse(f, Stranger, "is a link to a file that is missing")
		}
		return old, nil
	case err != nil:
		return old, cannotWrite(f.Path, err)
	case info.IsDir():
		return old, cannotWrite(f.Path, errors.New("it is a folder"))
	}
	old.info = info
	if info.Size() == 0 || IsStream(f.Path) {
		return old, nil
	}
	l, name := w.ledgerOf(f)
	var content []byte
	var unread error
	entries, err := l.lookUp(name, func() { content, unread = readOld(f.Path, info) })
	switch {
	case err != nil:
		return old, cannotWrite(l.path(), err)
	case unread != nil && force:
		return old, nil
	case unread != nil:
		return old, refuseUnread(f)
	}
	old.identify(f, entries, content)
	if force {
		return old, nil
	}
	return old, old.objection(f, l, content)
}

// identify notes what is known of an occupant that is not empty.
func (old *occupant) identify(f *File, entries []entry, content []byte) {
	if len(entries) == 0 && f.released != "" {
		// Whatever it was made from is not known.
		entries = []entry{{f.released, release.seenFrom("")}}
	}
	found := digest(content)
	old.entries = entries
	old.matching = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.digest != found })
	old.upToDate = bytes.Equal(content, f.Content)
	old.handMade = f.Basis != nil && len(entries) == 0 && f.Recognise != nil && !f.Recognise(content)
}

// wasWrittenWith reports whether Surefoot once put this content where the occupant is.
func (old *occupant) wasWrittenWith(content []byte) bool {
	fresh := digest(content)
	return slices.ContainsFunc(old.entries, func(e entry) bool { return e.digest == fresh })
}

func readOld(path string, info fs.FileInfo) ([]byte, error) {
	if info.Size() > largestFile {
		return nil, errors.New("too large")
	}
	return os.ReadFile(path)
}

// objection is nil if the file may replace the occupant. If that rests on a guess, the occupant is marked as doubtful.
func (old *occupant) objection(f *File, l *ledger, content []byte) error {
	switch {
	case f.Content != nil && Same(f.Content, content):
		return nil
	case f.Basis != nil && Same(f.Basis, content):
		return nil
	case f.Basis != nil:
		return refuse(f, Edited, "has changed since it was read")
	case old.isFrom(f.Sources, l) || old.isFrom(f.Supersedes, l):
		return nil
	case old.mayBeFrom(f.Sources, l) || old.isFrom(f.mayBe, l):
		old.doubtful = content
		return nil
	case len(old.matching) > 0:
		source := old.matching[0].source
		if FromFile(f.Path).is(source, l.full) {
			return refuse(f, Edited, "holds edits")
		}
		return refuse(f, OtherSource, "was made from "+describeSource(source, l.folder))
	case len(old.entries) > 0:
		return refuse(f, Edited, "has been edited since Surefoot wrote it")
	case f.Recognise != nil && f.Recognise(content):
		old.doubtful = content
		return nil
	}
	return refuse(f, Stranger, "is already there, and is not as Surefoot would have written it from this source")
}

func (old *occupant) isFrom(sources []Source, l *ledger) bool {
	return slices.ContainsFunc(old.matching, func(e entry) bool {
		return slices.ContainsFunc(sources, func(s Source) bool { return s.is(e.source, l.full) })
	})
}

func (old *occupant) mayBeFrom(sources []Source, l *ledger) bool {
	return slices.ContainsFunc(old.matching, func(e entry) bool {
		return slices.ContainsFunc(sources, func(s Source) bool { return s.mayHaveBeen(e.source, l.full) })
	})
}

// successors returns the entries for the file that takes the occupant's place.
func (old *occupant) successors(f *File, l *ledger) []entry {
	var entries []entry
	fresh := digest(f.Content)
	for _, source := range f.Sources {
		entries = append(entries, entry{fresh, source.seenFrom(l.full)})
	}
	if f.Basis == nil || entries != nil {
		return entries
	}
	// What was carried over is as much Surefoot's, or the user's, as it was before.
	for _, e := range old.matching {
		entries = append(entries, entry{fresh, e.source})
	}
	if old.handMade {
		entries = append(entries, entry{fresh, FromFile(f.Path).seenFrom(l.full)})
	}
	return entries
}
