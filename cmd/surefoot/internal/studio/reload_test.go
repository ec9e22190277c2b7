package studio

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// tiledMap is a floor with a start on it and no goal. Rows that it has past ten are empty, and below the floor.
func tiledMap(rows int, objects ...string) string {
	return fmt.Sprintf(`<map version="1.10" orientation="orthogonal" width="40" height="%d" tilewidth="16" tileheight="16">
<objectgroup id="1" name="things">
<object id="1" type="solid" x="0" y="144" width="640" height="16"/>
<object id="2" type="start" x="32" y="144"><point/></object>
%s
</objectgroup></map>`, rows, strings.Join(objects, "\n"))
}

func object(id int, kind string, x int) string {
	return fmt.Sprintf(`<object id="%d" type=%q x="%d" y="128" width="16" height="16"/>`, id, kind, x)
}

// savedElsewhere replaces the open file, and returns what the studio says once it has read that.
func (c *client) savedElsewhere(path, text string) string {
	c.Helper()
	put(c, filepath.Dir(path), filepath.Base(path), text)
	n := c.notice()
	if n.Failed {
		c.Fatal(n.Text)
	}
	return n.Text + " " + n.Hint
}

func (c *client) shapeAt(x float64) level.Shape {
	c.Helper()
	i := slices.IndexFunc(c.level.Shapes, func(s level.Shape) bool { return s.Bounds().X0 == x })
	if i < 0 {
		c.Fatalf("nothing is at x %g in %v", x, c.level.Shapes)
	}
	return c.level.Shapes[i]
}

// small lists the kind and the bottom left corner of each shape but the floor.
func (c *client) small() string {
	var list []string
	for _, s := range c.level.Shapes {
		if box := s.Bounds(); box.X0 > 0 {
			list = append(list, fmt.Sprintf("%s %g,%g", s.Kind, box.X0, box.Y0))
		}
	}
	return strings.Join(slices.Sorted(slices.Values(list)), "; ")
}

func everyPoint(level.Point) bool { return true }

func TestEditsOutlastASaveInTheLevelsOwnEditor(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	things := []string{object(3, "solid", 160), object(4, "hazard", 320)}
	path := put(t, dir, "map.tmx", tiledMap(10, things...))
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	goal, start := level.Rect{X0: 600, Y0: 16, X1: 620, Y1: 60}, level.Point{X: 64, Y: 16}
	c.do(c.reframed(func(l *level.Level) { l.Goals, l.Start, l.TimeLimit = []level.Rect{goal}, start, 90 }))
	c.do(request{Edit: movedBy(c.shapeAt(160), level.Point{X: 32}, everyPoint)})
	coin := level.Shape{ID: "coin", Kind: level.Item, Points: level.Rect{X0: 100, Y0: 20, X1: 110, Y1: 30}.Points()}
	c.do(request{Edit: &edit{Put: []level.Shape{coin}, Remove: []string{c.shapeAt(320).ID}}})
	c.do(tuned("player.jump_speed", 410))

	// The map gains a ladder, which comes first in the file, and then two rows at the bottom.
	things = slices.Insert(things, 0, object(5, "ladder", 480))
	for _, rows := range []int{10, 12} {
		c.savedElsewhere(path, tiledMap(rows, things...))
		up := float64(16 * (rows - 10))
		want := fmt.Sprintf("item 100,%g; ladder 480,%g; solid 192,%[2]g", 20+up, 16+up)
		if l := &c.level; len(l.Goals) != 1 || l.Goals[0].Y0 != goal.Y0+up || l.Start.X != start.X || l.Start.Y != start.Y+up || l.TimeLimit != 90 || c.small() != want {
			t.Fatalf("with %d rows the goals are %v, the start %v, the limit %g and the shapes %s", rows, l.Goals, l.Start, l.TimeLimit, c.small())
		}
		if c.outline.Player.JumpSpeed != 410 || !c.outline.UnsavedLevel {
			t.Errorf("the outline is %+v", c.outline)
		}
		c.told(saveLevel)
		verified(t, filepath.Join(dir, "map.json"), cert.Proven)
	}

	// Both move the block. The file's move is the newer, and the level that was saved with ours stays.
	things[1] = object(3, "solid", 240)
	said := c.savedElsewhere(path, tiledMap(12, things...))
	if want := "item 100,52; ladder 480,48; solid 240,48"; c.small() != want || len(c.level.Goals) != 1 || !strings.Contains(said, "also changed") {
		t.Errorf("the shapes are %s, and the studio says %q", c.small(), said)
	}
	c.told(saveLevel)
	holdsOnly(t, dir, "map.tmx", "map.json", "map-2.json")
	if c.do(request{Travel: -1}); len(c.level.Goals) != 0 || c.small() != "hazard 320,48; ladder 480,48; solid 240,48" {
		t.Errorf("one undo does not show the file alone, but %s", c.small())
	}
	c.do(request{Travel: -1})
	c.shapeAt(192)
}

