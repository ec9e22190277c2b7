package moves

import "slices"

// A Key is a number in the [player] table that a rule reads.
type Key struct {
	Name string
	Unit Unit
	// Least and Most bound the values that tests draw for it.
	Least, Most float64
	// Index is the key's place in [Keys].
	Index int
}

// A Unit says how a key's number is rounded for the rules.
type Unit string

// The units.
const (
	Speed Unit = "speed" // px/s
	Rate  Unit = "rate"  // px/s², where zero is instant
	Share Unit = "share" // from 0 to 1
	Ticks Unit = "ticks" // a whole number, up to 127
)

var keys []*Key

// NewKey lists a key that level.Player declares.
func NewKey(name string, unit Unit, least, most float64) *Key {
	key := &Key{Name: name, Unit: unit, Least: least, Most: most, Index: len(keys)}
	keys = append(keys, key)
	return key
}

// Keys returns all that the rules read.
func Keys() []*Key { return slices.Clone(keys) }
