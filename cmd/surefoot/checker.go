package main

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
)

// checkerIn returns the checker by which the program knows its own files.
func checkerIn(ctx context.Context) recognise.Checker {
	return func(f *cert.File) bool {
		_, err := certify.Verify(ctx, f)
		return err == nil
	}
}
