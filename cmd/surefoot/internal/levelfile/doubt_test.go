package levelfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/level"
)

// The pieces of small Tiled maps, 30 tiles by 6. A row of a drawing is stretched to that width by its last character.
var (
	corridor = tiles(`name="Ground"`, "#", "#", "#", ".", "#", "#")
	hall     = tiles(`name="Ground"`, ".", ".", ".", ".", "#", "#")
	pit      = tiles(`name="Ground"`, ".", ".", ".", ".", "######...............#", "######...............#")
	walled   = tiles(`name="Ground"`, "...............#.", "...............#.", "...............#.", "...............#.", "#", "#")
	hero     = thing(`type="Player"`, 1, 3)
	exit     = thing(`type="Exit"`, 28, 3)
)

func tiles(attributes string, rows ...string) string {
	var cells []string
	for _, row := range rows {
		for _, c := range row + strings.Repeat(row[len(row)-1:], 30-len(row)) {
			cells = append(cells, strings.NewReplacer("#", "1", ".", "0").Replace(string(c)))
		}
	}
	return fmt.Sprintf(`<layer %s width="30" height="6"><data encoding="csv">%s</data></layer>`, attributes, strings.Join(cells, ","))
}

// thing is an object one tile large. Its properties are given as NAME=VALUE.
func thing(attributes string, column, row int, properties ...string) string {
	return region(attributes, column, row, 1, 1, properties...)
}

func region(attributes string, column, row, width, height int, properties ...string) string {
	var list string
	for _, p := range properties {
		name, value, _ := strings.Cut(p, "=")
		list += fmt.Sprintf(`<property name="%s" value="%s"/>`, name, value)
	}
	return fmt.Sprintf(`<object %s x="%d" y="%d" width="%d" height="%d"><properties>%s</properties></object>`, attributes, 16*column, 16*row, 16*width, 16*height, list)
}

func objects(layer string, things ...string) string {
	return fmt.Sprintf(`<objectgroup name="%s">%s</objectgroup>`, layer, strings.Join(things, ""))
}

func stage(ground string, things ...string) string { return ground + objects("Things", things...) }

func smallPlayer() level.Player {
	p := level.DefaultPlayer()
	p.Width, p.Height, p.RunSpeed, p.JumpSpeed, p.Gravity = 12, 14, 120, 280, 1000
	return p
}

func tmx(layers string) string {
	return `<map orientation="orthogonal" width="30" height="6" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="9" columns="3"><image source="t.png" width="48" height="48"/>
		<tile id="7" type="Diamonds"/><tile id="8" type="poisoned"/></tileset>` + layers + `</map>`
}

// judge certifies a file, and checks that the result is the same from the JSON that it is written as.
func judge(t *testing.T, path, rules string, player level.Player) (*cert.File, *certify.Result) {
	t.Helper()
	options := levelfile.Options{Player: &player}
	if rules != "" {
		options.Rules = write(t, "rules.toml", rules)
	}
	asked := certify.Options{Slack: 2, Margin: 1, Softlocks: true, Items: true}
	f := &cert.File{Format: cert.Format, Player: player, Level: open(t, path, options).Level}
	r := must(certify.Certify(t.Context(), f, asked))
	f.Certificate = r.Certificate
	var text bytes.Buffer
	if err := f.Write(&text); err != nil {
		t.Fatal(err)
	}
	stored := must(cert.Read(&text, "stored.json"))
	if e, err := certify.Verify(t.Context(), stored); r.Certificate != nil && (err != nil || e.Verdict != r.Verdict || !slices.Equal(e.Assumes, r.Assumes)) {
		t.Errorf("certify says %s, and verify %+v, %v", r.Verdict, e, err)
	}
	if again := must(certify.Certify(t.Context(), stored, asked)); again.Verdict != r.Verdict {
		t.Errorf("it is %s, but %s once it has been stored", r.Verdict, again.Verdict)
	}
	return stored, r
}

