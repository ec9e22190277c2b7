package settings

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

// A pieceKind is one key of the [pieces] table.
type pieceKind struct {
	Key string
	// Field finds the key's count. No more than most may be asked for.
	Field func(*Pieces) *float64
	most  float64
}

// Count returns how many of the kind are asked for.
func (k *pieceKind) Count(p *Pieces) float64 { return *k.Field(p) }

// PieceKinds lists every kind. Fractions of a count are settled between neighbours, so keep like kinds together.
var PieceKinds = []pieceKind{
	{"jump_gates", func(p *Pieces) *float64 { return &p.JumpGates }, mostPowerUps},
	{"speed_gates", func(p *Pieces) *float64 { return &p.SpeedGates }, mostPowerUps},
	{"air_jump_gates", func(p *Pieces) *float64 { return &p.AirJumpGates }, mostPowerUps},
	{"gravity_gates", func(p *Pieces) *float64 { return &p.GravityGates }, mostGates},
	{"key_gates", func(p *Pieces) *float64 { return &p.KeyGates }, mostGates},
	{"relics", func(p *Pieces) *float64 { return &p.Relics }, mostPieces},
	{"fires", func(p *Pieces) *float64 { return &p.Fires }, mostPieces},
	{"ferries", func(p *Pieces) *float64 { return &p.Ferries }, mostPieces},
	{"lifts", func(p *Pieces) *float64 { return &p.Lifts }, mostPieces},
	{"crushers", func(p *Pieces) *float64 { return &p.Crushers }, mostPieces},
	{"saws", func(p *Pieces) *float64 { return &p.Saws }, mostPieces},
	{"patrols", func(p *Pieces) *float64 { return &p.Patrols }, mostPieces},
	{"guards", func(p *Pieces) *float64 { return &p.Guards }, mostPieces},
	{"balls", func(p *Pieces) *float64 { return &p.Balls }, mostPieces},
	{"rallies", func(p *Pieces) *float64 { return &p.Rallies }, mostEncounters},
	{"duels", func(p *Pieces) *float64 { return &p.Duels }, mostEncounters},
	{"skirmishes", func(p *Pieces) *float64 { return &p.Skirmishes }, mostEncounters},
}

const (
	// Each power-up multiplies the player's reach, and each gate costs the checker a sweep.
	mostPowerUps = 4
	mostGates    = 16
	mostPieces   = 1000
	// mostEncounters keeps the consoles, with all the other keys and power-ups, within what a level may have.
	mostEncounters = 8
)
