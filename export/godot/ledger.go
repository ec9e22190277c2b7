package godot

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// ledgerFile lists the hash of each file as it was last exported, which tells
// an older export, that may be replaced, from the user's own work.
const ledgerFile = addonFolder + "/exported.sha256"

// hashOf ignores line endings, which Git may change.
func hashOf(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
}

// spareEdits takes the files that the user has changed out of the tree, and adds the ledger.
func spareEdits(tree map[string][]byte, existing fs.FS) error {
	ledger := map[string]string{}
	text, _ := contentOf(existing, ledgerFile)
	for line := range strings.Lines(string(text)) {
		if hash, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok {
			ledger[name] = hash
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		old, present := contentOf(existing, name)
		fresh := hashOf(tree[name])
		switch found := hashOf(old); {
		case !present || found == fresh || found == ledger[name]:
			ledger[name] = fresh
		case fresh == ledger[name]:
			delete(tree, name)
		default:
			return &level.Error{File: name, Cause: "is not as Surefoot last wrote it, so exporting could lose edits", Hint: "move or delete it, and export again"}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(ledger)) {
		tree[ledgerFile] = fmt.Appendf(tree[ledgerFile], "%s  %s\n", ledger[name], name)
	}
	return nil
}
