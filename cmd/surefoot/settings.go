package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/challenges/sheets"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// settings are the flags that say which config to use.
type settings struct {
	preset, player string
	sets           []string
	stack          config.Stack
}

func (s *settings) addFlags(cmd *cobra.Command) {
	s.addPlayerFlag(cmd)
	s.addConfigFlags(cmd)
}

func (s *settings) addConfigFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.preset, "preset", "", "start from a built-in config: "+strings.Join(config.Names(config.Presets), ", "))
	cmd.Flags().StringArrayVar(&s.sets, "set", nil, "override one key, as `TABLE.KEY=VALUE`; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("preset", cobra.FixedCompletions(config.Names(config.Presets), cobra.ShellCompDirectiveNoFileComp))
}

func (s *settings) addPlayerFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.player, "player", "", "a player's TOML file, or a built-in player: "+strings.Join(config.Names(config.Players), ", "))
}

// load stacks the preset, the files, the player and the --set flags, in that order.
func (s *settings) load(files []string) (levelgen.Config, error) {
	var cfg levelgen.Config
	if err := s.decode(files, &cfg); err != nil {
		return cfg, err
	}
	return cfg, s.stack.Place(cfg.Validate())
}

// sourceOf is what the levels of a config are made from: its file, or else its preset.
func sourceOf(files []string, cfg *levelgen.Config) output.Source {
	if len(files) > 0 {
		return output.FromFile(files[0])
	}
	return output.BuiltIn("the preset " + cfg.Preset)
}

func (s *settings) decode(files []string, into any) error {
	s.stack = nil
	for _, file := range files {
		if err := s.stack.AddFile(file); err != nil {
			return err
		}
		if s.preset != "" && s.stack.Sets("level.style") {
			fmt.Fprintf(os.Stderr, "warning: %s sets level.style, and its keys override those of --preset %s\n", printable(file), printable(s.preset))
		}
	}
	if s.player != "" {
		if err := s.stack.AddPlayer(s.player); err != nil {
			return err
		}
		if !s.stack.Sets("player") {
			fmt.Fprintf(os.Stderr, "warning: %s has no [player] table, so the player is %s\n", printable(s.player), config.DefaultPlayer)
		}
	}
	for _, setting := range s.sets {
		if err := s.stack.AddSetting(setting); err != nil {
			return err
		}
	}
	if _, isConfig := into.(*levelgen.Config); isConfig && s.isPlan() {
		return s.stack.Place(usage("is a plan, with a goal or things of its own", "build it with surefoot design"))
	}
	for _, kind := range sheets.Kinds {
		if s.stack.Sets(string(kind)) {
			return s.stack.Place(usage("is an encounter, with a ["+string(kind)+"] table", "prove it with surefoot certify, whose -o writes a level with its room"))
		}
	}
	if s.stack.Sets("char") {
		return s.stack.Place(usage("holds rules for reading a level, with a [char] table", "give it to surefoot certify with --rules"))
	}
	return s.stack.Decode(into, s.preset)
}

func (s *settings) isPlan() bool { return s.stack.Sets("goal") || s.stack.Sets("thing") }
