//go:build full

package studio

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

const (
	difficulty = `[data-setting="level.difficulty"] [type=text]`
	jumpSpeed  = `[data-setting="player.jump_speed"] [type=text]`
	timeLimit  = `[data-key="Time limit"]`
)

// types replaces what a field holds, and leaves the focus in it.
func (b *tab) types(field, text string) {
	b.Helper()
	b.sees(field)
	read[bool](b, fmt.Sprintf(`((e) => { e.closest("details")?.toggleAttribute("open", true); e.focus(); e.select(); return true; })(document.querySelector(%q))`, field))
	b.do(chromedp.KeyEvent(text))
}

// says does something, and waits for a notice with the text.
func (b *tab) says(text string, act func()) {
	b.Helper()
	read[bool](b, `!document.querySelectorAll("#toast .toast:not(.offer) [aria-label=Dismiss]").forEach((button) => button.click())`)
	b.glimpses(fmt.Sprintf("toast.textContent.includes(%q)", text), act)
}

func (b *tab) enters(s *Studio, field, text string) *document {
	b.Helper()
	return b.changes(s, func() { b.types(field, text+"\r") })
}

func TestInChromiumSaveTakesWhatIsBeingTyped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s, address := serve(t, Options{Path: put(t, dir, "my.toml", shortConfig)})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	for speed, save := range map[string]func(){"410": func() { b.control("s") }, "420": func() { b.click("#save") }} {
		b.types(jumpSpeed, speed)
		if b.says("Saved", save); !strings.Contains(content(t, dir, "my.toml"), speed) {
			t.Errorf("the config does not have %s", speed)
		}
		holdsOnly(t, dir, "my.toml")
	}

	b.changes(s, func() { b.do(chromedp.KeyEvent(kb.Tab)); b.types(timeLimit, "200\r") })
	read[bool](b, `!(await import("/state.js")).select({ type: "start" })`)
	x := s.current().file.Level.Start.X + 1
	b.types(`#inspector [data-key=X]`, fmt.Sprint(x))
	b.says("hills-1.json", func() { b.control("s") })
	if saved := verified(t, filepath.Join(dir, "hills-1.json"), cert.Proven).Level; saved.Start.X != x || saved.TimeLimit != 200 {
		t.Errorf("the saved level starts at %v, with a limit of %g", saved.Start, saved.TimeLimit)
	}

	// A change from elsewhere does not wipe a field that is being typed in.
	other := connect(t, address)
	for field, text := range map[string]string{jumpSpeed: "430", `#inspector [data-key=X]`: fmt.Sprint(x + 1)} {
		b.types(field, text)
		b.changes(s, func() { other.limitTime(s.current().file.Level.TimeLimit + 1) })
		if now := read[string](b, "document.activeElement.value"); now != text {
			t.Fatalf("%s was typed, and the field holds %s", text, now)
		}
		b.changes(s, func() { b.do(chromedp.KeyEvent("\r")) })
		other = connect(t, address)
	}
	if f := s.current().file; f.Player.JumpSpeed != 430 || f.Level.Start.X != x+1 {
		t.Errorf("the jump speed is %g, and the start %v", f.Player.JumpSpeed, f.Level.Start)
	}
}

func TestInChromiumADecimalCommaIsNamed(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{Path: put(t, t.TempDir(), "my.toml", shortConfig)})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	read[bool](b, `!(await import("/state.js")).select({ type: "start" })`)
	first := s.current()
	for _, typed := range [][2]string{
		{difficulty, "0,1"}, {difficulty, "0,5"}, {difficulty, ",5"}, {difficulty, "0,2 0,9"}, {difficulty, "0.2, 0,9"}, {difficulty, "0,0,0,1"},
		{jumpSpeed, "400,5"}, {jumpSpeed, "1,000"}, {timeLimit, "9,5"}, {`#inspector [data-key=X]`, "40,5"},
	} {
		b.says("comma", func() { b.types(typed[0], typed[1]+"\r") })
	}
	b.says("comma", func() { b.types(jumpSpeed, "410,5"); b.control("s") })
	if s.current() != first {
		t.Error("a number with a comma changed something")
	}
	for text, want := range map[string][]float64{"0, 1": {0, 1}, "0.2,0.9": {0.2, 0.9}, "[0.1, 0.3]": {0.1, 0.3}, "0 0.5 1": {0, 0.5, 1}, " .25": {0.25}} {
		if cfg, _ := b.enters(s, difficulty, text).recipe.config(); !slices.Equal(cfg.Level.Difficulty, want) {
			t.Errorf("%q gave the difficulty %v", text, cfg.Level.Difficulty)
		}
	}
	moves := []string{"dash, up", "10"}
	d := b.changes(s, func() { b.types(`[data-setting="player.leaves_out"] textarea`, strings.Join(moves, "\r")+kb.Tab) })
	if !slices.Equal(d.file.Player.LeavesOut, moves) {
		t.Errorf("the player leaves out %q", d.file.Player.LeavesOut)
	}
	holdsOnly(t, filepath.Dir(s.options.Path), "my.toml")
}

