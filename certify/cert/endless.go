package cert

import (
	"errors"
	"fmt"

	"github.com/surefoot-pcg/surefoot/level"
)

// MaxChunks is the most chunks in a pack.
const MaxChunks = 1024

// A Chunk is one piece of an endless level. It is a proven level of its own, which begins and
// ends with the pack's apron. Two chunks in a row share the apron between them.
type Chunk struct {
	// Difficulty is from 0 to 1.
	Difficulty  float64     `json:"difficulty"`
	Level       level.Level `json:"level"`
	Certificate Certificate `json:"certificate"`
}

// Endless claims that a pack's chunks can be played in any order, for ever.
type Endless struct {
	// Join is the set of states on the apron in which one chunk's route hands over to the next.
	Join     Footing  `json:"join"`
	Director Director `json:"director"`
}

// A Director picks each chunk by following an estimate of a hidden ideal difficulty.
// It claims that the chunk being played is never further than Bound from that ideal.
type Director struct {
	// The ideal stays from Easiest to Hardest.
	Easiest float64 `json:"easiest"`
	Hardest float64 `json:"hardest"`
	// Opening is the estimate before anything is known of the player. No claim rests on it.
	Opening float64 `json:"opening"`
	// Each estimate is within Tolerance of the ideal. That may shrink by up to Tightening a chunk, and the bound shrinks with it.
	Tolerance  float64 `json:"tolerance"`
	Tightening float64 `json:"tightening"`
	// Drift is the most that the ideal moves between the picking of a chunk and its end.
	Drift float64 `json:"drift"`
	// Rate is the most that the director's aim moves for each chunk.
	Rate  float64 `json:"rate"`
	Bound float64 `json:"bound"`
}

// Chunk returns one chunk of a pack as a file of its own, which shares its contents.
func (f *File) Chunk(index int) *File {
	c := &f.Chunks[index]
	return &File{Format: f.Format, Player: f.Player, Level: c.Level, Certificate: &c.Certificate}
}

func (f *File) validatePack() error {
	const again = "write the pack again with surefoot generate --endless"
	claimed := f.Certificate != nil && f.Certificate.Endless != nil
	switch {
	case !claimed && len(f.Chunks) == 0:
		return nil
	case !claimed || f.Certificate.Camera == nil || len(f.Chunks) == 0:
		return &level.Error{Key: "chunks", Cause: "a pack needs all of chunks, certificate.endless and certificate.camera", Hint: again}
	case len(f.Chunks) > MaxChunks:
		return &level.Error{Key: "chunks", Cause: fmt.Sprintf("the pack has more than %d chunks", MaxChunks), Hint: "split it into several packs"}
	case !f.Certificate.Endless.Join.inRange():
		return malformed("endless.join", "has a figure out of range", again)
	}
	d := &f.Certificate.Endless.Director
	if !within(0, 1, d.Easiest, d.Opening, d.Tolerance, d.Tightening, d.Drift) || !within(d.Easiest, 1, d.Hardest) || !within(0, 4, d.Rate, d.Bound) {
		return malformed("endless.director", "has a figure out of range", "keep rate and bound from 0 to 4, the rest from 0 to 1, and easiest at most hardest")
	}
	for i := range f.Chunks {
		key := fmt.Sprintf("chunks[%d]", i)
		if !within(0, 1, f.Chunks[i].Difficulty) {
			return &level.Error{Key: key + ".difficulty", Cause: key + ".difficulty is out of range", Hint: "use a value from 0 to 1"}
		}
		err := f.Chunk(i).Validate()
		if fault, ok := errors.AsType[*level.Error](err); ok {
			fault.Key, fault.Cause = key+"."+fault.Key, key+": "+fault.Cause
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func within(low, high float64, figures ...float64) bool {
	for _, v := range figures {
		if !(low <= v && v <= high) {
			return false
		}
	}
	return true
}
