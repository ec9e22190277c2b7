package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/calibrate"
)

func newCalibrate() *cobra.Command {
	var program, out, left, right, jump string
	var force bool
	cmd := &cobra.Command{
		Use:   "calibrate PLAYER.tscn",
		Short: "Measure a Godot player scene, and write its [player] table",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out != "" && !strings.EqualFold(filepath.Ext(out), ".toml") {
				return usage("-o "+out+" is not a TOML file", "name one such as player.toml")
			}
			target := calibrate.Target{Path: out, Scene: args[0], Force: force}
			if out != "" {
				if err := target.Check(); err != nil {
					return err
				}
			}
			profile, err := calibrate.Run(cmd.Context(), calibrate.Options{
				Godot: cmp.Or(program, os.Getenv("GODOT"), "godot"), Scene: args[0],
				Actions: map[string]string{"left": left, "right": right, "jump": jump},
			})
			if err != nil {
				return err
			}
			for _, gap := range profile.Unmodelled {
				fmt.Fprintln(os.Stderr, "warning: not modelled:", printable(gap))
			}
			if out == "" {
				_, err := stdout.Write(profile.TOML())
				return err
			}
			if err := target.Save(profile); err != nil {
				return err
			}
			printf("wrote %s\n%s\nnext: surefoot generate --player %[1]s\n", printable(out), profile.Summary())
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "the TOML file to write (default: standard output)")
	cmd.Flags().BoolVar(&force, "force", false, "replace [player] values that were typed or come from another scene, or a file that is no config")
	cmd.Flags().StringVar(&program, "godot", "", "the Godot 4 program (default: $GODOT, or godot on the PATH)")
	cmd.Flags().StringVar(&left, "left", "ui_left", "the input action that runs left")
	cmd.Flags().StringVar(&right, "right", "ui_right", "the input action that runs right")
	cmd.Flags().StringVar(&jump, "jump", "ui_accept", "the input action that jumps")
	return cmd
}
