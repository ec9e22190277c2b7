// Package floors holds only a test, which holds the drawing in docs/architecture.md to the imports.
package floors
