// Package configs embeds the built-in presets and players, which are commented TOML files.
package configs

import "embed"

// FS holds presets/NAME.toml, players/NAME.toml, encounters/KIND.toml and rooms/NAME.txt.
//
//go:embed presets players encounters rooms
var FS embed.FS

// Plan is a commented plan for backward design.
//
//go:embed plan.toml
var Plan string
