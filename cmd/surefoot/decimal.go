package main

import (
	"errors"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A decimal is a numeric flag that takes no other base. Left alone, pflag reads 010 as eight.
type decimal struct{ pflag.Value }

var (
	wholeNumber   = regexp.MustCompile(`^([-+]?)0*(\d+)$`)
	decimalNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

func (d decimal) Set(text string) error {
	text = strings.TrimSpace(text)
	switch {
	case d.Type() == "int" && !wholeNumber.MatchString(text):
		return errors.New("it must be a whole number, such as 4")
	case !decimalNumber.MatchString(text):
		return errors.New("it must be a number, such as 2 or 0.5")
	case d.Value.Set(wholeNumber.ReplaceAllString(text, "$1$2")) != nil:
		return errors.New("it is too large")
	}
	return nil
}

// readNumbersAsDecimal applies to the flags of a command and of all those below it.
func readNumbersAsDecimal(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if kind := flag.Value.Type(); kind == "int" || kind == "float64" {
			flag.Value = decimal{flag.Value}
		}
	})
	for _, below := range cmd.Commands() {
		readNumbersAsDecimal(below)
	}
}
