package cert

import (
	"github.com/surefoot-pcg/surefoot/level"
)

// Format names the version of the file format.
const Format = "surefoot/1"

// A File is a player, a level and, if there is one, a certificate about the two.
type File struct {
	Format      string       `json:"format"`
	Player      level.Player `json:"player"`
	Level       level.Level  `json:"level"`
	Certificate *Certificate `json:"certificate,omitempty"`
	// Asked is what the level was certified for, where the certificate does not tell. It is no claim.
	Asked *Asked `json:"asked,omitempty"`
	// Chunks make the file a pack for endless play. Its own Level is then the apron that joins them.
	Chunks []Chunk `json:"chunks,omitempty"`
}

// Asked holds the tolerances that were asked for, so that certifying the file again does not ask for less.
type Asked struct {
	Slack  int     `json:"slack"`
	Margin float64 `json:"margin"`
}

// Validate returns a [*level.Error] if the file is malformed. A file that is
// well formed may still make false claims.
func (f *File) Validate() error {
	if err := f.Player.Validate(); err != nil {
		return err
	}
	if err := f.Level.Validate(); err != nil {
		return err
	}
	if a := f.Asked; a != nil && (a.Slack < 0 || a.Slack > MaxSlack || !(a.Margin >= 0 && a.Margin <= MaxMargin)) {
		return &level.Error{Key: "asked", Cause: "asked is out of range", Hint: "give a slack and a margin that a certificate could have, or remove it"}
	}
	if f.Certificate != nil {
		if err := f.Certificate.Validate(); err != nil {
			return err
		}
	}
	return f.validatePack()
}
