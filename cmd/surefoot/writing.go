package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
)

const forceUsage = "replace files that would be kept: those that were edited, or not written by Surefoot from the same source"

// writesWith gives a command --force, and closes its writer when it has run.
func writesWith(cmd *cobra.Command, w *output.Writer) {
	cmd.Flags().BoolVar(&w.Force, "force", false, forceUsage)
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return closeAfter(w, run(cmd, args)) }
}

// closeAfter closes a writer, and returns the outcome of the work unless the closing has something new to report.
func closeAfter(w *output.Writer, outcome error) error {
	tellOfCopies(w.TakeCopies())
	if err := w.Close(); err != nil && (outcome == nil || isExitCode(outcome)) {
		return err
	}
	return outcome
}

// tellOfCopies says, in one line for the whole command, where the old content is of files that were replaced on a guess.
func tellOfCopies(copies []output.Copy) {
	if len(copies) == 0 {
		return
	}
	const note = "note: Surefoot cannot be sure that %s held no edits and came from the same source, so the old content is in %s\n"
	if len(copies) == 1 {
		fmt.Fprintf(os.Stderr, note, printable(copies[0].Of), printable(copies[0].Path))
		return
	}
	var folders []string
	for _, kept := range copies {
		folders = append(folders, kept.Folder)
	}
	fmt.Fprintf(os.Stderr, note, counted(len(copies), "replaced file"), printable(strings.Join(slices.Compact(folders), ", ")))
}

// produced returns what a function writes.
func produced(write func(io.Writer) error) ([]byte, error) {
	var content bytes.Buffer
	err := write(&content)
	return content.Bytes(), err
}

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

func isSVG(path string) bool { return strings.EqualFold(filepath.Ext(path), ".svg") }

func isPicture(path string) bool { return isSVG(path) || strings.EqualFold(filepath.Ext(path), ".png") }

// pictureFile is a picture of the level or the plan in some files.
func pictureFile(path string, subjects ...string) output.File {
	file := output.File{Path: path, Recognise: recognise.Picture}
	for _, subject := range subjects {
		file.Sources = append(file.Sources, output.FromFile(subject))
	}
	return file
}

// addNoProof gives a command that draws a picture the flag that leaves the proof out of it.
func addNoProof(cmd *cobra.Command, hideProof *bool) {
	cmd.Flags().BoolVar(hideProof, "no-proof", false, "draw the level alone, without its proof")
}

// draw fills in a picture's content.
func draw(file *output.File, f *cert.File, options picture.Options) (err error) {
	encode := picture.PNG
	if isSVG(file.Path) {
		encode = picture.SVG
	}
	file.Content, err = produced(func(w io.Writer) error { return encode(w, f, options) })
	return err
}