func TestInChromiumZeroAndBackLosesNothing(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{Path: put(t, t.TempDir(), "pit.txt", pit)})
	c := connect(t, address)
	path := []level.Waypoint{{}, {T: 0.5, X: 16}, {T: 1.5, Y: 16}}
	lift := level.Shape{ID: "lift", Kind: level.OneWay, Points: level.Rect{X0: 400, Y0: 300, X1: 440, Y1: 310}.Points(), Motion: &level.Motion{Period: 2, Phase: 0.25, Path: path}}
	health, fatigue := level.Health{Points: 3, Immunity: 2.5}, level.Fatigue{Every: 100, Loses: 7, Steps: 1}
	r := c.reframed(func(l *level.Level) { l.Health, l.Fatigue = &health, &fatigue })
	r.Edit.Put = []level.Shape{lift}
	c.do(r)
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	read[bool](b, `!(await import("/state.js")).select({ type: "shape", id: "lift" })`)
	const period = `#inspector [data-key="Period (s)"]`
	for _, typed := range [][2]string{{period, "0"}, {period, "-1"}, {`#inspector [data-key=Width]`, "0"}} {
		b.says("more than 0", func() { b.types(typed[0], typed[1]+"\r") })
	}
	b.enters(s, period, "4")
	for range 2 {
		b.changes(s, func() { b.click(`#inspector [data-key=Moves]`) })
	}
	for field, value := range map[string]string{`[data-key=Health]`: "3", `[data-key="Fatigue every"]`: "100"} {
		b.enters(s, field, "0")
		b.enters(s, field, value)
	}
	l := s.current().file.Level
	lift.Motion = &level.Motion{Period: 4, Phase: 0.5, Path: []level.Waypoint{{}, {T: 1, X: 16}, {T: 3, Y: 16}}}
	if got := l.Shapes[len(l.Shapes)-1]; !reflect.DeepEqual(got, lift) || *l.Health != health || *l.Fatigue != fatigue {
		t.Errorf("the lift is %v with %+v, the health %+v and the fatigue %+v", got.Points, got.Motion, l.Health, l.Fatigue)
	}
}

func TestInChromiumHandEditsAreNotDroppedUnasked(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s, address := serve(t, Options{Path: put(t, dir, "my.toml", shortConfig)})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	edited := b.enters(s, timeLimit, "200")
	for _, control := range []string{"#begin-plan", "[data-preset=caves]", `[aria-label="Next seed"]`, `[data-setting="level.relief"] [type=range]`, "[data-setting=kept] input"} {
		b.click(control)
		b.click("#edits-at-stake[open] [value=cancel]")
		if b.sees("#edits-at-stake:not([open])"); s.current() != edited {
			t.Fatalf("%s dropped the edits", control)
		}
	}
	b.click("#begin-plan")
	planned := b.changes(s, func() { b.click("#edits-at-stake[open] [value=save]") })
	if limit := verified(t, filepath.Join(dir, "hills-1.json"), cert.Proven).Level.TimeLimit; limit != 200 || planned.design == nil {
		t.Errorf("the saved limit is %g, and the plan %v", limit, planned.design)
	}
	b.changes(s, func() { b.click("#undo") })
	b.enters(s, timeLimit, "300")
	b.click(`[aria-label="Next seed"]`)
	if d := b.changes(s, func() { b.click("#edits-at-stake[open] [value=drop]") }); d.recipe.seed != 2 || d.file.Level.TimeLimit != 0 {
		t.Errorf("the seed is %d", d.recipe.seed)
	}
	holdsOnly(t, dir, "my.toml", "hills-1.json")
}

// A port is one address on which studio follows studio.
type port struct {
	*testing.T
	number int
	stop   func()
	// between, if set, is done while no studio runs.
	between func()
}

