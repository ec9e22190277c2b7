package check

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/argument"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
)

// checkArgument checks the certificate's argument against a win, if it has one. A refutation may then rest on it.
func (v *verifier) checkArgument() error {
	c := v.c
	if c.Argument == nil {
		return nil
	}
	if Wins(c.Verdict) || len(v.w.Goals) == 0 {
		return claim.Unbacked(claim.Argument, "an argument against a win is for a level that has a goal, and is not won")
	}
	name, err := argument.Check(v.newSetting(v.w, c.Margin), c.Argument)
	if err != nil {
		return err
	}
	v.add(name)
	return nil
}
