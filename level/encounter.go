package level

import (
	"cmp"
	"fmt"
	"slices"
)

// An Encounter is a small game that starts when the player touches a console.
// The platformer and its clock wait meanwhile. Winning takes the console, which
// may be the key of a door, and losing is death.
//
// Its numbers are whole, in units of its own, and its speeds are units a tick.
type Encounter struct {
	// ID is the id of the console, which is an item.
	ID   string        `json:"id"`
	Kind EncounterKind `json:"kind"`
	// Room is where pictures and engines show the game. No rule reads it.
	Room Rect `json:"room"`
	// Only the one that Kind names is given.
	Rally    *Rally    `json:"rally,omitempty"`
	Duel     *Duel     `json:"duel,omitempty"`
	Skirmish *Skirmish `json:"skirmish,omitempty"`
}

// An EncounterKind says which game an encounter is.
type EncounterKind string

// The kinds of encounter. The packages of the same names under challenges have their rules.
const (
	RallyEncounter    EncounterKind = "rally"
	DuelEncounter     EncounterKind = "duel"
	SkirmishEncounter EncounterKind = "skirmish"
)

// A Rally is won by returning a bouncing ball, with a paddle at the left of the court.
type Rally struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	BallVX int `json:"ball_vx"`
	BallVY int `json:"ball_vy"`
	// PaddleReach is from the paddle's middle to either end.
	PaddleReach int `json:"paddle_reach"`
	PaddleSpeed int `json:"paddle_speed"`
	Returns     int `json:"returns"`
}

// A Duel is won by ending at least Margin lower than an opponent, when the two
// take turns to pick one or two numbers from the front of the stack.
type Duel struct {
	Stack  []int `json:"stack"`
	Margin int   `json:"margin"`
	// Depth is how many turns the game's opponent looks ahead; 0 is perfect play. A proof holds against any.
	Depth int `json:"depth"`
}

// A Skirmish is won by killing every enemy on a floor from 0 to Length, with health above the red line.
type Skirmish struct {
	Length  int     `json:"length"`
	RedLine int     `json:"red_line"`
	Hero    Fighter `json:"hero"`
	// Enemies and Packs are in the order in which the bot goes for them.
	Enemies []Fighter `json:"enemies"`
	Packs   []Pack    `json:"packs"`
}

// A Fighter is the hero or an enemy, as a skirmish begins. Damage is dealt each tick.
type Fighter struct {
	X      int `json:"x"`
	Health int `json:"health"`
	Speed  int `json:"speed"`
	Damage int `json:"damage"`
	Range  int `json:"range"`
}

// A Pack adds to the health of a hero who passes over it, once.
type Pack struct {
	X    int `json:"x"`
	Heal int `json:"heal"`
}

// MaxFighters is the most enemies, and the most packs, in a skirmish.
const MaxFighters = 8

// These keep every figure of a game within 32 bits.
const (
	maxEncounters = 1000
	maxCourt      = 10_000
	maxReturns    = 100
	maxStack      = 1_000_000
	maxNumber     = 1000
	maxDepth      = 16
	maxVigour     = 1_000_000
)

func (l *Level) validateEncounters() error {
	if len(l.Encounters) == 0 {
		return nil
	}
	if err := within("the number of level.encounters", len(l.Encounters), 0, maxEncounters); err != nil {
		return err
	}
	free := map[string]bool{}
	for i := range l.Shapes {
		free[l.Shapes[i].ID] = l.Shapes[i].Kind == Item
	}
	for i := range l.Encounters {
		e := &l.Encounters[i]
		key := fmt.Sprintf("level.encounters[%d]", i)
		if !free[e.ID] {
			return &Error{
				Key:   key,
				Cause: fmt.Sprintf("%s (%q) has no console of its own", key, e.ID),
				Hint:  "give it the id of an item that no other encounter has",
			}
		}
		r := e.Room
		if !inRange(Point{r.X0, r.Y0}) || !inRange(Point{r.X1, r.Y1}) || r.X0 > r.X1 || r.Y0 > r.Y1 {
			return &Error{
				Key:   key + ".room",
				Cause: key + ".room is not a rectangle",
				Hint:  fmt.Sprintf("keep x0 <= x1 and y0 <= y1, all within %d px of the origin", MaxSize),
			}
		}
		if err := e.validate(key + "."); err != nil {
			return err
		}
		free[e.ID] = false
	}
	return nil
}

