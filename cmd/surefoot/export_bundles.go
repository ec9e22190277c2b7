package main

import (
	"io/fs"
	"path"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/smt"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
)

// byFileName returns the levels by the names that an export gives them.
func byFileName(files []*cert.File) map[string]*cert.File {
	var names output.Names
	levels := map[string]*cert.File{}
	for _, f := range files {
		levels[names.Take(f.Level.Name)] = f
	}
	return levels
}

func tiledBundle(files []*cert.File, existing fs.FS) (*output.Bundle, error) {
	tree, err := tiled.Export(files, nil)
	if err != nil {
		return nil, err
	}
	parts := map[string]output.Part{}
	levels := byFileName(files)
	for name, content := range tree {
		if path.Ext(name) == ".tmx" {
			parts[name] = output.Part{Content: content, Level: levels[withExtension(name, "")], Recognise: recognise.Map}
		} else if _, err := fs.Stat(existing, name); err != nil {
			// The picture of the tiles is the designer's to repaint.
			parts[name] = output.Part{Content: content, Users: true}
		}
	}
	return &output.Bundle{Parts: parts}, nil
}

// smtBundle also removes the scripts of claims that a level no longer makes, which would be taken for its own.
func smtBundle(files []*cert.File, existing fs.FS) (*output.Bundle, error) {
	tree, err := smt.Export(files, nil)
	if err != nil {
		return nil, err
	}
	parts := map[string]output.Part{}
	levels := byFileName(files)
	for folder := range levels {
		entries, _ := fs.ReadDir(existing, folder) // a folder that cannot be listed is reported when it is written to
		for _, entry := range entries {
			if name := path.Join(folder, entry.Name()); path.Ext(name) == ".smt2" && tree[name] == nil {
				tree[name] = nil
			}
		}
	}
	for name, content := range tree {
		folder, _, _ := strings.Cut(name, "/")
		f := levels[folder]
		parts[name] = output.Part{Content: content, Level: f, Recognise: func(old []byte) bool { return recognise.SMT(old, f.Level.Name) }}
	}
	return &output.Bundle{Parts: parts}, nil
}
