package levelgen

import "strings"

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
	// leave so too. The ground may rise, but not sink, except to [challenges.Void]. Each piece is built twice:
	// once on a bare stage, to learn what room it needs, and then in its place. It gets the same random
	// numbers and difficulty both times, and should decide by nothing else but the player.
	build func(b *builder, nth int) bool
}

func (p *setPiece) isGate() bool { return strings.HasSuffix(p.key, "_gates") }

// setPieces lists every kind. Fractions of a count are settled between neighbours, so keep like kinds together.
var setPieces = []setPiece{
	{"jump_gates", func(p *Pieces) float64 { return p.JumpGates }, mostPowerUps, (*builder).jumpGate},
	{"speed_gates", func(p *Pieces) float64 { return p.SpeedGates }, mostPowerUps, (*builder).speedGate},
	{"air_jump_gates", func(p *Pieces) float64 { return p.AirJumpGates }, mostPowerUps, (*builder).airJumpGate},
	{"gravity_gates", func(p *Pieces) float64 { return p.GravityGates }, mostGates, (*builder).gravityGate},
	{"key_gates", func(p *Pieces) float64 { return p.KeyGates }, mostGates, (*builder).keyGate},
	{"relics", func(p *Pieces) float64 { return p.Relics }, mostPieces, (*builder).relic},
	{"fires", func(p *Pieces) float64 { return p.Fires }, mostPieces, (*builder).fire},
	{"ferries", func(p *Pieces) float64 { return p.Ferries }, mostPieces, (*builder).ferry},
	{"lifts", func(p *Pieces) float64 { return p.Lifts }, mostPieces, (*builder).lift},
	{"crushers", func(p *Pieces) float64 { return p.Crushers }, mostPieces, (*builder).crushers},
	{"saws", func(p *Pieces) float64 { return p.Saws }, mostPieces, (*builder).saws},
	{"patrols", func(p *Pieces) float64 { return p.Patrols }, mostPieces, (*builder).patrol},
	{"guards", func(p *Pieces) float64 { return p.Guards }, mostPieces, (*builder).guard},
	{"balls", func(p *Pieces) float64 { return p.Balls }, mostPieces, (*builder).ball},
	{"rallies", func(p *Pieces) float64 { return p.Rallies }, mostRooms, (*builder).rally},
	{"duels", func(p *Pieces) float64 { return p.Duels }, mostRooms, (*builder).duel},
	{"skirmishes", func(p *Pieces) float64 { return p.Skirmishes }, mostRooms, (*builder).skirmish},
}

// Each power-up multiplies the player's reach, and each gate costs the checker a sweep.
const mostPowerUps, mostGates, mostPieces = 4, 16, 1000

// Pieces is the [pieces] table: how many of each set piece a level has. A fraction is the chance of one more.
type Pieces struct {
	JumpGates    float64 `json:"jump_gates"`
	SpeedGates   float64 `json:"speed_gates"`
	AirJumpGates float64 `json:"air_jump_gates"`
	GravityGates float64 `json:"gravity_gates"`
	KeyGates     float64 `json:"key_gates"`
	Relics       float64 `json:"relics"`
	Fires        float64 `json:"fires"`
	Ferries      float64 `json:"ferries"`
	Lifts        float64 `json:"lifts"`
	Crushers     float64 `json:"crushers"`
	Saws         float64 `json:"saws"`
	Patrols      float64 `json:"patrols"`
	Guards       float64 `json:"guards"`
	Balls        float64 `json:"balls"`
	Rallies      float64 `json:"rallies"`
	Duels        float64 `json:"duels"`
	Skirmishes   float64 `json:"skirmishes"`
}
