package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

func newInit() *cobra.Command {
	var preset, player, rules, game, out string
	var plan bool
	cmd := &cobra.Command{
		Use:   "init [CONFIG.toml | LEVEL]",
		Short: "Write a commented config or plan to edit, or the rules for reading a hand-made level",
		Args:  arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			named := cmd.Flags().Changed("output")
			if len(args) > 0 && !strings.EqualFold(filepath.Ext(args[0]), ".toml") && filepath.Ext(args[0]) != "" {
				if !named {
					out = strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])) + ".rules.toml"
				}
				return initRules(args[0], rules, out)
			}
			if len(args) > 0 && named {
				return usage("the file to write is named twice", "give it as an argument or with -o")
			} else if len(args) > 0 {
				out = args[0]
			}
			if cmd.Flags().Changed("encounter") {
				return initEncounter(game, out, named || len(args) > 0)
			}
			template, next := config.Template, "generate"
			if plan {
				if template, next = config.PlanTemplate, "design"; !named && len(args) == 0 {
					out = "plan.toml"
				}
			}
			text, err := template(preset, player)
			if err != nil {
				return err
			}
			if err := create(out, text); err != nil {
				return err
			}
			printf("wrote %s\nnext: edit it, then run: surefoot %s %s\n", out, next, out)
			return nil
		},
	}
	cmd.Flags().StringVar(&preset, "preset", config.DefaultPreset, "the built-in config to start from: "+strings.Join(config.Names(config.Presets), ", "))
	cmd.Flags().StringVar(&player, "player", config.DefaultPlayer, "the built-in player to start from: "+strings.Join(config.Names(config.Players), ", "))
	cmd.Flags().BoolVar(&plan, "plan", false, "write a plan for surefoot design (default: plan.toml)")
	cmd.Flags().StringVar(&game, "encounter", "", "write an encounter to certify instead: rally, duel or skirmish")
	cmd.Flags().StringVar(&rules, "rules", "", "for a level, the rules to start from")
	cmd.Flags().StringVarP(&out, "output", "o", "surefoot.toml", "the file to write (for a level: NAME.rules.toml)")
	return cmd
}

func initRules(path, rules, out string) error {
	opener, err := levelfile.NewOpener(levelfile.Options{Rules: rules})
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := opener.WriteRules(&text, path); err != nil {
		return err
	}
	if err := create(out, text.Bytes()); err != nil {
		return err
	}
	printf("wrote %s\nnext: edit it, then run: surefoot certify %s --rules %s\n", out, path, out)
	return nil
}

// create writes a file that the user is to edit, and so never replaces one.
func create(path string, content []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return &level.Error{File: path, Cause: "already exists", Hint: "choose another name with -o, or remove it first"}
	}
	return output.WriteBytes(path, content)
}
