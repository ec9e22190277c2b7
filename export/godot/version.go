package godot

import (
	"bytes"
	"regexp"

	"github.com/surefoot-pcg/surefoot/level"
)

var (
	// beforeGodot4 matches the project files from before Godot 4, which writes version 5.
	beforeGodot4 = regexp.MustCompile(`(?m)^config_version\s*=\s*[0-4]\s*$`)
	// earlyGodot4 matches the version that the editor keeps among a project's features, if it is 4.0 to 4.3.
	earlyGodot4 = regexp.MustCompile(`(?m)^(?:application/)?config/features\s*=[^)\]]*"(4\.[0-3])(?:\.\d+)?"`)
)

// checkVersion refuses a project whose Godot could not compile the addon. One that names no version is taken on trust.
func checkVersion(project []byte) error {
	if beforeGodot4.Match(project) {
		return &level.Error{
			File: projectFile, Cause: "is a project for Godot 3 or older, and the addon needs 4.4",
			Hint: "convert it by opening it in Godot 4.4 or later, or export to another folder",
		}
	}
	at := earlyGodot4.FindSubmatchIndex(project)
	if at == nil {
		return nil
	}
	return &level.Error{
		File: projectFile, Line: 1 + bytes.Count(project[:at[0]], []byte("\n")),
		Cause: "is a project for Godot " + string(project[at[2]:at[3]]) + ", and the addon needs 4.4",
		Hint:  "open it once in the editor of Godot 4.4 or later, which updates this line, or export to another folder",
	}
}
