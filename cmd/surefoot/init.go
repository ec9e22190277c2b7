package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

func newInit() *cobra.Command {
	var preset, player, out string
	cmd := &cobra.Command{
		Use:   "init [CONFIG.toml]",
		Short: "Write a commented config to edit",
		Args:  arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.Flags().Changed("output") {
				return usage("the file to write is named twice", "give it as an argument or with -o")
			} else if len(args) > 0 {
				out = args[0]
			}
			text, err := config.Template(preset, player)
			if err != nil {
				return err
			}
			if err := create(out, text); err != nil {
				return err
			}
			fmt.Printf("wrote %s\nnext: edit it, then run: surefoot generate %s\n", out, out)
			return nil
		},
	}
	cmd.Flags().StringVar(&preset, "preset", config.DefaultPreset, "the built-in config to start from: "+strings.Join(config.Names(config.Presets), ", "))
	cmd.Flags().StringVar(&player, "player", config.DefaultPlayer, "the built-in player to start from: "+strings.Join(config.Names(config.Players), ", "))
	cmd.Flags().StringVarP(&out, "output", "o", "surefoot.toml", "the file to write")
	return cmd
}

// create writes a file that the user is to edit, and so never replaces one.
func create(path string, content []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return &level.Error{File: path, Cause: "already exists", Hint: "choose another name with -o, or remove it first"}
	}
	return output.WriteBytes(path, content)
}
