package settings

// Limits is the [limits] table. Zero turns each off.
type Limits struct {
	// Time is the time limit, as a multiple of the par time.
	Time float64 `json:"time"`
	// Pursuer is a pursuer's speed, as a share of the pace of the par time.
	Pursuer float64 `json:"pursuer"`
	// Health is the player's hit points.
	Health int `json:"health"`
	// Fatigue is the share of its speed that the jump loses over Stamina seconds.
	Fatigue float64 `json:"fatigue"`
	Stamina float64 `json:"stamina"`
}

// LimitKeys returns the keys of the limits that are turned on.
func LimitKeys(l *Limits) []string {
	var keys []string
	if l.Time > 0 {
		keys = append(keys, "limits.time")
	}
	if l.Pursuer > 0 {
		keys = append(keys, "limits.pursuer")
	}
	if l.Health > 0 {
		keys = append(keys, "limits.health")
	}
	if l.Fatigue > 0 {
		keys = append(keys, "limits.fatigue")
	}
	return keys
}