func rulesOfDoubts(r *certify.Result) (lines []string) {
	for _, f := range r.Findings {
		if f.Kind == certify.Doubt && !slices.Contains(lines, f.Rule) {
			lines = append(lines, f.Rule)
		}
	}
	return lines
}

func TestADoubtGivesTheRuleThatSettlesIt(t *testing.T) {
	for name, c := range map[string]struct {
		layers  string
		settled cert.Verdict
	}{
		"a crusher in a corridor":         {stage(corridor, hero, exit, thing(`type="Crusher"`, 12, 3)), cert.Proven},
		"a point in a corridor":           {stage(corridor, hero, exit, `<object name="Goblin" x="200" y="64"><point/></object>`), cert.Proven},
		"a line across a hall":            {stage(hall, hero, exit, `<object name="Beam" x="200" y="-200"><polyline points="0,0 0,264"/></object>`), cert.Proven},
		"two sorts of thing":              {stage(corridor, hero, exit, thing(`type="Gate"`, 9, 3), thing(`type="Zombie"`, 15, 3)), cert.Proven},
		"a wall in a tutorial":            {stage(corridor, hero, exit, thing(`name="TutorialGate"`, 12, 3)), cert.Proven},
		"a region that respawns":          {stage(hall, hero, exit, region(`name="respawn"`, 12, -6, 2, 10)), cert.Proven},
		"tiles of no known sort":          {tiles(`name="Pinchos"`, ".", ".", ".", "............#.", ".", ".") + stage(corridor, hero, exit), cert.Proven},
		"pictures of no known sort":       {stage(corridor, hero, exit) + objects("peppers", `<object gid="2" x="200" y="64" width="16" height="16"/>`), cert.Proven},
		"odd tiles beside collisions":     {tiles(`name="knives"`, ".", ".", ".", "............2.", ".", ".") + stage(strings.Replace(corridor, "Ground", "Collision", 1), hero, exit), cert.Proven},
		"an exit with a condition":        {stage(hall, hero, thing(`type="Flag"`, 28, 3, "speed_requirement=15")), cert.Proven},
		"a door and no goal":              {stage(hall, hero, thing(`type="Door"`, 28, 3)), cert.Proven},
		"a door for a key":                {stage(corridor, hero, exit, thing(`type="KeyDoor"`, 12, 3)), cert.Proven},
		"a golem of crystal":              {stage(corridor, hero, exit, thing(`type="CrystalGolem"`, 12, 3)), cert.Proven},
		"a barrier in a tutorial":         {stage(corridor, hero, exit, thing(`type="TutorialBarrier"`, 12, 3)), cert.Proven},
		"a prop that fights":              {stage(corridor, hero, exit) + objects("Props", thing(`name="Skeleton"`, 12, 3, "hp=5")), cert.Proven},
		"a picture of a plant that bites": {stage(corridor, hero, exit, `<object type="PiranhaPlant" gid="2" x="200" y="64" width="16" height="16"/>`), cert.Proven},
		"a thing with no name":            {stage(corridor, hero, exit, thing(`id="7"`, 12, 3)), cert.Proven},
		"a pickup that may be a move":     {stage(walled, hero, exit, thing(`type="DoubleJumpPickup"`, 5, 3)), cert.Refuted},
		"a trap on a timer":               {stage(corridor, hero, exit, thing(`type="SpikeTrap"`, 12, 3, "interval=2")), cert.Refuted},
		"a door with no key":              {stage(corridor, hero, exit, thing(`type="Door"`, 12, 3, "key=red")), cert.Refuted},
		"a flag before a door":            {stage(walled, hero, thing(`type="Flag"`, 10, 3), thing(`type="Door"`, 28, 3)), cert.Refuted},
		"an exit that a lever opens":      {stage(hall, hero, exit, thing(`type="Lever"`, 10, 0, "opens=Exit")), cert.Proven},
		"walls beside collisions":         {strings.Replace(walled, "Ground", "Walls", 1) + stage(strings.Replace(hall, "Ground", "Collision", 1), hero, exit), cert.Proven},
		"a floor under the tiles":         {stage(pit, hero, exit, region(`name="floor"`, 0, 5, 30, 1)), cert.Proven},
		"ground that burns":               {stage(pit, hero, exit, region(`name="BurningGround"`, 6, 4, 15, 1)), cert.Proven},
		"ground that is lava too":         {stage(pit, hero, exit, region(`name="lava_rock"`, 6, 4, 15, 1)), cert.Proven},
		"tiles that are poisoned":         {stage(tiles(`name="Ground"`, ".", ".", ".", ".", "######999999999999999#", "#"), hero, exit), cert.Proven},
		"a stone that may be a pickup":    {stage(corridor, hero, exit, thing(`name="stone"`, 12, 3)), cert.Proven},
		"gems that may be a wall":         {stage(tiles(`name="Ground"`, "#", "#", "#", "..........8.", "#", "#"), hero, exit), cert.Proven},
		"a flag on the way":               {stage(walled, hero, exit, thing(`name="half_flag"`, 10, 3)), cert.Refuted},
		"two doors that are alike":        {stage(walled, hero, exit, thing(`type="Exit"`, 10, 3)), cert.Refuted},
		"a guess beside a stated goal":    {stage(walled, hero, thing(`type="goal"`, 28, 3), thing(`name="Flag"`, 10, 3)), cert.Refuted},
		"only a way back":                 {stage(hall, hero, thing(`type="Portal"`, 20, 3, "map=previous")), cert.Proven},
		"only a door by the start":        {stage(hall, hero, thing(`type="Portal"`, 3, 3, "map=town")), cert.Proven},
		"two starts":                      {stage(walled, hero, thing(`name="Spawn"`, 20, 3), exit), cert.Refuted},
		"an exit with no key":             {stage(hall, hero, thing(`type="Exit"`, 28, 3, "coinsRequired=10")), cert.Proven},
		"a key out of reach":              {stage(hall, hero, exit, thing(`name="GoldKey"`, 10, -8)), cert.Refuted},
		"a hidden bridge":                 {tiles(`name="Terrain copy" visible="0"`, ".", ".", ".", ".", "#", ".") + stage(pit, hero, exit), cert.Proven},
		"an old layer of collisions":      {tiles(`name="Collision backup" visible="0"`, ".", ".", ".", ".", "#", ".") + stage(pit, hero, exit), cert.Proven},
		"a platform that may be solid":    {stage(corridor, hero, exit, region(`type="platform"`, 12, 2, 1, 2)), cert.Proven},
		"a spring beside a pit":           {stage(pit, hero, exit, thing(`type="Trampoline"`, 4, 0)), cert.Refuted},
		"a start that is not marked":      {stage(walled, exit), cert.Refuted},
		"tiles that may be a picture": {
			tiles(`name="Tile Layer 1"`, ".", ".", ".", ".", "#", ".") + objects("Platforms", region("", 0, 4, 5, 1), region("", 25, 4, 5, 1)) + objects("Things", hero, exit), cert.Proven,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := write(t, "a.tmx", tmx(c.layers))
			_, r := judge(t, path, "", smallPlayer())
			rules := rulesOfDoubts(r)
			if r.Verdict != cert.Unknown || rules == nil {
				t.Fatalf("got %s with %+v, want a doubt", r.Verdict, r.Findings)
			}
			if _, r = judge(t, path, strings.Join(rules, "\n"), smallPlayer()); r.Verdict != c.settled {
				t.Errorf("with %q: got %s with %+v, want %s", rules, r.Verdict, r.Findings, c.settled)
			}
			// The rules that init writes must not settle what nobody has looked at.
			var written strings.Builder
			if err := must(levelfile.NewOpener(levelfile.Options{})).WriteRules(&written, path); err != nil {
				t.Fatal(err)
			}
			if _, r = judge(t, path, written.String(), smallPlayer()); r.Verdict != cert.Unknown {
				t.Errorf("got %s with the rules of init:\n%s", r.Verdict, written.String())
			}
			if _, r = judge(t, path, strings.Join(rules, "\n")+"\n"+written.String(), smallPlayer()); r.Verdict != c.settled {
				t.Errorf("with %q above the rules of init: got %s with %+v, want %s", rules, r.Verdict, r.Findings, c.settled)
			}
		})
	}
}

