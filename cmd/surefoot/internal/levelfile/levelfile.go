// Package levelfile opens a level file of any format that Surefoot reads.
package levelfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/sheets"
	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/godot"
	"github.com/surefoot-pcg/surefoot/level/ldtk"
	"github.com/surefoot-pcg/surefoot/level/rules"
	"github.com/surefoot-pcg/surefoot/level/tiled"
)

// Options are the flags that say how to read levels. All may be empty.
type Options struct {
	// Rules is the name of built-in rules, or the path of a rules file.
	Rules string
	// Start is a place: "X,Y" in pixels from the bottom left with y up, "editor:X,Y" or "tile:COLUMN,ROW".
	Start string
	// Goal is "right", "top", "items" or a place.
	Goal string
	// Room chooses one level of an LDtk project, or one map of a Tiled world.
	Room string
	// Player is the body that must fit at the start. If it is nil, that is the file's own player, or else the default.
	Player *level.Player
	// PlayerStates reports whether the user gave a key of Player, such as "width". Nil is as if they gave all.
	PlayerStates func(key string) bool
}

// A File is an opened level.
type File struct {
	Level level.Level
	// Player and Certificate are nil unless the file holds them. A certificate
	// is dropped if the start or the goal was replaced.
	Player      *level.Player
	Certificate *cert.Certificate
	// Saved is Surefoot's own file as it was read, and nil for any other format.
	Saved *cert.File
	// Sheet is nil unless the file is TOML with encounters in it.
	Sheet *sheets.Sheet
	// Chunks are those of a pack, whose Level is its apron.
	Chunks []cert.Chunk
	// Guesses says what each layer and object of an editor's file was taken for.
	Guesses []rules.Guess
	// Notes are remarks for the user, such as that the start was moved.
	Notes []string
	// Files lists the paths that were read or looked for, the rules file included.
	Files []string

	startMarked bool
	// levels names the rooms of a world whose rooms are separate levels.
	levels []string
}

// An Opener opens levels with one set of options. Goroutines may share it.
type Opener struct {
	options Options
	rules   rules.Rules
	// rulesFile is empty for built-in rules.
	rulesFile string
}

// Open opens one level. To open many, use an [Opener], which reads the rules once.
func Open(path string, options Options) (*File, error) {
	opener, err := NewOpener(options)
	if err != nil {
		file := &File{Files: []string{path}}
		if options.Rules != "" && !slices.Contains(rules.Names(), options.Rules) {
			file.Files = append(file.Files, options.Rules)
		}
		return file, err
	}
	return opener.Open(path)
}

// NewOpener reads the rules and checks the options.
func NewOpener(options Options) (*Opener, error) {
	o := &Opener{options: options}
	loaded, err := o.loadRules(cmp.Or(options.Rules, "plain"))
	if err != nil {
		return nil, err
	}
	o.rules = *loaded
	o.rules.Start = cmp.Or(options.Start, loaded.Start)
	o.rules.Goal = cmp.Or(options.Goal, loaded.Goal)
	o.rules.Room = cmp.Or(options.Room, loaded.Room)
	if err := place.Check(options.Start, options.Goal, "", ""); err != nil {
		return nil, err
	}
	return o, nil
}

func (o *Opener) loadRules(name string) (*rules.Rules, error) {
	if slices.Contains(rules.Names(), name) {
		return rules.Builtin(name)
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		_, err = rules.Builtin(name)
		if e, ok := errors.AsType[*level.Error](err); ok {
			e.Cause = fmt.Sprintf("%q is neither built-in rules nor a file", name)
		}
		return nil, err
	}
	text, err := readText(name)
	if err != nil {
		return nil, err
	}
	o.rulesFile = name
	return rules.Read(bytes.NewReader(text), name)
}

// Open opens a level. Its errors are [*level.Error]. Even with an error it
// returns a File, whose Files say what to watch for a repair.
func (o *Opener) Open(path string) (*File, error) {
	file := &File{Files: []string{path}}
	if o.rulesFile != "" {
		file.Files = append(file.Files, o.rulesFile)
	}
	text, err := readText(path)
	if err != nil {
		return file, err
	}
	format := formatOf(path, text)
	if format == own {
		return file, place.InFile(o.openOwn(file, text), path)
	}
	if format == sheet {
		return file, openSheet(file, text)
	}
	reading, err := o.read(file, format, text)
	if reading != nil {
		file.Level = reading.Level
		file.Player = reading.Player
		file.startMarked = reading.StartMarked
		file.levels = reading.Levels
		file.Guesses = reading.Guesses
		file.Notes = reading.Notes
		file.keepRoute(reading.Route)
	}
	if err != nil {
		return file, file.Explain(err)
	}
	o.freeStarts(file)
	o.noteOtherBody(file)
	return file, nil
}

// keepRoute puts a map's route in a certificate that claims nothing, for the search to try first.
func (f *File) keepRoute(route string) {
	if route == "" {
		return
	}
	c := &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model}
	err := textfile.BoundJSON([]byte(route), "")
	if err == nil {
		err = json.Unmarshal([]byte(route), &c.Segments)
	}
	if err != nil {
		f.Notes = append(f.Notes, `the map's property "surefoot.route" is broken, so a route is searched for afresh`)
		return
	}
	f.Certificate = c
}

func (o *Opener) read(file *File, format string, text []byte) (*rules.Reading, error) {
	path := file.Files[0]
	switch format {
	case tiledMap:
		return tiled.Read(&disk{file}, filepath.ToSlash(path), &o.rules)
	case ldtkProject:
		return ldtk.Read(&disk{file}, filepath.ToSlash(path), &o.rules)
	case godotScene:
		return godot.Read(&disk{file}, filepath.ToSlash(path), &o.rules)
	}
	return ascii.Read(bytes.NewReader(text), path, &o.rules)
}

// openOwn reads Surefoot's JSON, which needs no rules.
func (o *Opener) openOwn(file *File, text []byte) error {
	saved, err := cert.Read(bytes.NewReader(text), file.Files[0])
	if err != nil {
		return err
	}
	file.Level = saved.Level
	file.Player = &saved.Player
	file.Saved = saved
	if o.options.Start == "" && o.options.Goal == "" {
		file.Certificate = saved.Certificate
		file.Chunks = saved.Chunks
	} else if len(saved.Chunks) > 0 {
		return &level.Error{File: file.Files[0], Cause: "is a pack for endless play, which has no start or goal to replace", Hint: "leave out --start and --goal"}
	}
	return place.Finish(&file.Level, o.options.Start, o.options.Goal, "", nil)
}

func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, &level.Error{File: path, Cause: "cannot be opened: " + cmp.Or(errors.Unwrap(err), err).Error(), Hint: "check the path"}
	}
	defer func() { _ = f.Close() }()
	return textfile.Read(f, path)
}

// ClaimsHeadroom reports whether a level is one that headroom is checked in unless the flags say otherwise.
func ClaimsHeadroom(l *level.Level) bool {
	// Rooms have rock over them, which a jump may touch.
	isRoof := func(s level.Shape) bool { return s.Kind == level.Solid && s.Bounds().Y1 >= l.Height }
	isOpenAir := l.Source.Format == "generated" && len(l.Source.Rooms) == 0 && !slices.ContainsFunc(l.Shapes, isRoof)
	return isOpenAir || slices.ContainsFunc(l.Shapes, func(s level.Shape) bool { return s.Ceiling })
}
