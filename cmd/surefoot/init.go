package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/configs"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
)

type initCommand struct {
	preset, player, rules, encounter, rooms, out string
	plan                                         bool
	writer                                       output.Writer
}

func newInit() *cobra.Command {
	var c initCommand
	cmd := &cobra.Command{
		Use:   "init [CONFIG.toml | LEVEL]",
		Short: "Write a commented config or plan to edit, or the rules for reading a hand-made level",
		Args:  arguments(0, 1),
		RunE:  c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.preset, "preset", config.DefaultPreset, "the built-in config to start from: "+strings.Join(config.Names(config.Presets), ", "))
	flags.StringVar(&c.player, "player", config.DefaultPlayer, "the built-in player to start from: "+strings.Join(config.Names(config.Players), ", "))
	flags.BoolVar(&c.plan, "plan", false, "write a plan for surefoot design (default: plan.toml)")
	flags.StringVar(&c.encounter, "encounter", "", "write an encounter to certify instead: rally, duel or skirmish")
	flags.StringVar(&c.rooms, "rooms", "", "write some rooms for generate --rooms into this `DIR` instead")
	flags.StringVar(&c.rules, "rules", "", "for a level, the rules to start from")
	flags.StringVarP(&c.out, "output", "o", "", "the file to write (default: surefoot.toml, or for a level NAME.rules.toml)")
	writesWith(cmd, &c.writer)
	return cmd
}

func (c *initCommand) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("rooms") {
		return c.writeRooms(args)
	}
	if len(args) > 0 {
		if extension := filepath.Ext(args[0]); extension != "" && !strings.EqualFold(extension, ".toml") {
			return c.writeRules(args[0])
		}
		if c.out != "" {
			return usage("the file to write is named twice", "give it as an argument or with -o")
		}
		c.out = args[0]
	}
	switch {
	case cmd.Flags().Changed("encounter"):
		return c.writeEncounter()
	case c.plan:
		return c.writePlan()
	}
	return c.writeConfig()
}

func (c *initCommand) writeConfig() error {
	out := cmp.Or(c.out, "surefoot.toml")
	text, err := config.Template(c.preset, c.player)
	if err != nil {
		return err
	}
	if text, err = withFreeName(text, out); err != nil {
		return err
	}
	return c.create(out, text, "generate "+out)
}

// withFreeName names a config's levels after its file if their name is in use beside it, since they would compete for the same files.
func withFreeName(text []byte, path string) ([]byte, error) {
	document, err := tomlfile.Read(bytes.NewReader(text), path)
	if err != nil {
		return nil, err
	}
	name, _ := document.Text("level.name")
	if !isNameInUse(path, name) {
		return text, nil
	}
	base := output.SafeName(stem(path))
	name = base
	for n := 2; isNameInUse(path, name); n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	return tomlfile.Apply(text, path, []tomlfile.Edit{{Table: "level", Lines: tomlfile.Line("name", name)}})
}

func (c *initCommand) writePlan() error {
	out := cmp.Or(c.out, "plan.toml")
	text, err := config.PlanTemplate(c.preset, c.player)
	if err != nil {
		return err
	}
	return c.create(out, text, "design "+out)
}

func (c *initCommand) writeEncounter() error {
	kind := strings.ToLower(strings.TrimSpace(c.encounter))
	text, err := fs.ReadFile(configs.FS, "encounters/"+kind+".toml")
	if err != nil {
		return usage(fmt.Sprintf("--encounter %q is not known", kind), "use rally, duel or skirmish")
	}
	out := cmp.Or(c.out, kind+".toml")
	return c.create(out, text, "certify "+out)
}

func (c *initCommand) writeRules(path string) error {
	out := cmp.Or(c.out, stem(path)+".rules.toml")
	if sameFile(out, path) {
		return usage("-o would replace "+out+", which is the level itself", "name a .toml file")
	}
	opener, err := levelfile.NewOpener(levelfile.Options{Rules: c.rules})
	if err != nil {
		return err
	}
	text, err := produced(func(w io.Writer) error { return opener.WriteRules(w, path) })
	if err != nil {
		return err
	}
	return c.create(out, text, "certify "+path+" --rules "+out)
}

// create writes a file that is the user's from then on, and says which command to run on it.
func (c *initCommand) create(path string, content []byte, next string) error {
	if err := c.checkIsNew(path); err != nil {
		return err
	}
	if err := c.writer.Write(output.File{Path: path, Content: content}); err != nil {
		return err
	}
	printf("wrote %s\nnext: edit it, then run: surefoot %s\n", printable(path), printable(next))
	return nil
}

// checkIsNew checks a file without its content, so that init never reports an old file as a new one.
func (c *initCommand) checkIsNew(path string) error {
	err := c.writer.Check(output.File{Path: path})
	if refusal, ok := errors.AsType[*output.Refusal](err); ok {
		refusal.Fault.Cause = "already exists, so it is kept"
	}
	return err
}

func (c *initCommand) writeRooms(args []string) error {
	if c.rooms == "" || c.out != "" || len(args) > 0 {
		return usage("--rooms takes the folder to write, and no other file", "use it as: surefoot init --rooms DIR")
	}
	entries, err := fs.ReadDir(configs.FS, "rooms")
	if err != nil {
		return err
	}
	var files []output.File
	for _, entry := range entries {
		file := output.File{Path: filepath.Join(c.rooms, entry.Name())}
		file.Content, err = fs.ReadFile(configs.FS, "rooms/"+entry.Name())
		if err := cmp.Or(err, c.checkIsNew(file.Path)); err != nil {
			if refusal, ok := errors.AsType[*output.Refusal](err); ok {
				refusal.Fault.Hint = "choose another folder, or move the file; --force replaces it"
			}
			return err
		}
		files = append(files, file)
	}
	if err := c.writer.Write(files...); err != nil {
		return err
	}
	printf("wrote %s to %s\nnext: edit them, then run: surefoot generate --rooms %[2]s\n", counted(len(files), "room"), printable(c.rooms))
	return nil
}
