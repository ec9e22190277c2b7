// Package newmoves holds only tests. They add moves to the list, which lasts for a whole process, so they have one of their own.
package newmoves
