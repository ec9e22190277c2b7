// Package prove searches for witnesses. It is not trusted: every move that it
// finds has been played by the checker, and so is the certificate made of them.
//
// It works from rest to rest. A place is a safe stretch of ground, and an aim
// is somewhere to get to from one. One try at an aim has four steps:
//
//  1. A manoeuvre is drawn at random (draw.go).
//  2. A pilot flies it once, and writes down its guards (pilot.go).
//  3. The guards are played early and late (timing.go).
//  4. The checker plays them, which makes them a move (confirm.go).
//
// Four searches choose what to try. A [Search] finds a route to the goal, and a
// [Tour] ways to everywhere else. An [EscapeSearch] shows that the player can
// always win or die, and a [RecoverySearch] that the player can always still win.
//
// The random numbers are seeded, so a level always gets the same certificate.
// Adding, dropping or reordering a draw changes the certificates of most levels.
package prove
