package studio

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

// reframed returns a request that changes anything in the client's level but its shapes.
func (c *client) reframed(change func(*level.Level)) request {
	frame := c.level
	frame.Shapes = nil
	change(&frame)
	return request{Edit: &edit{Label: "reframe", Frame: &frame}}
}

func (c *client) limitTime(seconds float64) {
	c.Helper()
	c.do(c.reframed(func(l *level.Level) { l.TimeLimit = seconds }))
}

// holdsOnly fails unless a folder has these files. Hidden ones do not count.
func holdsOnly(tb testing.TB, dir string, want ...string) {
	tb.Helper()
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	if !slices.Equal(names, slices.Sorted(slices.Values(want))) {
		tb.Errorf("the folder holds %q, not %q", names, want)
	}
}

const shortConfig = "[level]\nlength = 1600\n"

func TestALevelThatIsGeneratedAnewGetsAFileOfItsOwn(t *testing.T) {
	t.Parallel()
	for name, anew := range map[string][]request{
		"difficulty":      {tuned("level.difficulty", 0.8)},
		"not kept":        {tuned("kept", false)},
		"the same seed":   {tuned("seed", "1")},
		"a seed and back": {tuned("seed", "2"), tuned("seed", "1")},
		"a plan":          {{Plan: &planning{Begin: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			_, address := serve(t, Options{Path: put(t, dir, "my.toml", shortConfig)})
			c := connect(t, address)
			c.limitTime(200)
			c.told(saveLevel)
			c.limitTime(300)
			c.told(saveLevel)
			for _, r := range anew {
				c.do(r)
			}
			c.told(saveLevel)
			edited, generated := verified(t, filepath.Join(dir, "hills-1.json"), cert.Proven), verified(t, filepath.Join(dir, "hills-1-2.json"), cert.Proven)
			if edited.Level.TimeLimit != 300 || generated.Level.TimeLimit != 0 {
				t.Errorf("the time limits are %g and %g", edited.Level.TimeLimit, generated.Level.TimeLimit)
			}

			// The edited level still goes to its own file.
			for range anew {
				c.do(request{Travel: -1})
			}
			c.limitTime(400)
			c.told(saveLevel)
			holdsOnly(t, dir, "my.toml", "hills-1.json", "hills-1-2.json")
			if limit := verified(t, filepath.Join(dir, "hills-1.json"), cert.Proven).Level.TimeLimit; limit != 400 {
				t.Errorf("the time limit is %g", limit)
			}
		})
	}
}

func TestAnotherPresetIsAnotherConfig(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, address := serve(t, Options{Folder: dir})
	c := connect(t, address)
	for _, relief := range []float64{0.1, 0.25} {
		c.do(tuned("level.relief", relief))
		c.told(saveConfig)
	}
	hills := content(t, dir, "hills.toml")
	for _, preset := range []string{"caves", "hills"} {
		c.do(tuned("preset", preset))
		c.told(saveConfig)
	}
	holdsOnly(t, dir, "hills.toml", "caves.toml", "hills-2.toml")

	// The same holds for a config that was opened, and for a preset that a flag chose.
	path := filepath.Join(dir, "hills.toml")
	_, address = serve(t, Options{Path: path})
	c = connect(t, address)
	c.do(tuned("preset", "ruins"))
	c.told(saveConfig)
	_, address = serve(t, Options{Path: path, Preset: "sky"})
	connect(t, address).told(saveConfig)
	holdsOnly(t, dir, "hills.toml", "caves.toml", "hills-2.toml", "ruins.toml", "sky.toml")
	if now := content(t, path); now != hills || !strings.Contains(now, "0.25") {
		t.Errorf("the first config has become:\n%s", now)
	}
}

func TestSavingALevelThatIsNotProvenKeepsWhatWasAsked(t *testing.T) {
	t.Parallel()
	slack, margin := 9, 3.0
	for verdict, change := range map[cert.Verdict]func(*client) request{
		cert.Refuted: func(c *client) request { return request{Edit: widened(&c.level, 224)} },
		cert.Tight:   func(c *client) request { return request{Edit: widened(&c.level, 170)} },
		cert.Unknown: func(c *client) request { return c.reframed(func(l *level.Level) { l.Goals = nil }) },
	} {
		t.Run(string(verdict), func(t *testing.T) {
			dir := t.TempDir()
			_, address := serve(t, Options{Path: put(t, dir, "pit.txt", pit), Slack: &slack, Margin: &margin})
			connect(t, address).told(saveLevel)
			for round := range 3 {
				_, address = serve(t, Options{Path: filepath.Join(dir, "pit.json")})
				c := connect(t, address)
				if asked := fmt.Sprint(c.outline.Settings["proof.slack"], c.outline.Settings["proof.margin"]); asked != "9 3" {
					t.Fatalf("after %d saves the slack and the margin are %s", round+1, asked)
				}
				if round == 0 {
					c.do(change(c))
				}
				c.told(saveLevel)
				verified(t, filepath.Join(dir, "pit.json"), verdict)
			}
		})
	}
}

func TestATunedPlayerIsUnsavedUntilItIsInAFile(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{"": "", "my.toml": shortConfig, "pit.txt": pit} {
		o := Options{Folder: t.TempDir()}
		if name != "" {
			o.Path = put(t, o.Folder, name, text)
		}
		s, address := serve(t, o)
		c := connect(t, address)
		for i, step := range []struct {
			act     func()
			unsaved bool
		}{
			{func() {}, false},
			{func() { c.do(tuned("player.jump_speed", 420)) }, true},
			{func() { c.do(request{Travel: -1}) }, false},
			{func() { c.do(tuned("proof.slack", 3)) }, true},
			{func() { c.told(saveConfig) }, false},
		} {
			step.act()
			if marked := c.outline.UnsavedLevel || c.outline.UnsavedConfig; marked != step.unsaved || s.Unsaved() != step.unsaved {
				t.Errorf("with %q open, after step %d the page is told %v, and the command %v", name, i, marked, s.Unsaved())
			}
		}
	}
}

func TestLeftOutMovesSurviveTuningRepairsAndSaving(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	hero := level.DefaultPlayer()
	hero.LeavesOut = []string{"jump buffer"}
	o := Options{Path: put(t, dir, "pit.txt", pit)}
	o.Reading.Player = &hero
	_, address := serve(t, o)
	c := connect(t, address)
	c.do(request{Edit: widened(&c.level, 224)})
	for i := range c.settled().Findings[0].Repairs {
		c.do(request{Repair: &choice{Revision: c.outline.Revision, Repair: i}})
		if !slices.Equal(c.outline.Player.LeavesOut, hero.LeavesOut) {
			t.Errorf("after repair %d the player leaves out %q", i, c.outline.Player.LeavesOut)
		}
		c.do(request{Travel: -1})
	}

	_, configured := serve(t, Options{Path: put(t, dir, "my.toml", shortConfig+"[player]\nleaves_out = [\n  'roll [down]', # mine\n]\n")})
	for name, c := range map[string]*client{"pit-player.toml": c, "my.toml": connect(t, configured)} {
		for _, moves := range [][]string{{`dash, "up" [x] # too`, "10"}, {"wall jump"}, {}, {"glide"}} {
			c.do(tuned("player.leaves_out", moves))
			c.do(tuned("player.run_speed", 290+len(moves)))
			c.told(saveConfig)
			cfg, err := recipe{text: content(t, dir, name)}.config()
			if err != nil || !slices.Equal(cfg.Player.LeavesOut, moves) || !slices.Equal(c.outline.Player.LeavesOut, moves) {
				t.Errorf("for %q the studio has %q, and %s has %q: %v", moves, c.outline.Player.LeavesOut, name, cfg.Player.LeavesOut, err)
			}
		}
		if c.do(tuned("player.preset", "godot")); len(c.outline.Player.LeavesOut) > 0 {
			t.Errorf("a built-in player leaves out %q", c.outline.Player.LeavesOut)
		}
	}
	if r := c.do(tuned("player.leaves_out", []string{"dash"})); r.Verdict == cert.Proven {
		t.Errorf("the wide pit is %s", r.Verdict)
	}
}

func TestSaveLeavesNothingUnsaved(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s, address := serve(t, Options{Path: put(t, dir, "my.toml", shortConfig)})
	c := connect(t, address)
	c.send(tuned("level.relief", 0.25))
	c.told(request{Save: "work"})
	holdsOnly(t, dir, "my.toml")
	c.limitTime(200)
	c.send(tuned("player.jump_speed", 410))
	c.told(request{Save: "work"})
	c.notice()
	f := verified(t, filepath.Join(dir, "hills-1.json"), cert.Proven)
	if s.Unsaved() || f.Level.TimeLimit != 200 || f.Player.JumpSpeed != 410 || !strings.Contains(content(t, dir, "my.toml"), "410") {
		t.Errorf("the limit is %g, and the config:\n%s", f.Level.TimeLimit, content(t, dir, "my.toml"))
	}
}

func TestASaveThatWaitedDoesNotReplaceALaterOne(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s, address := serve(t, Options{Path: put(t, dir, "pit.txt", pit)})
	c := connect(t, address)
	slow := s.levelSaver(s.current(), "")
	c.limitTime(200)
	c.told(saveLevel)
	if err := slow(t.Context()); err != nil || verified(t, filepath.Join(dir, "pit.json"), cert.Proven).Level.TimeLimit != 200 || s.Unsaved() {
		t.Errorf("the earlier save came last: %v", err)
	}
}

func TestNoCommandReplacesALevelThatWasEditedHere(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{"my.toml": shortConfig, "pit.txt": pit} {
		path := put(t, t.TempDir(), name, text)
		s, address := serve(t, Options{Path: path})
		c := connect(t, address)
		for _, edited := range []bool{false, true} {
			if edited {
				c.limitTime(200)
			}
			c.told(saveLevel)
			again := output.File{Path: s.current().levelHome.path, Sources: []output.Source{output.FromFile(path)}, Recognise: func([]byte) bool { return true }}
			if err := new(output.Writer).Check(again); (err != nil) != edited {
				t.Errorf("a command on %s, edited %v, gets %v", name, edited, err)
			}
		}
	}
}

func TestEveryChangeThatWouldDropEditsIsHeld(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{Path: put(t, t.TempDir(), "plan.toml", shortConfig+"[goal]\nkind = 'flag'\nx = 1500\n")})
	c := connect(t, address)
	c.do(tuned("kept", true))
	c.limitTime(200)
	c.do(tuned("player.jump_speed", 410))
	edited := s.current()
	var held *request
	for _, r := range []request{
		tuned("kept", false), tuned("seed", "2"), tuned("preset", "caves"), tuned("challenges.pits", 2), {Plan: &planning{Set: map[string]any{"kind": "pit", "x": 700}}},
	} {
		c.send(r)
		if held = c.await(func(m *message) bool { return m.Document != nil }).Held; held == nil || s.current() != edited {
			t.Fatalf("%+v %+v was not held", r.Tune, r.Plan)
		}
	}
	held.Edits = dropEdits
	if c.do(*held); c.level.TimeLimit != 0 || len(c.outline.Design.Things) != 1 {
		t.Errorf("the limit is still %g", c.level.TimeLimit)
	}
}

func TestRestoredWorkIsNotSavedOverAFileThatHasChanged(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := put(t, dir, "my.toml", shortConfig)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	c.do(tuned("player.jump_speed", 410))
	c.limitTime(200)
	stranded := request{Restore: &restoration{Work: c.outline.Work, Player: c.outline.Player, Level: c.level}}
	// The first time the file is as it was, and the second time it has changed.
	const newer = "# newer\n" + shortConfig
	for _, want := range []string{"my.toml", "hills.toml"} {
		_, address = serve(t, Options{Path: path})
		c = connect(t, address)
		c.do(stranded)
		if c.told(saveConfig); !strings.Contains(content(t, dir, want), "410") || c.level.TimeLimit != 200 || !c.outline.UnsavedLevel {
			t.Errorf("the limit is %g, and %s is:\n%s", c.level.TimeLimit, want, content(t, dir, want))
		}
		if want != "my.toml" && content(t, path) != newer {
			t.Error("the newer file was replaced")
		}
		put(t, dir, "my.toml", newer)
	}
}
