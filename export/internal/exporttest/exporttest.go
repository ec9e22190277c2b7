// Package exporttest has the levels that the tests of the exports share.
package exporttest

import (
	"bytes"
	"embed"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

//go:embed testdata
var stored embed.FS

// Stored returns a proven level that was generated once. It is for a test that counts on what is
// where in it, which a change to the generator must not break.
func Stored(tb testing.TB, name string) *cert.File {
	tb.Helper()
	text, err := stored.ReadFile("testdata/" + name + ".json")
	if err != nil {
		tb.Fatal(err)
	}
	f, err := cert.Read(bytes.NewReader(text), name)
	if err != nil {
		tb.Fatal(err)
	}
	return f
}
