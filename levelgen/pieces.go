package levelgen

// A setPiece is a kind of self-contained stretch that stands between groups, with its own ground, shapes and segments.
type setPiece struct {
	// key is its name in the [pieces] table, and count reads that. No more than most may be asked for.
	key   string
	count func(*Pieces) float64
	most  float64
	// build lays the level's nth piece of this kind, counting from 0, on from the end of the ground.
	// It returns false if the player cannot do it.
	//
	// The player comes in on level ground, at top speed and at least half a body short of its end, and must
	// leave so too. The ground may rise, but not sink, except to [fit.Void]. Each piece is built twice:
	// once on a bare stage, to learn what room it needs, and then in its place. It gets the same random
	// numbers and difficulty both times, and should decide by nothing else but the player.
	build func(b *builder, nth int) bool
}

// setPieces lists every kind. Fractions of a count are settled between neighbours, so keep like kinds together.
var setPieces = []setPiece{
	{"relics", func(p *Pieces) float64 { return p.Relics }, mostPieces, (*builder).relic},
}

const mostPieces = 1000

// Pieces is the [pieces] table: how many of each set piece a level has. A fraction is the chance of one more.
type Pieces struct {
	Relics float64 `json:"relics"`
}
