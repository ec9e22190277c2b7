//go:build !full

package testenv

// Full says that the long versions of the tests are wanted: go test -tags full.
const Full = false