func TestWhatCannotFlipAVerdictIsNoDoubt(t *testing.T) {
	for name, c := range map[string]struct {
		layers, rules string
		want          cert.Verdict
	}{
		"an enemy that can be jumped": {stage(hall, hero, exit, thing(`type="Goomba"`, 12, 3)), "", cert.Proven},
		"scenery in a corridor": {stage(corridor, hero, exit, thing(`type="Torch"`, 6, 3), thing(`name="palm_tree"`, 8, 3), thing(`type="SpikeSign"`, 10, 3),
			thing(`type="Checkpoint"`, 12, 3), thing(`name="RespawnPoint"`, 14, 3), thing(`name="CameraWall"`, 16, 3), thing(`type="NPC"`, 18, 3)), "", cert.Proven},
		"a region around the start":    {stage(corridor, hero, exit, region(`name="Biome"`, 0, 0, 20, 6)), "", cert.Proven},
		"a backdrop with no such name": {tiles(`name="Fondo"`, "2", "2", "2", "2", ".", ".") + stage(corridor, hero, exit), "", cert.Proven},
		"a picture over the ground":    {tiles(`name="Moss"`, ".", ".", ".", ".....22.", "2", ".") + stage(corridor, hero, exit), "", cert.Proven},
		"varied tiles in a hall":       {tiles(`name="Layer 2"`, ".", ".", ".", "....2..3..4..5..6..7.", ".", ".") + stage(hall, hero, exit), "", cert.Proven},
		"a picture of the collisions":  {tiles(`name="Suelo"`, ".", ".", ".", ".", "2", ".") + objects("Collision", region("", 0, 4, 30, 2)) + objects("Things", hero, exit), "", cert.Proven},
		"obstacles on the ground":      {tiles(`name="Obstacles"`, ".", ".", ".", "............#.", ".", ".") + stage(hall, hero, exit), "", cert.Proven},
		"a crate for decoration":       {stage(corridor, hero, exit) + objects("Decorations", thing(`type="Crate"`, 12, 3)), "", cert.Proven},
		"a layer of grass":             {tiles(`name="Grass"`, ".", ".", ".", "......2.3.", ".", ".") + stage(corridor, hero, exit), "", cert.Proven},
		"pickups with other words":     {stage(corridor, hero, exit, thing(`name="gem_red"`, 8, 3), thing(`name="coin_pick_up2"`, 10, 3), thing(`name="Star of the cave"`, 12, 3)), "", cert.Proven},
		"a floor between the tiles":    {stage(pit, hero, exit, region(`name="floor"`, 6, 5, 15, 1)), "", cert.Proven},
		"the door that was come in by": {stage(corridor, hero, exit, thing(`type="Door"`, 1, 3)), "", cert.Proven},
		"two goals in reach":           {stage(hall, hero, exit, thing(`name="MidFlag"`, 10, 3)), "", cert.Proven},
		"two goals out of reach":       {stage(walled, hero, exit, thing(`name="MidFlag"`, 20, 3)), "", cert.Refuted},
		"goals that the rules state":   {stage(walled, hero, exit, thing(`type="Exit"`, 10, 3)), `class.Exit = "goal"`, cert.Proven},
		"goals that the file states":   {stage(walled, hero, thing(`type="goal"`, 28, 3), thing(`type="goal"`, 10, 3)), "", cert.Proven},
		"a goal in the ground":         {stage(hall, hero, exit, thing(`name="Flag"`, 10, 5)), "", cert.Proven},
		"an enemy's spawner":           {stage(hall, hero, exit, thing(`type="spawn"`, 20, 0, "enemyType=bat")), "", cert.Proven},
		"a key in reach":               {stage(hall, hero, thing(`type="Exit"`, 28, 3, "locked=true"), thing(`name="Key"`, 10, 3)), "", cert.Proven},
		"a hidden layer to spare":      {tiles(`name="Ground 2" visible="0"`, "#.", ".", ".", ".", "#", ".") + stage(hall, hero, exit), "", cert.Proven},
		"hidden collisions":            {tiles(`name="Collision" visible="0"`, ".", ".", ".", ".", "#", ".") + stage(pit, hero, exit), "", cert.Proven},
		"a plain wall":                 {stage(corridor, hero, exit, thing(`name="wall_left"`, 12, 3)), "", cert.Refuted},
		"a thing that is harmless":     {stage(corridor, hero, exit, thing(`type="Fan"`, 12, 3)), `class.Fan = "harmless may_help"`, cert.Proven},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, r := judge(t, write(t, "a.tmx", tmx(c.layers)), c.rules, smallPlayer()); r.Verdict != c.want {
				t.Errorf("got %s with %+v, want %s", r.Verdict, r.Findings, c.want)
			}
		})
	}
}

