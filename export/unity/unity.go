// Package unity writes levels into a Unity project, with the package that
// imports them, plays their proofs and monitors a controller.
package unity

import (
	"bytes"
	"embed"
	"io/fs"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

//go:embed package
var sources embed.FS

const (
	// Unity loads any package in this folder, so the project's manifest is left alone.
	packageFolder = "Packages/com.surefoot-pcg.surefoot"
	levelFolder   = "Assets/Surefoot"
)

// Export returns the package and a .surefoot file for each level, by their
// paths below the root of a Unity project.
//
// Existing is that folder as it is now, and may be nil. A .meta that is already
// under Assets is not returned, because it holds the user's import options.
func Export(files []*cert.File, existing fs.FS) (map[string][]byte, error) {
	if err := checkIsRoot(existing); err != nil {
		return nil, err
	}
	tree := map[string][]byte{}
	if err := addPackage(tree); err != nil {
		return nil, err
	}
	addMeta := func(path, importer string) {
		if !exists(existing, path+".meta") {
			tree[path+".meta"] = meta(path, importer)
		}
	}
	addMeta(levelFolder, folderImporter)
	var names output.Names
	for _, f := range files {
		if err := f.Validate(); err != nil {
			return nil, err
		}
		var text bytes.Buffer
		if err := f.Write(&text); err != nil {
			return nil, err
		}
		path := levelFolder + "/" + names.Take(f.Level.Name) + output.Extension(f)
		tree[path] = text.Bytes()
		addMeta(path, levelImporter(len(f.Chunks) > 0))
	}
	return tree, nil
}

func addPackage(tree map[string][]byte) error {
	return fs.WalkDir(sources, "package", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || source == "package" {
			return err
		}
		path := packageFolder + strings.TrimPrefix(source, "package")
		if entry.IsDir() {
			tree[path+".meta"] = meta(path, folderImporter)
			return nil
		}
		tree[path+".meta"] = meta(path, importerOf(path))
		tree[path], err = sources.ReadFile(source)
		return err
	})
}

// checkIsRoot refuses a folder inside Assets, where Unity would compile the package as loose scripts, perhaps twice.
func checkIsRoot(existing fs.FS) error {
	if existing == nil || exists(existing, "ProjectSettings") {
		return nil
	}
	if metas, _ := fs.Glob(existing, "*.meta"); len(metas) > 0 { // the pattern is valid
		return &level.Error{File: ".", Cause: "holds .meta files, so it is inside a Unity project", Hint: "export to the project's root, the folder that holds Assets and Packages"}
	}
	return nil
}

func exists(folder fs.FS, path string) bool {
	if folder == nil {
		return false
	}
	_, err := fs.Stat(folder, path)
	return err == nil
}