// Validate returns an [*Error] for the first number of the game that is out of range.
func (e *Encounter) Validate() error { return e.validate("") }

func (e *Encounter) validate(prefix string) error {
	key := prefix + string(e.Kind) + "."
	switch {
	case e.Kind == RallyEncounter && e.Rally != nil && e.Duel == nil && e.Skirmish == nil:
		return e.Rally.validate(key)
	case e.Kind == DuelEncounter && e.Duel != nil && e.Rally == nil && e.Skirmish == nil:
		return e.Duel.validate(key)
	case e.Kind == SkirmishEncounter && e.Skirmish != nil && e.Rally == nil && e.Duel == nil:
		return e.Skirmish.validate(key)
	}
	return &Error{
		Key: prefix + "kind", Cause: fmt.Sprintf("%skind %q does not name the encounter's one game", prefix, e.Kind),
		Hint: "use rally, duel or skirmish, and give the numbers under that name alone",
	}
}

func (r *Rally) validate(key string) error {
	// A ball that is no faster than its court is long bounces at most once a tick, and so stays in it.
	return cmp.Or(
		within(key+"width", r.Width, 1, maxCourt), within(key+"height", r.Height, 1, maxCourt),
		within(key+"ball_vx", r.BallVX, 1, r.Width), within(key+"ball_vy", r.BallVY, 0, r.Height),
		within(key+"paddle_reach", r.PaddleReach, 0, maxCourt), within(key+"paddle_speed", r.PaddleSpeed, 0, maxCourt),
		within(key+"returns", r.Returns, 1, maxReturns))
}

func (d *Duel) validate(key string) error {
	if len(d.Stack) < 2 || len(d.Stack) > maxStack {
		return &Error{
			Key:   key + "stack",
			Cause: fmt.Sprintf("%sstack has %d numbers", key, len(d.Stack)),
			Hint:  fmt.Sprintf("give it from 2 to %d", maxStack),
		}
	}
	i := slices.IndexFunc(d.Stack, func(n int) bool { return n < -maxNumber || n > maxNumber })
	if i >= 0 {
		return within(fmt.Sprintf("%sstack[%d]", key, i), d.Stack[i], -maxNumber, maxNumber)
	}
	return cmp.Or(within(key+"margin", d.Margin, 0, maxStack*maxNumber), within(key+"depth", d.Depth, 0, maxDepth))
}

func (s *Skirmish) validate(key string) error {
	if len(s.Enemies) < 1 || len(s.Enemies) > MaxFighters {
		return &Error{
			Key:   key + "enemies",
			Cause: fmt.Sprintf("%senemies lists %d", key, len(s.Enemies)),
			Hint:  fmt.Sprintf("list from 1 to %d", MaxFighters),
		}
	}
	if len(s.Packs) > MaxFighters {
		return &Error{
			Key:   key + "packs",
			Cause: fmt.Sprintf("%spacks lists %d", key, len(s.Packs)),
			Hint:  fmt.Sprintf("list at most %d", MaxFighters),
		}
	}
	err := cmp.Or(
		within(key+"length", s.Length, 1, maxCourt), s.Hero.validate(key+"hero.", s.Length, 1),
		within(key+"red_line", s.RedLine, 0, s.Hero.Health-1))
	for i, enemy := range s.Enemies {
		err = cmp.Or(err, enemy.validate(fmt.Sprintf("%senemies[%d].", key, i), s.Length, 0))
	}
	for i, pack := range s.Packs {
		key := fmt.Sprintf("%spacks[%d].", key, i)
		err = cmp.Or(err, within(key+"x", pack.X, 0, s.Length), within(key+"heal", pack.Heal, 1, maxVigour))
	}
	return err
}

func (f Fighter) validate(key string, length, leastSpeed int) error {
	return cmp.Or(
		within(key+"x", f.X, 0, length), within(key+"health", f.Health, 1, maxVigour), within(key+"speed", f.Speed, leastSpeed, maxCourt),
		within(key+"damage", f.Damage, 1, maxCourt), within(key+"range", f.Range, 0, maxCourt))
}

func within(key string, value, least, most int) error {
	if value >= least && value <= most {
		return nil
	}
	return &Error{
		Key:   key,
		Cause: fmt.Sprintf("%s %d is out of range", key, value),
		Hint:  fmt.Sprintf("use a whole number from %d to %d", least, most),
	}
}