func TestOnlyTheObstaclesThatEveryWinMeetsAreNamed(t *testing.T) {
	ground := tiles(`name="Ground"`, "...............#", "...............#", "...............#", ".", "#", "#")
	_, r := judge(t, write(t, "a.tmx", tmx(stage(ground, hero, exit, thing(`type="Crate"`, 6, 3), thing(`type="Ogre"`, 20, 3)))), "", smallPlayer())
	if got := rulesOfDoubts(r); !slices.Equal(got, []string{`settled.class."Ogre" = "ignore"`}) {
		t.Errorf("got %q", got)
	}
}

func TestNothingIsImpossibleWhileSomethingMayHelp(t *testing.T) {
	const trap = "o.........\n..........\n..........\n..........\n.S.......G\n####.#####\n####.#####\n####.#####\n####.#####\n##########\n"
	jumper, buffered := smallPlayer(), smallPlayer()
	jumper.LeavesOut, buffered.LeavesOut = []string{"wall jump"}, []string{"jump buffer"}
	for name, c := range map[string]struct {
		rules      string
		player     level.Player
		impossible int
	}{
		"nothing helps":          {"", smallPlayer(), 2},
		"a move that cannot":     {"", buffered, 2},
		"a move that may":        {"", jumper, 0},
		"a thing that may":       {"base = 'plain'\nleaves_out = ['springs']", smallPlayer(), 0},
		"both a move and things": {"base = 'plain'\nleaves_out = ['springs']", jumper, 0},
	} {
		stored, r := judge(t, write(t, "a.txt", trap), c.rules, c.player)
		kinds := map[certify.FindingKind]int{}
		for _, f := range r.Findings {
			kinds[f.Kind]++
		}
		claimed := len(stored.Certificate.Softlocks) + len(stored.Certificate.Unreachable)
		if r.Verdict != cert.Proven || kinds[certify.Softlock]+kinds[certify.Unreachable] != c.impossible || claimed != c.impossible || kinds[certify.Doubt] != 2-c.impossible {
			t.Errorf("%s: got %s with %+v", name, r.Verdict, r.Findings)
		}
	}
}

