package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio"
	"github.com/surefoot-pcg/surefoot/internal/config"
)

// studioPort is tried first, so that an open page finds a studio that was started again.
const studioPort = 7878

func newStudio() *cobra.Command {
	var q question
	var o studio.Options
	var port int
	var seed string
	cmd := &cobra.Command{
		Use:   "studio [FILE]",
		Short: "See, tune, edit and play a level in the browser, with its proof kept up to date",
		Example: `  surefoot studio
  surefoot studio my.toml --seed 7
  surefoot studio level.tmx --player hero.toml`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if o.Seed, err = strconv.ParseUint(strings.TrimSpace(seed), 10, 64); err != nil {
				return usage("--seed "+seed+" is not valid", "a seed is a whole number from 0 up")
			}
			if err := q.prepare(cmd); err != nil {
				return err
			}
			o.Reading = q.Options
			o.Slack = q.given.Slack
			o.Margin = q.given.Margin
			o.WhosePlayer = q.whosePlayer
			if len(args) > 0 {
				o.Path = args[0]
			}
			return serveStudio(cmd, o, port)
		},
	}
	q.addFlags(cmd)
	cmd.Flags().StringVar(&o.Preset, "preset", "", "start from a built-in config: "+strings.Join(config.Names(config.Presets), ", "))
	cmd.Flags().StringVar(&seed, "seed", "1", "the first seed to show")
	cmd.Flags().IntVar(&port, "port", studioPort, "the port on 127.0.0.1; 0 is any that is free, as is the default if it is taken")
	return cmd
}

func serveStudio(cmd *cobra.Command, o studio.Options, port int) error {
	s, err := studio.Open(cmd.Context(), o)
	if err != nil {
		return err
	}
	listener, err := studio.Listen(port)
	if err != nil && !cmd.Flags().Changed("port") {
		listener, err = studio.Listen(0)
	}
	if err != nil {
		return usage(fmt.Sprintf("--port %d cannot be used: %v", port, err), "choose another, or 0 for any that is free")
	}
	printf("the studio is at http://%s\n", listener.Addr())
	fmt.Fprintln(os.Stderr, "open that in a browser; press Ctrl-C to stop")
	err = s.Serve(listener)
	if s.Unsaved() {
		fmt.Fprintln(os.Stderr, "warning: there are unsaved changes; leave the page open and start the studio again, and it offers them back")
	}
	return err
}
