extends Node
## An autoload that the player cannot move without.

var gravity := 1200.0