func TestTheCheckerHoldsAVerdictToEveryReading(t *testing.T) {
	path := write(t, "a.tmx", tmx(stage(hall, hero, exit, thing(`name="MidFlag"`, 10, 3))))
	for name, spoil := range map[string]func(*cert.File){
		"no certificate for one":  func(f *cert.File) { f.Certificate.Alternatives = nil },
		"less slack for one":      func(f *cert.File) { f.Certificate.Alternatives[0].Slack = 1 },
		"another goal for one":    func(f *cert.File) { f.Level.Alternatives[0].Goals = []level.Rect{{X0: 100, Y0: 900, X1: 110, Y1: 910}} },
		"a buried start for one":  func(f *cert.File) { f.Level.Alternatives[0].Start = &level.Point{X: 100, Y: 4} },
		"a doubt that bars it":    func(f *cert.File) { f.Level.Doubts = []level.Doubt{{Bars: level.BarsVerdict}} },
		"something over the exit": func(f *cert.File) { f.Level.Unmodelled = []level.Unmodelled{{Fills: f.Level.Goals}} },
	} {
		f, r := judge(t, path, "", smallPlayer())
		if r.Verdict != cert.Proven || len(f.Level.Alternatives) != 1 {
			t.Fatalf("got %s with %d alternatives", r.Verdict, len(f.Level.Alternatives))
		}
		spoil(f)
		_, err := certify.Verify(t.Context(), f)
		if _, rejected := errors.AsType[*certify.Rejection](err); !rejected {
			t.Errorf("%s: got %v, want a rejection", name, err)
		}
	}
}

