// Package challenges says what a player can be asked to do, and builds it.
//
// An [Envelope] gives the figures: how high and far a player jumps, and how large each kind of
// challenge may be at a given slack. They come from the same ticks as the proofs, not from the
// formula for a parabola.
//
// A [Jumper] builds the challenges for package levelgen, one kind to a file: pits, spikes and blocks
// to avoid, targets to attack, and rides, saws, balls and guards to time. It picks the take-off
// window first. That fixes the earliest and the latest flight, and since a flight is concave,
// whatever is under both is under every flight between them. Each obstacle is then made as large as
// that space allows, so the jump works by construction and its window is no wider than asked.
//
//	      earliest .--.--. latest
//	             .'  /\   '.
//	            /   /  \    \
//	___________/___/ ^^ \____\__________
//	          window     landing
//
// An Envelope speaks in pixels. Everything else is in the checker's units, 65,536 to a pixel, and
// changes with the generator. Nothing here is trusted.
package challenges
