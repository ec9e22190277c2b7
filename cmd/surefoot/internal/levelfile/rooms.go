package levelfile

import (
	"path/filepath"
	"slices"
	"strings"
)

// LevelsIn names the rooms of a world whose rooms are separate levels. It returns nil for any other file, and for one that cannot be read.
func (o *Opener) LevelsIn(path string) []string {
	extension := strings.ToLower(filepath.Ext(path))
	if o.rules.Room != "" || !slices.Contains([]string{".ldtk", ".world", ".json"}, extension) {
		return nil
	}
	text, err := readText(path)
	if err != nil || extension == ".json" && formatOf(path, text) != ldtkProject {
		return nil
	}
	file, _ := o.Open(path) // opening it as a level reports the fault
	return file.levels
}

// InRoom returns an opener that reads one room of a world alone. With no name it returns this one.
func (o *Opener) InRoom(name string) *Opener {
	if name == "" {
		return o
	}
	inRoom := *o
	inRoom.options.Room = name
	inRoom.rules.Room = name
	return &inRoom
}
