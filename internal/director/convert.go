package director

import "math"

// Whole is a difficulty of 1. It is a power of ten, so that decimals add up as they are written.
const Whole = 1_000_000

// Units rounds a difficulty.
func Units(difficulty float64) int64 { return int64(math.Round(difficulty * Whole)) }

// Figure is the inverse of [Units].
func Figure(units int64) float64 { return float64(units) / Whole }
