package levelfile

import (
	"cmp"
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// nowhere is a start or a goal that is in no room. A reader takes whatever covers a real one to be out of the way.
const nowhere = "-900000,-900000"

// Drawings are the rooms that one file holds.
type Drawings struct {
	Rooms []levelgen.Room
	// Faults holds a [*level.Error] for each that cannot be read.
	Faults []error
	// Files lists the paths that were read, such as the maps of a world.
	Files []string
}

// ReadRooms reads a file as a room, or each level of a world as one. A room needs no start and no goal.
func (o *Opener) ReadRooms(path string) (found Drawings) {
	text, err := readText(path)
	format := formatOf(path, text)
	if err == nil && (format == own || format == sheet) {
		err = &level.Error{File: path, Cause: "is one of Surefoot's own files, and not a room", Hint: "draw rooms as text, or in Tiled, LDtk or Godot"}
	}
	if err != nil {
		return Drawings{Faults: []error{err}}
	}
	read := func(room, ends string) (*rules.Reading, error) {
		reader := *o.InRoom(room)
		reader.rules.Start, reader.rules.Goal, reader.rules.DefaultStart, reader.rules.DefaultGoal = ends, ends, "left", ""
		file := &File{Files: []string{path}}
		reading, err := reader.read(file, format, text)
		found.Files = append(found.Files, file.Files[1:]...)
		return reading, err
	}
	whole, err := read("", nowhere)
	names := []string{""}
	if err == nil && len(whole.Level.Source.Rooms) > 1 {
		names = nil
		for _, room := range whole.Level.Source.Rooms {
			names = append(names, room.Name)
		}
	}
	for _, name := range names {
		room, reading := levelgen.Room{Name: path}, whole
		if name != "" {
			room.Name += ", room " + name
			reading, err = read(name, nowhere)
		}
		if fault, ok := errors.AsType[*level.Error](err); ok && name != "" {
			fault.Cause = "room " + name + ": " + fault.Cause
		}
		if err != nil {
			found.Faults = append(found.Faults, err)
			continue
		}
		room.Level = reading.Level
		room.Level.Name = cmp.Or(name, room.Level.Name)
		room.Level.SetGoals(nil)
		// Marks that cannot be read, such as two starts, are as good as none.
		if marked, err := read(name, ""); err == nil {
			takeMarks(&room, marked)
		}
		found.Rooms = append(found.Rooms, room)
	}
	return found
}

func takeMarks(room *levelgen.Room, marked *rules.Reading) {
	l := &marked.Level
	if l.Source.Left != room.Level.Source.Left || l.Source.Bottom != room.Level.Source.Bottom {
		return
	}
	room.MarksStart, room.Level.Start = marked.StartMarked, l.Start
	if !slices.ContainsFunc(l.Barring(level.BarsVerdict), func(d level.Doubt) bool { return d.About == level.AboutGoal }) {
		room.Level.Goals = l.Goals
	}
}

// IsOwn reports whether a file is one that Surefoot writes or is set up by, and not one that a designer draws.
func IsOwn(path string) bool {
	text, err := readText(path)
	format := formatOf(path, text)
	return err == nil && (format == own || format == sheet)
}
