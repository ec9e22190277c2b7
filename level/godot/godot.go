// Package godot reads levels from the text scenes (.tscn) of Godot 4.
package godot

import (
	"io/fs"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// Read reads a scene, with the scenes and resources that it refers to. The
// project is the nearest folder above it that holds project.godot. It opens no
// images or scripts. What the rules do not cover is guessed, and they may be nil.
//
// The Reading's Player is the default one, with the size and the floor angle of
// the scene's own and the project's tick rate. It is nil if the files have neither.
//
// Errors are [*level.Error]. If the files are sound but make no level, as when
// nothing is solid, the error comes with a Reading that holds the guesses.
func Read(fsys fs.FS, name string, with *rules.Rules) (*rules.Reading, error) {
	r := &reader{
		name: name, files: sketch.Files{FS: fsys}, loaded: map[string]*file{}, layerNames: map[uint32]string{},
		tileSets: map[*section]*tileSet{}, tileLayers: map[*node][]*tileLayer{}, animated: map[*section][]string{},
		layers: map[string]*sketch.Layer{}, tickRate: 60, window: level.Point{X: 1152, Y: 648},
	}
	if err := r.readScene(); err != nil {
		return nil, place.InFile(err, name)
	}
	reading, err := r.Build(name, with)
	if reading != nil {
		reading.Player = r.profile
	}
	return reading, place.InFile(err, name)
}

type reader struct {
	sketch.Sketch
	name, root string
	files      sketch.Files
	loaded     map[string]*file
	// byUID is nil until a reference's path turns out to be stale.
	byUID map[string]string

	// These are from project.godot.
	hasProject, statesTickRate bool
	tickRate                   float64
	window                     level.Point
	layerNames                 map[uint32]string

	// nodes holds the whole tree, parents first.
	nodes      []*node
	tileSets   map[*section]*tileSet
	tileLayers map[*node][]*tileLayer
	animated   map[*section][]string
	layers     map[string]*sketch.Layer
	// samples counts the work of following animations.
	samples int

	player *node
	// driver names the script that moves the player, if any does.
	driver  string
	profile *level.Player
	contact contact
	home    frame
}

func (r *reader) layer(path string) *sketch.Layer {
	if r.layers[path] == nil {
		r.layers[path] = &sketch.Layer{Path: path}
	}
	return r.layers[path]
}

func (r *reader) readScene() error {
	f, err := r.load(r.name, "", "")
	if err != nil {
		return err
	}
	if err := r.readProject(); err != nil {
		return err
	}
	root, err := r.instantiate(f, nil)
	if err != nil {
		return err
	}
	if err := r.settle(root, 0); err != nil {
		return err
	}
	if err := r.markMotion(); err != nil {
		return err
	}
	r.player, err = r.findPlayer()
	if err != nil {
		return err
	}
	r.home = r.homeFrame()
	if r.player != nil {
		r.contact = contactOf(r.player)
		r.driver = r.player.driver()
	} else {
		r.contact = r.assumedContact()
		r.describePlayer(nil)
	}
	// A scene has no border: only its own walls stop the player.
	r.Format = "godot"
	r.Edges = level.Edges{Left: level.Open, Right: level.Open}
	r.Properties = root.ownProperties()
	if err := r.add(root); err != nil {
		return err
	}
	r.Tile = tileSize(r.Grids)
	return nil
}

// add records a node and those below it.
func (r *reader) add(n *node) error {
	var err error
	switch {
	case n.tile != nil && n.unplaced && !n.maySwitch():
		return nil
	case n == r.player:
		return r.addPlayer(n)
	case n.isBody():
		err = r.addBody(n)
	case !n.unplaced && !r.isElsewhere(n):
		err = r.addMarker(n)
	}
	for i := 0; err == nil && i < len(r.tileLayers[n]); i++ {
		err = r.addTileLayer(r.tileLayers[n][i])
	}
	for i := 0; err == nil && i < len(n.children); i++ {
		err = r.add(n.children[i])
	}
	return err
}
