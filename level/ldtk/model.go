package ldtk

import "encoding/json"

// The types in this file hold the parts of LDtk's JSON that bear on play.

type project struct {
	Version string `json:"jsonVersion"`
	// Layers is set only in the file of a single level.
	Layers json.RawMessage `json:"layerInstances"`
	Defs   struct {
		Layers   []layerDef   `json:"layers"`
		Tilesets []tilesetDef `json:"tilesets"`
		Entities []entityDef  `json:"entities"`
	} `json:"defs"`
	// A project has either several worlds, or the fields of one.
	Worlds []world `json:"worlds"`
	world
}

type world struct {
	Layout string `json:"worldLayout"`
	Rooms  []room `json:"levels"`
}

type layerDef struct {
	UID       int     `json:"uid"`
	ParallaxX float64 `json:"parallaxFactorX"`
	ParallaxY float64 `json:"parallaxFactorY"`
	// The pivot is the share of a cell, and of a tile of another size, at which the two meet.
	PivotX float64 `json:"tilePivotX"`
	PivotY float64 `json:"tilePivotY"`
	Values []struct {
		Value *int   `json:"value"`
		Name  string `json:"identifier"`
		Group int    `json:"groupUid"`
	} `json:"intGridValues"`
	Groups []struct {
		UID  int    `json:"uid"`
		Name string `json:"identifier"`
	} `json:"intGridValuesGroups"`
}

type entityDef struct {
	Fields []struct {
		UID int `json:"uid"`
		// Shown is how the editor draws the field, which tells a path from a loop and from mere points.
		Shown string `json:"editorDisplayMode"`
	} `json:"fieldDefs"`
}

type tilesetDef struct {
	UID      int     `json:"uid"`
	Name     string  `json:"identifier"`
	Size     float64 `json:"tileGridSize"`
	EnumTags []struct {
		Name  string `json:"enumValueId"`
		Tiles []int  `json:"tileIds"`
	} `json:"enumTags"`
	CustomData []struct {
		Tile int    `json:"tileId"`
		Text string `json:"data"`
	} `json:"customData"`
}

// A room is what LDtk calls a level.
type room struct {
	Name     string  `json:"identifier"`
	X        float64 `json:"worldX"`
	Y        float64 `json:"worldY"`
	Depth    int     `json:"worldDepth"`
	Width    float64 `json:"pxWid"`
	Height   float64 `json:"pxHei"`
	External string  `json:"externalRelPath"`
	Fields   []field `json:"fieldInstances"`
	Layers   []layer `json:"layerInstances"`

	// apart says that it is not of the first world and depth.
	apart bool
}

type layer struct {
	Name    string  `json:"__identifier"`
	Type    string  `json:"__type"`
	Def     int     `json:"layerDefUid"`
	Visible *bool   `json:"visible"`
	Columns int     `json:"__cWid"`
	Rows    int     `json:"__cHei"`
	Grid    float64 `json:"__gridSize"`
	OffsetX float64 `json:"__pxTotalOffsetX"`
	OffsetY float64 `json:"__pxTotalOffsetY"`
	Tileset int     `json:"__tilesetDefUid"`
	// Values is missing before LDtk 0.8.
	Values    []int32  `json:"intGridCsv"`
	AutoTiles []tile   `json:"autoLayerTiles"`
	Tiles     []tile   `json:"gridTiles"`
	Entities  []entity `json:"entityInstances"`
}

type tile struct {
	At [2]float64 `json:"px"`
	ID int        `json:"t"`
	// Flips has a bit for across, and one for down.
	Flips int `json:"f"`
}

type entity struct {
	Name   string      `json:"__identifier"`
	IID    string      `json:"iid"`
	Tags   []string    `json:"__tags"`
	Pivot  [2]float64  `json:"__pivot"`
	At     [2]float64  `json:"px"`
	Width  float64     `json:"width"`
	Height float64     `json:"height"`
	Cell   *[2]float64 `json:"__grid"`
	Fields []field     `json:"fieldInstances"`
}

type field struct {
	Name  string          `json:"__identifier"`
	Type  string          `json:"__type"`
	Def   int             `json:"defUid"`
	Value json.RawMessage `json:"__value"`
}
