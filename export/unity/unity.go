// Package unity writes levels into a Unity project, with the package that
// imports them, plays their proofs and monitors a controller.
package unity

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/earlier"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

//go:embed package
var sources embed.FS

// released lists the package of the first release, which kept no ledger. It is never written again.
//
//go:embed released.sha256
var released []byte

const (
	// Unity loads any package in this folder, so the project's manifest is left alone.
	packageFolder = "Packages/com.surefoot-pcg.surefoot"
	levelFolder   = "Assets/Surefoot"
)

// Export returns the package and a .surefoot file for each level, by their
// paths below the root of a Unity project.
//
// Existing is that folder as it is now, and may be nil. A .meta that is already
// under Assets is not returned, because it holds the user's import options. A file
// that Export did not write, or that has been edited since, is never replaced: it is
// left out if there is nothing new for it, and is a [*level.Error] otherwise.
// Where a level is replaced that may have been edited, or may be another of its
// name, the files include a copy of it in .surefoot-replaced.
func Export(files []*cert.File, existing fs.FS) (map[string][]byte, error) {
	bundle, err := Bundle(files, existing)
	if err != nil {
		return nil, err
	}
	return bundle.Tree(existing)
}

// Bundle is [Export] for the surefoot command, which also knows where each level is from.
func Bundle(files []*cert.File, existing fs.FS) (*output.Bundle, error) {
	if err := checkIsRoot(existing); err != nil {
		return nil, err
	}
	parts, owners := map[string]output.Part{}, findOwners(existing)
	if err := addPackage(parts, owners); err != nil {
		return nil, err
	}
	addMeta := func(path, importer string) {
		if !exists(existing, path+".meta") {
			parts[path+".meta"] = output.Part{Content: meta(owners.freeGUID(path), importer), Users: true}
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
		parts[path] = output.Part{Content: text.Bytes(), Level: f, Recognise: earlier.Export(&f.Level)}
		addMeta(path, levelImporter(len(f.Chunks) > 0))
	}
	return &output.Bundle{Parts: parts, SparesEdits: true, Released: released}, nil
}

func addPackage(parts map[string]output.Part, owners guidOwners) error {
	addFile := func(path string, content []byte) error {
		parts[path] = output.Part{Content: content}
		parts[path+".meta"] = output.Part{Content: meta(guid(path), importerOf(path))}
		return owners.checkUnmoved(path)
	}
	err := fs.WalkDir(sources, "package", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || source == "package" {
			return err
		}
		path := packageFolder + strings.TrimPrefix(source, "package")
		if entry.IsDir() {
			parts[path+".meta"] = output.Part{Content: meta(guid(path), folderImporter)}
			return owners.checkUnmoved(path)
		}
		content, err := sources.ReadFile(source)
		if err != nil {
			return err
		}
		return addFile(path, content)
	})
	if err != nil {
		return err
	}
	table, err := movesSource()
	if err != nil {
		return err
	}
	sheet, err := sheetSource()
	if err != nil {
		return err
	}
	return errors.Join(addFile(movesScript, table), addFile(sheetScript, slices.Clone(sheet)))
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
