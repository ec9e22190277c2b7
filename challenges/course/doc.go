// Package course lays a route of hops between ledges, in any direction, and flies each one before anything is built round it.
//
// A challenge chooses the cells first: it puts a ledge, and asks for a hop to it ([Course.Next], or [Course.Put] and
// [Course.Hop]). The hop is played on the real [physics.World.Step], from both ends of where the player may be, with
// every change of input both on time and late. If some tactic works, the hull of those runs is kept as a tube of air.
// Nothing can be put in a tube afterwards, and no later tube can pass through what has been put.
//
//	            .-~~~-.
//	   .-~~-.  /  ==== \      a tube, and a plank that it passes over
//	  /      \/
//	####     ###      #####   ledges, each with a stand
//
// The player is at rest between hops, so any hop can follow any other. A hop that passes something that moves waits for
// the clock first. Lengths are in the checker's units, and all that is terrain is a whole number of cells from the first ledge.
//
// Runs between the extremes are not played, so the checker may still reject a hop, though it seldom does. Nothing here is trusted.
package course
