package testworld

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

// StoredPath returns where a level of the first release is kept. It does not change when the generator does.
func StoredPath(tb testing.TB, name string) string {
	tb.Helper()
	return filepath.Join(testenv.Root(tb), "certify", "testdata", "surefoot-1", name+".json")
}

// Stored reads the level at [StoredPath].
func Stored(tb testing.TB, name string) *cert.File {
	tb.Helper()
	file, err := os.Open(StoredPath(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	f, err := cert.Read(file, name)
	if err != nil {
		tb.Fatal(err)
	}
	return f
}
