// Package earlier knows the levels that an earlier export left in a folder with no ledger.
package earlier

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
	"github.com/surefoot-pcg/surefoot/level"
)

// Export returns the test for what an export to an engine wrote for an earlier state of the level.
func Export(l *level.Level) func(content []byte) bool { return recognise.Exported(holds, l) }

// holds needs no context, since the checker's work is bounded.
func holds(f *cert.File) bool {
	_, err := certify.Verify(context.Background(), f)
	return err == nil
}