// restart stops the last studio, and starts one that the page then finds.
func (p *port) restart(b *tab, o Options) *Studio {
	p.Helper()
	if p.stop != nil {
		p.stop()
		b.sees("body.offline")
	}
	if p.between != nil {
		p.between()
	}
	ctx, cancel := context.WithCancel(p.Context())
	s, err := Open(ctx, o)
	if err != nil {
		p.Fatal(err)
	}
	listener, err := Listen(p.number)
	if err != nil {
		p.Fatal(err)
	}
	stopped := make(chan error, 1)
	go func() { stopped <- s.Serve(listener) }()
	p.number, p.stop = listener.Addr().(*net.TCPAddr).Port, func() { cancel(); <-stopped }
	if b != nil {
		b.sees("body:not(.offline)")
		b.verdictIs(cert.Proven)
	}
	return s
}

func TestInChromiumARestartOffersEverythingBack(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	nothing, text := Options{Folder: dir, Seed: 1}, Options{Path: put(t, dir, "pit.txt", pit)}
	p := &port{T: t}
	s := p.restart(nil, nothing)
	b := openTab(t, fmt.Sprintf("http://127.0.0.1:%d", p.number))
	b.verdictIs(cert.Proven)
	b.enters(s, `[data-key=Seed]`, "5")
	before := b.enters(s, jumpSpeed, "420")
	if !read[bool](b, `file.innerText.includes("unsaved")`) {
		t.Error("a tuned player is not marked unsaved")
	}
	// The offer outlasts another restart, and other notices.
	p.restart(b, nothing)
	s = p.restart(b, nothing)
	b.says("Saved", func() { b.click("#save") })
	if d := b.changes(s, func() { b.click(".offer .primary") }); !reflect.DeepEqual(d.file.Level, before.file.Level) || d.file.Player.JumpSpeed != 420 || d.kept {
		t.Errorf("%s came back, with a jump speed of %g", d.file.Level.Name, d.file.Player.JumpSpeed)
	}

	// Work on one file is never put into another.
	s = p.restart(b, text)
	if label := read[string](b, `document.querySelector(".offer .primary").textContent`); !strings.Contains(label, "Download") {
		t.Errorf("a studio of another file offers to %s", label)
	}
	b.click(".offer [aria-label=Dismiss]")

	b.enters(s, jumpSpeed, "430")
	b.enters(s, `[data-setting="proof.slack"] [type=text]`, "6")
	b.enters(s, timeLimit, "90")
	// The file gains a column while no studio runs.
	p.between = func() { put(t, dir, "pit.txt", strings.Replace(pit, "#\n", "##\n", 1)) }
	s = p.restart(b, text)
	if d := b.changes(s, func() { b.click(".offer .primary") }); d.file.Player.JumpSpeed != 430 || d.slack != 6 || d.file.Level.TimeLimit != 90 || !s.Unsaved() {
		t.Errorf("the jump speed is %g, the slack %d and the limit %g", d.file.Player.JumpSpeed, d.slack, d.file.Level.TimeLimit)
	}
	if width := s.current().file.Level.Width; width != 43*16 {
		t.Errorf("the restored work hides a change of the file: the level is %g wide", width)
	}
}

func TestInChromiumDoubtsAreShownWithTheirRules(t *testing.T) {
	t.Parallel()
	l := room()
	saw := level.Rect{X0: 300, Y0: 32, X1: 340, Y1: 600}
	l.Unmodelled = []level.Unmodelled{{What: "saw", X: 320, Y: 32, Fills: []level.Rect{saw}, Rule: `"<b>saw</b>" = "hazard"`}}
	_, address := serve(t, Options{Path: putLevel(t, l)})
	b := openTab(t, address)
	b.verdictIs(cert.Unknown)
	if rule := read[string](b, `document.querySelector(".finding.doubt code").innerText`); rule != l.Unmodelled[0].Rule {
		t.Errorf("the rule is shown as %q", rule)
	}
	// The sky is blue, and a fill is yellow.
	read[bool](b, "!camera.moveTo(320, 200, 1)")
	x, y := b.onScreen(level.Point{X: 320, Y: 200})
	b.knows(fmt.Sprintf(`((r) => { const [red, , blue] = view.getContext("2d").getImageData(%g - r.x, %g - r.y, 1, 1).data; return red > blue; })(view.getBoundingClientRect())`, x, y))

	b.do(chromedp.KeyEvent("g"))
	b.drag(level.Point{X: 200, Y: 60}, level.Point{}, func() {})
	b.verdictIs(cert.Proven)
	b.until(`assumes.innerText.includes("saw (1)")`)
}
