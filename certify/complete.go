package certify

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
)

// Complete fills in the figures of a draft certificate, and verifies it as [Verify] does.
//
// The draft needs its slack, its margin, the first segment's entry, and each
// segment's links, phases and takes. A segment whose entry is left empty gets
// the exit of the one before it. Headroom is measured where it is not nil.
// A gate needs all but its closed ground, though a guess at that saves time, and a camera's figures are filled in
// where they are zero. A pack's chunks must be complete already.
// It does not hold gates to flings, so [Verify] may establish more of what every win takes.
func Complete(ctx context.Context, f *cert.File) (Established, error) {
	return drafting.Complete(ctx, f)
}
