// Package drawn finds the doors of a designer's rooms, and proves the passages between them.
//
// A room stands in solid rock. Outside each door that is used there is a porch, which ends in half of a level corridor.
// Two porches that face each other make a link, and in its middle is a port: a standard stretch of floor to rest on.
//
//	#########....##########      a door in the floor of one room
//	#####........##########
//	#####....^...##########      ^ is the port
//	##....#################      a door in the roof of another
//
// A passage leads from rest at one port to rest at another, so passages can follow each other in any order. It is
// proven on a stage: the room, its porches and the rock, in which all that lies past a port may not be touched.
// Lengths are in pixels, but for image points and rectangles, which are in cells. Nothing here is trusted.
package drawn
