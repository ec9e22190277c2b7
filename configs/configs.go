// Package configs embeds the built-in presets and players, which are commented TOML files.
package configs

import "embed"

// FS holds presets/NAME.toml and players/NAME.toml.
//
//go:embed presets players
var FS embed.FS
