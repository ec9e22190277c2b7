package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/asked"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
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
		path := c.out
		stem := withExtension(c.out, "")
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
		c.outputs[in] = path
		used[strings.ToLower(path)] = true
	}
	check := func(in input) error {
		if out := c.outputs[in]; out == "" || sameFile(out, in.path) {
			return nil
		}
		return c.writer.Check(c.outputFor(cmd.Context(), in))
	}
	batch.Run(cmd.Context(), jobs(cmd), slices.Values(inputs), check, func(err error) bool {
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
	path := in.path
	file := output.File{Path: c.outputs[in]}
	if sameFile(file.Path, path) && !output.IsStream(path) {
		file.Basis, _ = os.ReadFile(path) // opening it as a level reports the fault
		file.Recognise = func(old []byte) bool { return recognise.Level(checkerIn(ctx), old) != nil }
		return file
	}
	file.Sources = []output.Source{output.FromFile(path)}
	file.Recognise = func(old []byte) bool {
		opened, err := c.opener.InRoom(in.room).Open(path)
		return err == nil && recognise.Certified(checkerIn(ctx), old, &opened.Level)
	}
	return file
}

// putsInChoices reports whether the flags give a file that is certified in place something that it
// did not have, and that its source would not give again: a start, a goal, a player, tolerances or a camera.
func (c *certifyCommand) putsInChoices(file *output.File, opened *levelfile.File, o *certify.Options) bool {
	if file.Basis == nil {
		return false
	}
	before, beforeErr := cert.Read(bytes.NewReader(file.Basis), "")
	after, afterErr := cert.Read(bytes.NewReader(file.Content), "")
	if beforeErr != nil || afterErr != nil || c.wanted.Camera != nil {
		return true
	}
	if slack, margin := (asked.Given{}).For(opened, &after.Player); slack != o.Slack || margin != o.Margin {
		return true
	}
	return !reflect.DeepEqual(before.Player, after.Player) || !reflect.DeepEqual(before.Level, after.Level)
}
