package configs

import "embed"

// Rules holds the built-in rules for text levels, as rules/NAME.toml.
//
//go:embed rules/*.toml
var Rules embed.FS
