package levelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// The formats.
const (
	own         = "surefoot"
	drawing     = "text"
	tiledMap    = "tiled"
	ldtkProject = "ldtk"
	godotScene  = "godot"
	sheet       = "encounter"
)

var byExtension = map[string]string{
	".tmx": tiledMap, ".tmj": tiledMap, ".tsx": tiledMap, ".tsj": tiledMap, ".tx": tiledMap,
	".tj": tiledMap, ".world": tiledMap,
	".ldtk": ldtkProject, ".ldtkl": ldtkProject,
	".tscn": godotScene, ".tres": godotScene, ".scn": godotScene, ".escn": godotScene,
	".toml": sheet, ".surefoot": own, ".surefootpack": own,
}

// formatOf goes by the extension where that belongs to one editor, and else by the content.
func formatOf(path string, text []byte) string {
	extension := strings.ToLower(filepath.Ext(path))
	if format, known := byExtension[extension]; known {
		return format
	}
	text = bytes.TrimSpace(text)
	looksLikeJSON := bytes.HasPrefix(text, []byte("{")) && bytes.Contains(text, []byte(`":`))
	isJSON := extension == ".json" || looksLikeJSON
	const openingLength = 100
	opening := text
	if len(opening) > openingLength {
		opening = opening[:openingLength]
	}
	switch {
	case isJSON && bytes.Contains(opening, []byte(`"surefoot/`)):
		return own
	case isJSON && (hasKey(text, "jsonVersion") || hasKey(text, "layerInstances")):
		return ldtkProject
	case isJSON && hasKey(text, "tilewidth"), bytes.HasPrefix(text, []byte("<?xml")), bytes.HasPrefix(text, []byte("<map ")):
		return tiledMap
	case isJSON:
		return own
	case bytes.HasPrefix(text, []byte("[gd_")):
		return godotScene
	}
	return drawing
}

// hasKey reports whether JSON, even if it is broken, has a key at any depth.
func hasKey(text []byte, key string) bool {
	quoted := []byte(`"` + key + `"`)
	for {
		_, after, found := bytes.Cut(text, quoted)
		if !found {
			return false
		}
		if bytes.HasPrefix(bytes.TrimSpace(after), []byte(":")) {
			return true
		}
		text = after
	}
}

// LooksLikeLevel says whether a file that was found in a folder should be
// opened, and if not, why not. A file that might be a broken level counts as a
// level, so that its fault is reported.
func (o *Opener) LooksLikeLevel(path string) (ok bool, reason string) {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".tmx", ".tmj", ".world", ".ldtk", ".surefoot", ".surefootpack":
	case ".toml":
		if !IsSheet(path) {
			reason = "it is not a kind of file that holds a level"
		}
	case ".tscn":
		reason = o.whyNotScene(path)
	case ".json", ".txt", ".lvl", ".level", ".map":
		if text, err := readText(path); err == nil {
			reason = o.whyNotText(formatOf(path, text), text)
		}
	default:
		reason = "it is not a kind of file that holds a level"
		if _, known := byExtension[extension]; known {
			reason = "it is a part of an editor's project, not a level"
		}
	}
	return reason == "", reason
}

func (o *Opener) whyNotText(format string, text []byte) string {
	switch {
	case format == drawing && o.isProse(text):
		return "it holds sentences, not a grid"
	case format == tiledMap && hasKey(text, "tilewidth") && !hasKey(text, "layers") && json.Valid(text):
		return "it is a tileset"
	case format == ldtkProject && !hasKey(text, "jsonVersion") && json.Valid(text):
		return "it is one level of an LDtk project"
	case format == own && !bytes.Contains(text, []byte(`"surefoot/`)) && !hasKey(text, "shapes") && json.Valid(text):
		return "it is JSON, but not Surefoot's, Tiled's or LDtk's"
	}
	return ""
}

// whyNotScene tells a level from a scene that is a part of one, such as a coin or a menu.
func (o *Opener) whyNotScene(path string) string {
	const fewShapes = 3
	bare := Opener{rules: o.rules}
	bare.rules.Start = ""
	bare.rules.Goal = ""
	bare.rules.DefaultGoal = ""
	file, err := bare.Open(path)
	fault, _ := errors.AsType[*level.Error](err)
	l := &file.Level
	switch {
	case fault != nil && fault.Key == "solid":
		return "it is a scene with nothing to stand on"
	case fault != nil && fault.Key == "instance":
		return "it instances a .surefoot file, which can only be certified by itself"
	case fault != nil && fault.Key != "start":
	case !file.startMarked && len(l.Goals) == 0 && len(l.Shapes) <= fewShapes && !slices.ContainsFunc(file.Guesses, holdsTiles):
		return "it is a scene with no player, no goal and no tiles"
	}
	return ""
}

func holdsTiles(g rules.Guess) bool { return strings.Contains(g.What, "tile") }

// isProse reports whether the text is mostly lowercase letters, many of which the rules do not know.
func (o *Opener) isProse(text []byte) bool {
	var known string
	for chars := range o.rules.Char {
		known += chars
	}
	var letters, visible int
	var strangers uint32
	for _, c := range text {
		if c > ' ' {
			visible++
		}
		if 'a' <= c && c <= 'z' {
			letters++
			if strings.IndexByte(known, c) < 0 {
				strangers |= 1 << (c - 'a')
			}
		}
	}
	return 2*letters > visible && bits.OnesCount32(strangers) >= 8
}
