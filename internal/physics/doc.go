// Package physics defines the game: one tick of movement, for a single state
// ([World.Step]) and for a set of states ([World.MoveBox]).
//
// All of it is integer arithmetic, so that every machine and every port agrees
// to the bit. Floating point appears only in convert.go, where the numbers of a
// file are rounded once.
//
// The player is a box, but the code moves only a point: the middle of its feet.
// Each solid is grown by the box instead, and the space that is left is cut into
// upright slabs. Inside a slab, free space is a stack of layers, each between a
// straight floor and a straight ceiling.
//
//	|  slab  |    slab    | slab |
//	|########|############|######|
//	|        |  layer 1   |      |
//	| layer 0|============| layer 0      = a one-way floor
//	|        |  layer 0 _.|------|
//	|________|______.--'##|######|
package physics
