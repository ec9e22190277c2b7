package unity

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// guid derives an asset's identity from its path, so that it is the same in
// every export. Users' scenes refer to scripts by it: moving a script breaks them.
func guid(asset string) string {
	sum := sha256.Sum256([]byte("surefoot/" + asset))
	return hex.EncodeToString(sum[:16])
}

// guidOwners holds the path of each asset in a project, by its GUID. An asset that is moved takes its GUID along.
type guidOwners map[string]string

var guidInMeta = regexp.MustCompile(`(?m)^guid: *([0-9a-f]{32})`)

func findOwners(project fs.FS) guidOwners {
	owners := guidOwners{}
	if project == nil {
		return owners
	}
	for _, root := range []string{"Assets", "Packages"} {
		// Unity does not import what cannot be read, nor a folder that is hidden by its name.
		_ = fs.WalkDir(project, root, func(path string, entry fs.DirEntry, _ error) error {
			if entry != nil && entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(path, "~")) {
				return fs.SkipDir
			}
			if asset, isMeta := strings.CutSuffix(path, ".meta"); isMeta {
				owners[readGUID(project, path)] = asset
			}
			return nil
		})
	}
	return owners
}

// readGUID returns "" if the file gives none.
func readGUID(project fs.FS, path string) string {
	file, err := project.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	// It is on the second line, and a model's .meta may run to megabytes.
	head, _ := io.ReadAll(io.LimitReader(file, 256))
	if match := guidInMeta.FindSubmatch(head); match != nil {
		return string(match[1])
	}
	return ""
}

// freeGUID returns a GUID for a new asset that no other has.
func (o guidOwners) freeGUID(asset string) string {
	id := guid(asset)
	for n := 2; o[id] != ""; n++ {
		id = guid(asset + "#" + strconv.Itoa(n))
	}
	return id
}

// checkUnmoved refuses to write a file of the package a second time. Its GUID is fixed, and its classes would be declared twice.
func (o guidOwners) checkUnmoved(asset string) error {
	if owner := o[guid(asset)]; owner != "" && owner != asset {
		return &level.Error{File: owner, Cause: "has been moved out of Surefoot's package, and exporting would make a second one", Hint: "move it back to " + asset}
	}
	return nil
}
