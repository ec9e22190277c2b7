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
//
// The files, in the order in which to read them:
//
//   - Geometry: fixed, geometry, polygon, area and area_in_place.
//   - The player: body, buttons, state, effect, and convert, which rounds its numbers.
//   - Terrain: outline grows the solids, cut makes the slabs, and ground joins their floors.
//   - The world: world and build; zone, storeys and touch for what the body passes through; edges, wrap, stages and variant.
//   - The tick: step, which calls control, move, platform, fills and meet; mover, adversary and progress.
//   - Boxes: movebox, movebox_walk and movebox_fly, which mirror move, and glide, a short cut for them.
//   - For the checker's other claims: bounds, envelope, engine and snags.
package physics
