package calibrate

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// templateActions are the actions of Godot's basic movement template, for the buttons that the trials press.
var templateActions = map[string]string{"left": "ui_left", "right": "ui_right", "jump": "ui_accept"}

// pressed returns the action for each button that the trials press.
func (o *Options) pressed() map[string]string {
	actions := map[string]string{}
	for button, action := range templateActions {
		actions[button] = cmp.Or(o.Actions[button], action)
	}
	return actions
}

// actionsHint says how to choose among a project's own actions.
func actionsHint(own []string) string {
	hint := "name the controller's actions with --left, --right and --jump"
	if len(own) > 0 {
		hint += "; the project has " + strings.Join(own, ", ")
	}
	return hint
}

var (
	builtInAction = regexp.MustCompile(`["'](ui_\w+)["']`)
	// actionRead and deviceRead match a call in GDScript or C#, which spell the names differently.
	actionRead = regexp.MustCompile(`(?i)(is_?action|get_?action|get_?axis|get_?vector)\w*\([^)]*`)
	deviceRead = regexp.MustCompile(`(?i)is_?(physical_?)?key_?(label_?)?pressed|is_?(mouse|joy)_?button_?pressed|get_?joy_?axis|InputEvent(Key|MouseButton|Joypad|Screen)`)
	comment    = regexp.MustCompile(`(?m)^\s*(#|//).*$`)
)

// unpressed returns the actions that the project adds, overrides or reads, and that no trial
// presses. It also returns those of the player's scripts that read a device with no action.
func (e *engine) unpressed(body *settings) (actions, scripts []string) {
	project := os.DirFS(e.project)
	source := func(name string) string {
		text, _ := fs.ReadFile(project, name) // what cannot be read, Godot does not run either
		return comment.ReplaceAllString(string(text), "")
	}
	used := map[string]bool{}
	noteActions := func(text string) {
		for _, match := range builtInAction.FindAllStringSubmatch(text, -1) {
			used[match[1]] = slices.Contains(body.AllActions, match[1])
		}
	}
	// The player may keep an action's name in a variable, so any mention counts. Elsewhere only a reading does.
	for _, resource := range append(slices.Clone(body.Scripts), e.resource()) {
		// A script that is built into a scene is named after it.
		name, _, _ := strings.Cut(strings.TrimPrefix(resource, "res://"), "::")
		text := source(name)
		noteActions(text)
		if deviceRead.MatchString(text) && !slices.Contains(scripts, name) {
			scripts = append(scripts, name)
		}
	}
	_ = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, _ error) error {
		extension := path.Ext(name)
		switch {
		case entry == nil:
		case entry.IsDir() && (name == "addons/surefoot" || name != "." && strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case extension == ".gd" || extension == ".cs":
			noteActions(strings.Join(actionRead.FindAllString(source(name), -1), "\n"))
		}
		return nil
	})
	for _, action := range body.Actions {
		used[action] = true
	}
	for _, action := range e.pressed() {
		used[action] = false
	}
	maps.DeleteFunc(used, func(_ string, counts bool) bool { return !counts })
	return slices.Sorted(maps.Keys(used)), scripts
}
