package output

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/text/unicode/norm"
)

// LedgerName is the file in which a folder keeps what Surefoot wrote there, and from what.
const LedgerName = ".surefoot.sum"

const ledgerHeading = "# What Surefoot wrote here, and from what, so that it replaces nothing else. Keep this with the files.\n"

const digestLength = 16

// digest ignores line endings, which Git may change.
func digest(content []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:digestLength/2])
}

// Same reports whether two contents differ in line endings at most.
func Same(a, b []byte) bool { return digest(a) == digest(b) }

// An entry says that a file was written with some content, from a source.
type entry struct{ digest, source string }

func appendEntries(text []byte, name string, entries []entry) []byte {
	for _, e := range entries {
		text = append(text, e.digest+" "+strconv.Quote(name)+" "+strconv.Quote(e.source)+"\n"...)
	}
	return text
}

// keyOf spells a file's path as a ledger does. macOS may spell its accents otherwise.
func keyOf(path string) string { return norm.NFC.String(filepath.ToSlash(path)) }

func formatLedger(entries map[string][]entry) []byte {
	text := []byte(ledgerHeading)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		text = appendEntries(text, name, entries[name])
	}
	return text
}

// parseLedger passes over what is not an entry, so both sides of a merge conflict count.
func parseLedger(text []byte) map[string][]entry {
	entries := map[string][]entry{}
	for line := range strings.Lines(string(text)) {
		hash, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil || len(hash) != digestLength {
			continue
		}
		name, nameErr := strconv.Unquote(quoted)
		source, sourceErr := strconv.Unquote(strings.TrimSpace(rest[len(quoted):]))
		if e := (entry{hash, source}); nameErr == nil && sourceErr == nil && !slices.Contains(entries[name], e) {
			entries[name] = append(entries[name], e)
		}
	}
	return entries
}

// A ledger is one folder's entries, by the slash-separated paths of its files.
//
// An entry is added before its file is put in place, and the one before it is dropped only
// afterwards. So wherever a command is stopped, the file that is there has an entry.
type ledger struct {
	// folder is as the user named it, and full is its absolute path.
	folder, full string

	mutex   sync.Mutex
	entries map[string][]entry
	// seen is the ledger's file when entries last agreed with it.
	seen fs.FileInfo
	// added holds the entries of the files that this command has put in place.
	added map[string][]entry
}

func newLedger(folder string) *ledger {
	full := filepath.Dir(absolute(filepath.Join(folder, LedgerName)))
	return &ledger{folder: folder, full: full, entries: map[string][]entry{}, added: map[string][]entry{}}
}

func (l *ledger) path() string { return filepath.Join(l.folder, LedgerName) }

func unchanged(before, now fs.FileInfo) bool {
	return before != nil && os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// lookUp calls read, and returns the entries that a file had at that moment.
func (l *ledger) lookUp(name string, read func()) ([]entry, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	file, err := lockedfile.Open(l.path())
	if errors.Is(err, fs.ErrNotExist) {
		// There is nothing to lock, so another command may make the ledger and the file meanwhile.
		read()
		file, err = lockedfile.Open(l.path())
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	read()
	now, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !unchanged(l.seen, now) {
		text, err := io.ReadAll(file)
		if err != nil {
			return nil, err
		}
		l.entries, l.seen = parseLedger(text), now
	}
	return l.entries[name], nil
}

// add records a file and then puts it in place, while no other command can do either.
// Nothing is recorded unless ready agrees.
func (l *ledger) add(name string, entries []entry, ready, put func() error) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	file, err := lockedfile.OpenFile(l.path(), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := ready(); err != nil {
		return err
	}
	before, err := file.Stat()
	if err != nil {
		return err
	}
	// The first line break ends whatever a full disk has cut short.
	if _, err := file.Write(appendEntries([]byte("\n"), name, entries)); err != nil {
		return err
	}
	if after, err := file.Stat(); err == nil && unchanged(l.seen, before) {
		l.entries[name], l.seen = slices.Concat(l.entries[name], entries), after
	}
	if err := put(); err != nil {
		return err
	}
	l.added[name] = entries
	return nil
}

// tidy sorts the ledger, and drops the entries of files that are gone or that this command has replaced.
func (l *ledger) tidy() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.added) == 0 {
		return nil
	}
	defer clear(l.added)
	l.seen = nil
	return lockedfile.Transform(l.path(), func(old []byte) ([]byte, error) {
		all := parseLedger(old)
		for name, entries := range all {
			all[name] = l.current(name, entries)
		}
		return formatLedger(all), nil
	})
}

// current picks the entries of a file that are still of use.
func (l *ledger) current(name string, entries []entry) []entry {
	path := filepath.Join(l.folder, filepath.FromSlash(name))
	added := l.added[name]
	if added == nil {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return entries
	}
	if len(entries) <= len(added) {
		return entries
	}
	// Another command may have written the file since.
	if content, err := os.ReadFile(path); err == nil && digest(content) == added[0].digest {
		return added
	}
	return entries
}
