package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
)

// planOutputs gives each input a file of its own, and checks that all of them may be written.
func (c *certifyCommand) planOutputs(cmd *cobra.Command, args []string, inputs []input) (refusal error) {
	c.outputs = map[input]string{}
	if c.out == "" {
		return nil
	}
	isInput := map[string]bool{}
	for _, in := range inputs {
		isInput[in.path] = true
	}
	used := map[string]bool{}
	for _, in := range inputs {
		if in.err != nil {
			continue
		}
		path, stem := c.out, withExtension(c.out, "")
		intoFolder := len(args) > 1 || args[0] != in.path || isFolder(c.out)
		if intoFolder {
			stem = filepath.Join(c.out, withExtension(in.within, ""))
		}
		if in.room != "" {
			stem += "-" + output.SafeName(in.room)
		}
		if intoFolder || in.room != "" && !output.IsStream(c.out) {
			path = stem + ".json"
			for n := 2; used[strings.ToLower(path)]; n++ {
				path = fmt.Sprintf("%s-%d.json", stem, n)
			}
		}
		// Not even --force puts the result in place of what it is read from.
		if (isInput[path] || sameFile(path, in.path, c.player, c.Rules)) && holdsOtherFormat(path) {
			return usage("-o would replace "+path+", which is not a Surefoot file", "choose another name or folder")
		}
		c.outputs[in], used[strings.ToLower(path)] = path, true
	}
	batch.Run(cmd.Context(), jobs(cmd), slices.Values(inputs), func(in input) error {
		if out := c.outputs[in]; out == "" || sameFile(out, in.path) {
			return nil
		}
		return c.writer.Check(c.outputFor(cmd.Context(), in))
	}, func(err error) bool {
		refusal = err
		return err == nil
	})
	return refusal
}

func holdsOtherFormat(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	_, err := readFile(path)
	return err != nil
}

// outputFor returns the file to write for an input, without its content. Its path is empty if there is none.
func (c *certifyCommand) outputFor(ctx context.Context, in input) output.File {
	path, file := in.path, output.File{Path: c.outputs[in]}
	if sameFile(file.Path, path) && !output.IsStream(path) {
		file.Basis, _ = os.ReadFile(path) // opening it as a level reports the fault
		file.Recognise = func(old []byte) bool { return recognise.Level(ctx, old) != nil }
		return file
	}
	file.Sources = []output.Source{output.FromFile(path)}
	file.Recognise = func(old []byte) bool {
		opened, err := c.opener.InRoom(in.room).Open(path)
		return err == nil && recognise.Certified(ctx, old, &opened.Level)
	}
	return file
}
