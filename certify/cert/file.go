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
	// Chunks make the file a pack for endless play. Its own Level is then the apron that joins them.
	Chunks []Chunk `json:"chunks,omitempty"`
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
	if f.Certificate != nil {
		if err := f.Certificate.validate(); err != nil {
			return err
		}
	}
	return f.validatePack()
}
