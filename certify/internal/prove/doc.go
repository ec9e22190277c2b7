// Package prove searches for witnesses. It is not trusted: every move that it
// finds has been played by the checker, and so is the certificate made of them.
//
// A place is a safe stretch of ground, and an aim is somewhere to get to from one (aims.go,
// airspace.go). A move leads from a place to one or more others. There are two ways to try for one (attempt.go).
//
// The general search knows no move of the player's, and grows a tree of guarded actions:
//
//  1. A strand is an entry and some phases that have been safe so far (strands.go, openings.go).
//  2. A scout plays on from one, with the buttons that the player's moves answer to (scout.go, actions.go).
//  3. A few sample runs play what it found, early and late (samples.go).
//  4. The checker plays that phase by phase, which makes more strands (rehearsal.go, improvise.go).
//
// A manoeuvre is the plain move that a player would make, and comes first because it is many times quicker:
//
//  1. It is drawn from the shapes of the place and the aim (draw.go).
//  2. A pilot flies it once, and writes down its guards (pilot.go).
//  3. The guards are played early and late (timing.go).
//
// Either way the checker then plays all of it, which makes it a move (confirm.go).
//
// Four searches choose what to try. A [Search] finds a route to the goal, with a guide in mazes (guide.go), a second
// search where it forks (route_forks.go) and a race where time counts (route_hurry.go). A [Tour] finds ways to everywhere else.
// A [PassageSearch] is a Search for a chain with no approaches, which can be moved into a generated level.
// An [EscapeSearch] shows that the player can always win or die, and a [RecoverySearch] that the player can always still win.
//
// The random numbers are seeded, so a level always gets the same certificate.
// Adding, dropping or reordering a draw changes the certificates of most levels.
package prove