func TestVerifyEstablishesNothingImpossibleWhileSomethingMayHelp(t *testing.T) {
	f, _ := judge(t, write(t, "a.txt", "o.........\n..........\n..........\n..........\n.S.......G\n####.#####\n####.#####\n####.#####\n####.#####\n##########\n"), "", smallPlayer())
	for _, helped := range []bool{false, true} {
		f.Level.Unmodelled = []level.Unmodelled{{What: "spring", MayHelp: helped}}
		e := must(certify.Verify(t.Context(), f))
		if slices.Contains(e.Claims, "softlock") == helped || slices.Contains(e.Claims, "items") == helped || !strings.Contains(fmt.Sprint(e.Assumes), "spring") {
			t.Errorf("with may_help %v: got %+v", helped, e)
		}
	}
}

func TestAMapThatIsExportedInDoubtStaysInDoubt(t *testing.T) {
	f, _ := judge(t, write(t, "a.tmx", tmx(stage(walled, hero, exit, thing(`name="MidFlag"`, 10, 3)))), "", smallPlayer())
	exported := must(tiled.Export([]*cert.File{f}, nil))["a.tmx"]
	if _, r := judge(t, write(t, "b.tmx", string(exported)), "", smallPlayer()); r.Verdict != cert.Unknown || rulesOfDoubts(r) == nil {
		t.Errorf("got %s with %+v", r.Verdict, r.Findings)
	}
}

func TestTheTightestReadingSetsTheSlack(t *testing.T) {
	ground := tiles(`name="Ground"`, ".", ".", ".", ".", "######....#", "######....#")
	player := smallPlayer()
	player.RunSpeed = 100
	// The start that is taken is beyond the pit.
	path := write(t, "a.tmx", tmx(stage(ground, thing(`type="Player"`, 14, 3), thing(`name="Spawn"`, 1, 3), exit)))
	f := &cert.File{Format: cert.Format, Player: player, Level: open(t, path, levelfile.Options{Player: &player}).Level}
	r := must(certify.Certify(t.Context(), f, certify.Options{Slack: 10, Margin: 1}))
	f.Certificate = r.Certificate
	e, err := certify.Verify(t.Context(), f)
	if r.Verdict != cert.Tight || r.Slack >= 10 || rulesOfDoubts(r) == nil || err != nil || e.Verdict != cert.Tight {
		t.Errorf("got %s at slack %d with %+v; verify says %+v, %v", r.Verdict, r.Slack, r.Findings, e, err)
	}
}

func TestGivingTheStartOrTheGoalSettlesAStoredLevel(t *testing.T) {
	stored, _ := judge(t, write(t, "a.tmx", tmx(stage(walled, hero, exit, thing(`name="MidFlag"`, 10, 3)))), "", smallPlayer())
	var text strings.Builder
	if err := stored.Write(&text); err != nil {
		t.Fatal(err)
	}
	l := open(t, write(t, "a.json", text.String()), levelfile.Options{Goal: "tile:10,3"}).Level
	if r := must(certify.Certify(t.Context(), &cert.File{Player: smallPlayer(), Level: l}, certify.Options{})); r.Verdict != cert.Proven || len(l.Alternatives) > 0 {
		t.Errorf("got %s with %+v", r.Verdict, r.Findings)
	}
}

