// Package godot writes levels into a project for Godot 4.4 or later, with the addon that
// imports them, replays their certificates and watches that they apply.
package godot

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/earlier"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

//go:embed addon
var addon embed.FS

//go:embed project.godot.in
var projectTemplate string

const (
	addonFolder = "addons/surefoot"
	levelFolder = "surefoot"
	projectFile = "project.godot"
	// releasedLedger is where the first release listed what it had exported.
	releasedLedger = addonFolder + "/exported.sha256"
)

// Export returns the files to write, by their paths below the output folder:
// the addon in addons/surefoot, and each level in surefoot.
//
// Existing is that folder as it is now, and may be nil. If it holds no project,
// the files include one that plays the levels. A file that Export did not write,
// or that has been edited since, is never replaced: it is left out if there is
// nothing new for it, and is a [*level.Error] otherwise. So is a project for a
// Godot before 4.4. Where a level is replaced that may have been edited, or may be
// another of its name, the files include a copy of it in .surefoot-replaced.
func Export(files []*cert.File, existing fs.FS) (map[string][]byte, error) {
	bundle, err := Bundle(files, existing)
	if err != nil {
		return nil, err
	}
	return bundle.Tree(existing)
}

// Bundle is [Export] for the surefoot command, which also knows where each level is from.
func Bundle(files []*cert.File, existing fs.FS) (*output.Bundle, error) {
	project, isProject := contentOf(existing, projectFile)
	if err := checkVersion(project); err != nil {
		return nil, err
	}
	parts, err := addonParts()
	if err != nil {
		return nil, err
	}
	var names output.Names
	for _, f := range files {
		if err := f.Validate(); err != nil {
			return nil, err
		}
		var text bytes.Buffer
		if err := f.Write(&text); err != nil {
			return nil, err
		}
		name := path.Join(levelFolder, names.Take(f.Level.Name)+output.Extension(f))
		parts[name] = output.Part{Content: text.Bytes(), Level: f, Recognise: earlier.Export(&f.Level)}
	}
	stirImports(parts, existing)
	if !isProject {
		tickRate := level.DefaultPlayer().TickRate
		if len(files) > 0 {
			tickRate = files[0].Player.TickRate
		}
		parts[projectFile] = output.Part{Content: fmt.Appendf(nil, projectTemplate, tickRate), Users: true}
	}
	released, _ := contentOf(existing, releasedLedger)
	return &output.Bundle{Parts: parts, SparesEdits: true, Released: released}, nil
}

// stirImports adds a blank line to each level's options when the importer is new. Godot compares
// an import's version with the importer's only if a file has changed, and would keep the old nodes.
func stirImports(parts map[string]output.Part, existing fs.FS) {
	const importer = addonFolder + "/internal/importer.gd"
	if old, present := contentOf(existing, importer); !present || output.Same(old, parts[importer].Content) {
		return
	}
	// What cannot be read is not one of Godot's imports either.
	_ = fs.WalkDir(existing, ".", func(name string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(name, ".surefoot.import") || strings.HasSuffix(name, ".surefootpack.import") {
			if options, err := fs.ReadFile(existing, name); err == nil {
				parts[name] = output.Part{Content: append(slices.Clip(options), '\n'), Basis: options, Users: true, Follows: importer}
			}
		}
		return nil
	})
}

func addonParts() (map[string]output.Part, error) {
	table, err := movesSource()
	if err != nil {
		return nil, err
	}
	sheet, err := sheetSource()
	if err != nil {
		return nil, err
	}
	parts := map[string]output.Part{movesScript: {Content: table}, sheetScript: {Content: slices.Clone(sheet)}}
	return parts, fs.WalkDir(addon, "addon", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := addon.ReadFile(name)
		parts[addonFolder+name[len("addon"):]] = output.Part{Content: content}
		return err
	})
}

// contentOf also reports whether anything is at the path, even something that cannot be read.
func contentOf(folder fs.FS, name string) (content []byte, present bool) {
	if folder == nil {
		return nil, false
	}
	content, _ = fs.ReadFile(folder, name) // what cannot be read matches nothing, and so is spared
	_, err := fs.Stat(folder, name)
	return content, err == nil
}
