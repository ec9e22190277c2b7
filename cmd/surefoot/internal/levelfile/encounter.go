package levelfile

import (
	"bytes"
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/surefoot-pcg/surefoot/challenges/sheets"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

// openSheet reads a TOML file of encounters, as a level with a room for each.
func openSheet(file *File, text []byte) (err error) {
	path := file.Files[0]
	file.Sheet, err = sheets.Read(bytes.NewReader(text), path)
	if errors.Is(err, sheets.ErrNoEncounter) {
		return &level.Error{
			File: path, Cause: "has no [rally], [duel] or [skirmish] table",
			Hint: "give a config to surefoot generate, a plan to surefoot design and a player to --player; surefoot init --encounter rally writes an encounter",
		}
	} else if err != nil {
		return err
	}
	file.Level = rooms.Build(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), file.Sheet.Encounters)
	return nil
}

// IsSheet tells a TOML file of encounters, even a broken one, from the configs, plans, players and rules that lie beside levels.
func IsSheet(path string) bool {
	text, _ := readText(path)
	_, err := sheets.Read(bytes.NewReader(text), path)
	return err == nil || !errors.Is(err, sheets.ErrNoEncounter) && sheetTable.Match(text)
}

var sheetTable = regexp.MustCompile(`(?im)^[\s\[]*(rally|duel|skirmish)\b`)
