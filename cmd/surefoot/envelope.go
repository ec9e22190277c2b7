package main

import (
	"fmt"
	"math"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
)

type envelopeRow struct {
	Slack int `json:"slack"`
	challenges.Limits
}

func newEnvelope() *cobra.Command {
	var s settings
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "envelope [CONFIG.toml]",
		Short: "Show how high and far a player can jump, at each slack",
		Args:  arguments(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			cfg, err := s.load(args)
			if err != nil {
				return err
			}
			e, err := challenges.NewEnvelope(cfg.Player)
			if err != nil {
				return err
			}
			chosen := cert.DefaultSlack(cfg.Player.TickRate)
			var rows []envelopeRow
			for slack := 0; slack <= 2*chosen; slack += 1 + chosen/8 {
				rows = append(rows, envelopeRow{slack, e.Limits(slack, cfg.Proof.Margin)})
			}
			if cfg.Proof.Slack != nil {
				chosen = *cfg.Proof.Slack
			}
			if at, listed := slices.BinarySearchFunc(rows, chosen, func(r envelopeRow, slack int) int { return r.Slack - slack }); !listed {
				rows = slices.Insert(rows, at, envelopeRow{chosen, e.Limits(chosen, cfg.Proof.Margin)})
			}
			if asJSON {
				printJSON(map[string]any{"apex": e.Apex(), "rise": e.Rise(), "air_ticks": e.AirTicks(), "margin": cfg.Proof.Margin, "limits": rows})
				return nil
			}
			printf("A jump on flat ground rises %.1f px and lands on tick %d. The highest flight rises %.1f px.\n", e.Apex(), e.AirTicks(), e.Rise())
			printf("At top speed, with a margin of %g px, the limits in px are:\n\n", cfg.Proof.Margin)
			return printEnvelope(rows, chosen, cfg.Player.TickRate)
		},
	}
	s.addFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func printEnvelope(rows []envelopeRow, chosen, tickRate int) error {
	table := tabwriter.NewWriter(&stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "slack\tms\twindow\twidest gap\thighest ledge\tlongest spikes\tnarrowest enemy\trun-up\tbuffer\t")
	for _, r := range rows {
		fmt.Fprintf(table, "%d\t%d\t", r.Slack, (2000*r.Slack/tickRate+1)/2)
		for _, size := range []float64{math.Ceil(r.Window), r.Gap, r.Ledge, r.Spikes, math.Ceil(r.TargetWidth), math.Ceil(r.RunUp), math.Ceil(r.Buffer)} {
			if size == 0 {
				fmt.Fprint(table, "-\t")
			} else {
				fmt.Fprintf(table, "%.0f\t", math.Floor(size))
			}
		}
		if r.Slack == chosen {
			fmt.Fprint(table, "  <- in use")
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
