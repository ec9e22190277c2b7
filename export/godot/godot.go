// Package godot writes levels into a Godot 4 project, with the addon that
// imports them, replays their certificates and watches that they apply.
package godot

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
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
)

// Export returns the files to write, by their paths below the output folder:
// the addon in addons/surefoot, and each level in surefoot.
//
// Existing is that folder as it is now, and may be nil. If it holds no project,
// the files include one that plays the levels. A file that Export did not write,
// or that has been edited since, is never replaced: it is left out if there is
// nothing new for it, and is a [*level.Error] otherwise.
func Export(files []*cert.File, existing fs.FS) (map[string][]byte, error) {
	tree, err := addonFiles()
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
		tree[path.Join(levelFolder, names.Take(f.Level.Name)+output.Extension(f))] = text.Bytes()
	}
	project, isProject := contentOf(existing, projectFile)
	if olderProject.Match(project) {
		return nil, &level.Error{File: projectFile, Cause: "is a project for Godot 3 or older", Hint: "convert it by opening it in Godot 4, or export to another folder"}
	}
	if err := spareEdits(tree, existing); err != nil {
		return nil, err
	}
	stirImports(tree, existing)
	if !isProject {
		tickRate := level.DefaultPlayer().TickRate
		if len(files) > 0 {
			tickRate = files[0].Player.TickRate
		}
		tree[projectFile] = fmt.Appendf(nil, projectTemplate, tickRate)
	}
	return tree, nil
}

// stirImports adds a blank line to each level's options when the importer is new. Godot compares
// an import's version with the importer's only if a file has changed, and would keep the old nodes.
func stirImports(tree map[string][]byte, existing fs.FS) {
	const importer = addonFolder + "/internal/importer.gd"
	if old, present := contentOf(existing, importer); !present || tree[importer] == nil || hashOf(old) == hashOf(tree[importer]) {
		return
	}
	// What cannot be read is not one of Godot's imports either.
	_ = fs.WalkDir(existing, ".", func(name string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(name, ".surefoot.import") || strings.HasSuffix(name, ".surefootpack.import") {
			if options, err := fs.ReadFile(existing, name); err == nil {
				tree[name] = append(options, '\n')
			}
		}
		return nil
	})
}

// olderProject matches the project files from before Godot 4, which writes version 5.
var olderProject = regexp.MustCompile(`(?m)^config_version\s*=\s*[0-4]\s*$`)

func addonFiles() (map[string][]byte, error) {
	tree := map[string][]byte{}
	return tree, fs.WalkDir(addon, "addon", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			tree[addonFolder+name[len("addon"):]], err = addon.ReadFile(name)
		}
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
