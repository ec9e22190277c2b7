package levelfile

import (
	"fmt"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// PlayerOf returns whom to certify an opened file for: the player of the options, or else the file's own, or else the default.
// A Godot scene knows its player's body and its tick rate, so it supplies those that the options leave unsaid.
func (o *Opener) PlayerOf(file *File) level.Player {
	given := o.options.Player
	switch {
	case given == nil && file.Player == nil:
		return level.DefaultPlayer()
	case given == nil:
		return *file.Player
	case !file.isScene() || o.options.PlayerStates == nil:
		return *given
	}
	player := *given
	states := o.options.PlayerStates
	if !states("width") {
		player.Width = file.Player.Width
	}
	if !states("height") {
		player.Height = file.Player.Height
	}
	if !states("max_slope") {
		player.MaxSlope = file.Player.MaxSlope
	}
	if !states("tick_rate") {
		player.TickRate = file.Player.TickRate
	}
	return player
}

// isScene reports whether the file is a Godot scene that says something of its player.
func (f *File) isScene() bool {
	return f.Saved == nil && f.Level.Source.Format == "godot" && f.Player != nil
}

// noteOtherBody tells the user if their player is not the size of the scene's.
func (o *Opener) noteOtherBody(file *File) {
	player := o.PlayerOf(file)
	fallback := level.DefaultPlayer()
	if !file.isScene() || file.Player.Width == fallback.Width && file.Player.Height == fallback.Height {
		return
	}
	if player.Width != file.Player.Width || player.Height != file.Player.Height {
		file.Notes = append(file.Notes, fmt.Sprintf("the scene's player is %g by %g, but --player makes it %g by %g", file.Player.Width, file.Player.Height, player.Width, player.Height))
	}
}

// WhosePlayer says where the player's numbers come from if the user gives none.
func (f *File) WhosePlayer() string {
	switch {
	case f.Player == nil:
		return `the built-in "godot", and not your game's: --player gives that`
	case f.isScene():
		return `the built-in "godot", with what the scene and its project say of it: --player gives your game's speeds`
	case f.Saved != nil && f.Saved.Certificate != nil:
		for _, line := range f.Saved.Certificate.Assumes {
			if whose, found := strings.CutPrefix(line, cert.PlayerIs); found {
				return whose
			}
		}
	}
	return "the file's own"
}
