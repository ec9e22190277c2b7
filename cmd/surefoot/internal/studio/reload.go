package studio

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/merge"
)

// reload takes in a change that another program made, and carries the changes made here over to it.
// The file alone is one step of the history, and the two together are the next.
func (s *Studio) reload() {
	s.mutex.Lock()
	ours := s.opened != nil && s.opened.isAt(s.options.Path) && s.opened.untouched()
	s.mutex.Unlock()
	if ours {
		return
	}
	read, err := s.read()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err != nil {
		s.tell(message{Notice: failure(err)})
		return
	}
	before := s.history.current()
	both := read.successor("keep the changes made here", "")
	var clashes []string
	if read.recipe == nil {
		clashes = s.carryLevel(before, read, both)
	} else {
		clashes, err = s.carryRecipe(before, both)
	}
	if err != nil {
		both = read
		clashes = []string{"the config, so that yours does not fit it (" + failure(err).Text + ")"}
	}
	said := &notice{Text: fmt.Sprintf("%s changed, and was read again.", filepath.Base(s.options.Path))}
	s.history.add(read)
	undo := "Undo brings yours back."
	if !both.sameLevel(&read.draft) || !reflect.DeepEqual(both.recipe, read.recipe) || both.kept != read.kept {
		s.history.add(both)
		said.Text += " Your changes are kept, and Undo shows the file without them."
		undo = "Undo twice to bring yours back."
	}
	if len(clashes) > 0 {
		said.Hint = fmt.Sprintf("The file also changed %s, and its version was taken. %s", listed(clashes), undo)
		said.Stays = true
	}
	s.changed(nil)
	s.tell(message{Notice: said})
}

// carryLevel gives both the changes that were made to an earlier reading of a level's file.
func (s *Studio) carryLevel(before, read, both *document) []string {
	base := before.base
	inPlace := before.levelHome.isAt(s.options.Path)
	if inPlace {
		base = before.levelHome.saved
	}
	var clashes []string
	both.file.Level, clashes = merge.Levels(&base.file.Level, &before.file.Level, &read.file.Level)
	both.edited = !reflect.DeepEqual(&both.file.Level, &read.file.Level)
	if both.file.Certificate == nil {
		earlier := before.successor("", "")
		both.file.Certificate = earlier.file.Certificate
		both.origin = earlier.origin
	}
	for _, key := range merge.Fields(&base.file.Player, &before.file.Player, &both.file.Player) {
		clashes = append(clashes, "player."+key)
	}
	if merge.Value(base.slack, before.slack, &both.slack) {
		clashes = append(clashes, "proof.slack")
	}
	if merge.Value(base.margin, before.margin, &both.margin) {
		clashes = append(clashes, "proof.margin")
	}
	read.configHome = before.configHome
	both.configHome = before.configHome
	// A level that was saved with a change which has now given way is not to be replaced.
	if read.levelHome.path == "" && len(clashes) == 0 {
		both.levelHome = before.levelHome
		if both.sameLevel(&read.draft) {
			read.levelHome = before.levelHome
		}
	}
	return clashes
}

// carryRecipe gives both the tuning that was done to an earlier reading of a config, and a level that is kept.
func (s *Studio) carryRecipe(before, both *document) ([]string, error) {
	base, err := recipe{name: before.recipe.name, text: before.openConfig.text}.overridden(&s.options)
	if err != nil {
		return nil, err
	}
	merged, clashes, err := both.recipe.withChanges(base, *before.recipe)
	if err != nil {
		return nil, err
	}
	if before.configHome != before.openConfig {
		both.configHome = before.configHome
	}
	if before.kept {
		// What is kept stays as it is, and only its question follows the config.
		config := both.configHome
		open := both.openConfig
		both.draft = before.successor("", "").draft
		both.configHome = config
		both.openConfig = open
		return clashes, both.follow(merged)
	}
	if merged == *both.recipe {
		return clashes, nil
	}
	return clashes, both.generate(s.ctx, merged)
}

// listed names the first few of some things.
func listed(names []string) string {
	const most = 4
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