func TestTooManyReadingsAreOneDoubt(t *testing.T) {
	things := []string{hero}
	for column := 3; column < 30; column++ {
		things = append(things, thing(`type="Exit"`, column, 3))
	}
	if _, r := judge(t, write(t, "a.tmx", tmx(stage(hall, things...))), "", smallPlayer()); r.Verdict != cert.Unknown || len(rulesOfDoubts(r)) != 1 {
		t.Errorf("got %s with %+v", r.Verdict, r.Findings)
	}
}

func TestAnErrorAboutTheStartTellsTheGuesses(t *testing.T) {
	player := smallPlayer()
	file := open(t, write(t, "a.tmx", tmx(stage(tiles(`name="Ground"`, "#", "#", "#", "#", "#", "#"), hero, exit))), levelfile.Options{Player: &player})
	_, err := certify.Certify(t.Context(), &cert.File{Player: player, Level: file.Level}, certify.Options{})
	if text := fmt.Sprint(file.Explain(err)); !strings.Contains(text, `class "Player" (1 object): start`) || !strings.Contains(text, `layer "Ground" (180 tiles): solid`) {
		t.Errorf("got %s", text)
	}
}

func TestARuleForTheGoalDoesNotSettleItsKey(t *testing.T) {
	const goalRule = `settled.class.Door = "goal"` + "\n"
	door := thing(`type="Door"`, 28, 3)
	outOfReach := write(t, "a.tmx", tmx(stage(hall, hero, door, thing(`type="Key"`, 10, -8))))
	inReach := write(t, "b.tmx", tmx(stage(hall, hero, door, thing(`type="Key"`, 10, 3))))
	for name, c := range map[string]struct {
		path, keyRule string
		want          cert.Verdict
	}{
		"a key out of reach":     {outOfReach, "", cert.Unknown},
		"one that is needed":     {outOfReach, `settled.class.Key = "required item"`, cert.Refuted},
		"one that is not needed": {outOfReach, `settled.class.Key = "item"`, cert.Proven},
		"a key in reach":         {inReach, "", cert.Proven},
	} {
		if _, r := judge(t, c.path, goalRule+c.keyRule, smallPlayer()); r.Verdict != c.want {
			t.Errorf("%s: got %s with %+v, want %s", name, r.Verdict, r.Findings, c.want)
		}
	}
}

func TestWhatIsNotModelledIsNamedIfItMakesALevelTight(t *testing.T) {
	ground := tiles(`name="Ground"`, ".", ".", ".", ".", "######...#", "######...#")
	// This leaves only the edge of the pit to land on.
	onTheLanding := thing(`type="Apple"`, 10, 3)
	outOfTheWay := thing(`type="Ogre"`, 20, 3)
	path := write(t, "a.tmx", tmx(stage(ground, hero, exit, onTheLanding, outOfTheWay)))
	certifyWith := func(rules string) *certify.Result {
		player := smallPlayer()
		options := levelfile.Options{Player: &player, Rules: write(t, "rules.toml", rules)}
		f := &cert.File{Format: cert.Format, Player: player, Level: open(t, path, options).Level}
		return must(certify.Certify(t.Context(), f, certify.Options{Slack: 6, Margin: 1, NameObstacle: true}))
	}
	const rule = `settled.class."Apple" = "ignore"`
	if r := certifyWith(""); r.Verdict != cert.Tight || !slices.Equal(rulesOfDoubts(r), []string{rule}) {
		t.Errorf("got %s with %+v", r.Verdict, r.Findings)
	}
	if r := certifyWith(rule); r.Verdict != cert.Proven {
		t.Errorf("with the rule: got %s with %+v", r.Verdict, r.Findings)
	}
}
