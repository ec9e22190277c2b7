// Package moves defines all that a player can do, once.
//
// A [Move] is a few rules: when these facts hold at the start of a tick, take
// these actions. The rules are data, so the same ones serve every reader:
//
//	Step and the replay of boxes   run the [Program] for a state's facts
//	the sweep and the envelope     use the [Bounds] of all the programs
//	the C# core and the monitor    interpret the [Table], which each export writes
//
// Each move is one file here. A new move needs code elsewhere only if it needs
// a new [Fact] or a new [Verb].
package moves