func TestOneShapeTakesAChangeFromEachSide(t *testing.T) {
	t.Parallel()
	path := put(t, t.TempDir(), "map.tmx", tiledMap(10, object(3, "item", 160)))
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	coin := c.shapeAt(160)
	coin.Required = true
	c.do(request{Edit: &edit{Put: []level.Shape{coin}}})
	if c.savedElsewhere(path, tiledMap(10, object(3, "item", 240))); c.small() != "item 240,16" || !c.shapeAt(240).Required {
		t.Errorf("the shapes are %+v", c.level.Shapes)
	}
}

func TestEditsOfATextLevelStayOnTheGroundWhenItGainsSky(t *testing.T) {
	t.Parallel()
	path := put(t, t.TempDir(), "pit.txt", pit)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	c.do(request{Edit: widened(&c.level, 16)})
	before := c.small()
	if c.savedElsewhere(path, ".\n.\n"+pit); c.small() != before || c.level.Height != 6*16 {
		t.Errorf("%s has become %s", before, c.small())
	}
}

func TestItsOwnFileMayBePutBackAsItWas(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, address := serve(t, Options{Path: put(t, dir, "pit.txt", pit)})
	connect(t, address).told(saveLevel)
	path := filepath.Join(dir, "pit.json")
	original := content(t, path)
	_, address = serve(t, Options{Path: path})
	c := connect(t, address)
	c.limitTime(50)
	c.told(saveLevel)
	c.do(tuned("player.jump_speed", 410))
	if c.savedElsewhere(path, original); c.level.TimeLimit != 0 || c.outline.Player.JumpSpeed != 410 {
		t.Errorf("the saved limit is %g, and the unsaved jump speed %g", c.level.TimeLimit, c.outline.Player.JumpSpeed)
	}
}

func TestTuningAndHandEditsOutlastASaveOfTheConfig(t *testing.T) {
	t.Parallel()
	path := put(t, t.TempDir(), "my.toml", shortConfig)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	c.do(tuned("player.jump_speed", 420))
	c.do(tuned("level.relief", 0.25))
	said := c.savedElsewhere(path, "# theirs\n[level]\nlength = 2000\nrelief = 0.5\n")
	if c.level.Width != 2000 || c.outline.Player.JumpSpeed != 420 || c.outline.Settings["level.relief"] != 0.5 || !strings.Contains(said, "level.relief") {
		t.Errorf("the settings are %v, and the studio says %q", c.outline.Settings, said)
	}
	c.told(saveConfig)
	saved := content(t, path)
	if !strings.Contains(saved, "# theirs") || !strings.Contains(saved, "420") {
		t.Errorf("the config is:\n%s", saved)
	}
	c.limitTime(90)
	if c.savedElsewhere(path, strings.Replace(saved, "420", "430", 1)); c.level.TimeLimit != 90 || c.outline.Player.JumpSpeed != 430 {
		t.Errorf("the limit is %g, and the jump speed %g", c.level.TimeLimit, c.outline.Player.JumpSpeed)
	}
}

func TestPinsOutlastASaveOfThePlan(t *testing.T) {
	t.Parallel()
	const plan = "[level]\nlength = 3200\n[goal]\nkind = 'flag'\nx = 3000\n[[thing]]\nkind = 'pit'\nx = 900\n"
	path := put(t, t.TempDir(), "plan.toml", plan)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	c.do(request{Plan: &planning{Table: "thing[0]", Set: map[string]any{"x": 1000}}})
	c.do(request{Plan: &planning{Table: "goal", Set: map[string]any{"x": 2900}}})
	c.do(request{Plan: &planning{Set: map[string]any{"kind": "spikes", "x": 1600}}})
	c.savedElsewhere(path, plan+"[[thing]]\nkind = 'block'\nx = 2200\n")
	var things []string
	for _, thing := range append(c.outline.Design.Things, c.outline.Design.Goal) {
		things = append(things, fmt.Sprint(thing.Kind, " ", thing.X))
	}
	if slices.Sort(things); strings.Join(things, "; ") != "block 2200; flag 2900; pit 1000; spikes 1600" {
		t.Errorf("the plan has %q", things)
	}
}
