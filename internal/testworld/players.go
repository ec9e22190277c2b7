package testworld

import "github.com/surefoot-pcg/surefoot/level"

// Nimble returns the player that nimble.gd, in the game that the Godot addon is tested with, is written to be.
func Nimble() level.Player {
	p := level.DefaultPlayer()
	p.Width, p.Height, p.RunSpeed, p.JumpSpeed = 20, 30, 260, 520
	p.Acceleration, p.Braking, p.AirAcceleration, p.AirBraking = 1500, 2200, 900, 500
	p.Gravity, p.FallGravity, p.MaxFallSpeed, p.JumpCut, p.CoyoteTicks = 1400, 1960, 700, 0.45, 5
	return p
}
