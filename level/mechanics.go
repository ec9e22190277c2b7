package level

// An Effect changes the player. Speeds and air jumps add up, and scales multiply.
type Effect struct {
	// JumpSpeed and RunSpeed are added, in px/s. They may be negative.
	JumpSpeed float64 `json:"jump_speed,omitzero"`
	RunSpeed  float64 `json:"run_speed,omitzero"`
	AirJumps  int     `json:"air_jumps,omitzero"`
	// GravityScale multiplies gravity, rising and falling. Zero is the same as 1.
	GravityScale float64 `json:"gravity_scale,omitzero"`
}

// A Motion carries a shape round a path for ever. Times are seconds, and are rounded to the nearest tick.
type Motion struct {
	Period float64 `json:"period"`
	// Phase is how far into the period the shape is when the level begins.
	Phase float64 `json:"phase,omitzero"`
	// Path is followed in straight lines, and then back to its first waypoint, which is at time 0.
	Path []Waypoint `json:"path"`
}

// A Waypoint says how far a shape is from where its points put it, at a time in its period.
type Waypoint struct {
	T float64 `json:"t"`
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Roaming makes a hazard an adversary, which may move sideways in any way that keeps to these limits.
type Roaming struct {
	// Left and Right are how far it may get from where it starts.
	Left  float64 `json:"left"`
	Right float64 `json:"right"`
	// Speed is its top speed in px/s.
	Speed float64 `json:"speed"`
	// Waits is how many seconds it stands still after the level begins.
	Waits float64 `json:"waits,omitzero"`
}

// Health lets the player survive hazards that have a damage.
type Health struct {
	// Points is what the player starts with, and the most that healing gives back.
	Points int `json:"points"`
	// Immunity is how many seconds after a hit the next one can come.
	Immunity float64 `json:"immunity"`
}

// Fatigue weakens the jump in steps, until an item restores it.
type Fatigue struct {
	// Every so many seconds the jump Loses so many px/s, up to Steps times.
	Every float64 `json:"every"`
	Loses float64 `json:"loses"`
	Steps int     `json:"steps"`
}

// Track returns the smallest rectangle that holds the shape wherever it may move.
func (s *Shape) Track() Rect {
	home := s.Bounds()
	track := home
	switch {
	case s.Roams != nil:
		track.X0, track.X1 = home.X0-s.Roams.Left, home.X1+s.Roams.Right
	case s.Motion != nil:
		for i, p := range s.Motion.Path {
			at := Rect{home.X0 + p.X, home.Y0 + p.Y, home.X1 + p.X, home.Y1 + p.Y}
			if i == 0 {
				track = at
			}
			track = Rect{min(track.X0, at.X0), min(track.Y0, at.Y0), max(track.X1, at.X1), max(track.Y1, at.Y1)}
		}
	}
	return track
}
