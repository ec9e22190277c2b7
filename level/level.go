// Package level is the vocabulary that the rest of Surefoot shares: geometry,
// levels, players and their limits.
//
// Lengths are pixels. The y axis points up from the bottom left corner, and a
// position is the middle of the player's feet.
package level

// A Level is the geometry of one level and the rules at its edges.
type Level struct {
	Name string `json:"name"`
	// Seed is a string because Godot and JavaScript read numbers as doubles.
	Seed   string  `json:"seed"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Start  Point   `json:"start"`
	// Touching any one of the Goals wins. There may be none.
	Goals      []Rect       `json:"goals"`
	Edges      Edges        `json:"edges"`
	Unmodelled []Unmodelled `json:"unmodelled"`
	Source     Source       `json:"source"`
	// TileSize, if not zero, is the side of the square tiles that the still solids are made of. No rule reads it.
	TileSize int `json:"tile_size,omitzero"`
	// TimeLimit is how many seconds the player has to win. Zero is no limit.
	TimeLimit float64  `json:"time_limit,omitzero"`
	Health    *Health  `json:"health,omitempty"`
	Fatigue   *Fatigue `json:"fatigue,omitempty"`
	Shapes    []Shape  `json:"shapes"`
	// Encounters are the games that some of the items start.
	Encounters []Encounter `json:"encounters,omitempty"`
	// Doubts and Alternatives are what a reader could not be sure of.
	Doubts       []Doubt       `json:"doubts,omitempty"`
	Alternatives []Alternative `json:"alternatives,omitempty"`
}

// A Kind says how a shape acts on the player.
type Kind string

// The kinds of shape. All but solids, one-way platforms and hazards act as their
// bounding boxes, and so do platforms that move and hazards that roam.
const (
	Solid  Kind = "solid"   // blocks from every side
	OneWay Kind = "one_way" // carries the player, who passes it from below and from the sides
	Hazard Kind = "hazard"  // kills on contact
	Ladder Kind = "ladder"  // can be climbed; its top carries the player as a one-way platform does
	Target Kind = "target"  // is removed by coming down on its top
	Item   Kind = "item"    // is removed by any contact
	Door   Kind = "door"    // is solid until its key is taken
	Zone   Kind = "zone"    // has an effect on a player whose feet are in it
)

// A Shape is a polygon in either winding that does not cross itself. Two points
// make a line with no thickness.
type Shape struct {
	// ID is unique in the level.
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Look is a hint for pictures and engines, such as "spikes" or "enemy". No rule reads it.
	Look string `json:"look,omitempty"`
	// Ceiling marks a solid that headroom claims are made about.
	Ceiling bool `json:"ceiling,omitzero"`
	// Harmful marks a target that kills on any contact but a landing.
	Harmful bool `json:"harmful,omitzero"`
	// Required marks a target or item that must be taken before the goal counts.
	Required bool `json:"required,omitzero"`
	// Effect makes an item a power-up, which lasts for the rest of the level. A zone must have one.
	Effect *Effect `json:"effect,omitempty"`
	// Key is the id of the item or target that opens a door. With no such thing, the door stays shut.
	Key string `json:"key,omitempty"`
	// Motion moves a solid, a one-way platform, a hazard or a target.
	Motion *Motion  `json:"motion,omitempty"`
	Roams  *Roaming `json:"roams,omitempty"`
	// Damage is the health that a hazard takes. Zero kills outright.
	Damage int `json:"damage,omitzero"`
	// Heals is the health that an item gives back, and Restores marks one that undoes fatigue.
	Heals    int  `json:"heals,omitzero"`
	Restores bool `json:"restores,omitzero"`
	// OneWayMargin is how far below a one-way platform's top an engine lifts a body onto it. Zero is Godot's default, 1 px.
	OneWayMargin float64 `json:"one_way_margin,omitzero"`
	// Origin is the editor's name for what the shape came from: a layer, an object or a node.
	Origin string  `json:"origin,omitempty"`
	Points []Point `json:"points"`
}

// An Edge says what happens at one side of a level.
type Edge string

// The kinds of edge. Falling out of the bottom is death unless it wraps.
const (
	Wall  Edge = "wall"  // blocks the player
	Open  Edge = "open"  // the player may leave and come back
	Death Edge = "death" // kills once the whole body is outside
	Wrap  Edge = "wrap"  // leads to the opposite edge, which must wrap too
)

// Edges holds the rule for each side of a level.
type Edges struct {
	Left   Edge `json:"left"`
	Right  Edge `json:"right"`
	Top    Edge `json:"top"`
	Bottom Edge `json:"bottom"`
}

// DefaultEdges returns walls at the sides, an open sky and death below.
func DefaultEdges() Edges {
	return Edges{Left: Wall, Right: Wall, Top: Open, Bottom: Death}
}

// Unmodelled is something that a reader saw in a level and that the model does not cover.
type Unmodelled struct {
	// What names the thing, such as "moving platform".
	What string `json:"what"`
	// Origin is the editor's name for it.
	Origin string  `json:"origin,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	// MayHelp is set when the thing could get the player somewhere new. Such a
	// level is never refuted outright.
	MayHelp bool `json:"may_help"`
	// Fills is where the thing is drawn, if it might stop or harm the player there.
	// No witness may touch it, and a sweep passes through it.
	Fills []Rect `json:"fills,omitempty"`
	// Rule is a line of a rules file that would say what the thing is.
	Rule string `json:"rule,omitempty"`
}
