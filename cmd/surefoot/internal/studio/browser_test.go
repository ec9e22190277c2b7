package studio

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

// A tab is the studio's page in real Chromium. It is worked by mouse and key events.
type tab struct {
	*testing.T
	ctx context.Context //nolint:containedctx // chromedp finds the tab by it
}

func openTab(t *testing.T, address string) *tab {
	t.Helper()
	flags := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Tool(t, "CHROMIUM", "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), flags...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser() })
	b := &tab{t, ctx}
	b.do(chromedp.EmulateViewport(1280, 720))
	go func() {
		for m, err := range chromedp.Console(ctx) {
			// A page keeps asking for a studio that a test has stopped.
			if err == nil && ctx.Err() == nil && !strings.Contains(fmt.Sprint(m), "ERR_CONNECTION_") {
				t.Errorf("the page's console has %+v", m)
			}
		}
	}()
	b.do(chromedp.Navigate(address))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// read evaluates an expression, in which state and camera are the page's modules.
func read[T any](b *tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](
		`(async () => { const { state } = await import("/state.js"), camera = await import("/camera.js"); return `+expression+`; })()`, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// until waits for an expression to be true.
func (b *tab) until(expression string) {
	b.Helper()
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[any](expression, chromedp.WithPollingTimeout(patience))); err != nil {
		b.Fatalf("%s: %v; the page says: %s", expression, err, read[string](b, `document.querySelector("#proof").innerText + toast.innerText`))
	}
}

// glimpses does something, and waits until an expression has been true, if only for one change of the page.
// Polling would miss a jump or a notice on a machine that stalls.
func (b *tab) glimpses(expression string, act func()) {
	b.Helper()
	read[bool](b, fmt.Sprintf(`((glimpse) => {
		new MutationObserver(() => glimpse.seen ||= %s).observe(document.body, { subtree: true, childList: true, attributes: true });
		return true;
	})(window.glimpse = {})`, expression))
	act()
	b.until("glimpse.seen /* " + expression + " */")
}

func (b *tab) sees(selector string) {
	b.Helper()
	b.until(fmt.Sprintf("!!document.querySelector(%q)", selector))
}

func (b *tab) verdictIs(verdict cert.Verdict) {
	b.Helper()
	b.sees(fmt.Sprintf("[data-verdict=%s][data-settled=true] #verdict.%[1]s", verdict))
}

// click presses the mouse on the middle of an element.
func (b *tab) click(selector string) {
	b.Helper()
	b.sees(selector)
	at := read[[]float64](b, fmt.Sprintf(`((e) => { e.scrollIntoView({block: "nearest"}); const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2]; })(document.querySelector(%q))`, selector))
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// onScreen returns where a point of the level is in the window.
func (b *tab) onScreen(p level.Point) (x, y float64) {
	b.Helper()
	at := read[[]float64](b, fmt.Sprintf(`((r, v) => [r.x + (%g - v.x0) * camera.camera.zoom, r.y + (v.y1 - %g) * camera.camera.zoom])(view.getBoundingClientRect(), camera.view())`, p.X, p.Y))
	return at[0], at[1]
}

// drag looks at a point of the level, and drags it. It calls held before it lets go.
func (b *tab) drag(from, by level.Point, held func()) {
	b.Helper()
	read[bool](b, fmt.Sprintf("!camera.moveTo(%g, %g)", from.X, from.Y))
	x, y := b.onScreen(from)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for _, share := range []float64{0.3, 0.6, 1} {
		x, y = b.onScreen(level.Point{X: from.X + share*by.X, Y: from.Y + share*by.Y})
		b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y, chromedp.ButtonLeft))
	}
	held()
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b *tab) key(kind input.DispatchKeyEventType, code string) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: code}); err != nil {
		b.Fatal(err)
	}
}

func (b *tab) hold(code string)    { b.key(input.DispatchKeyEventTypeKeyDown, code) }
func (b *tab) release(code string) { b.key(input.DispatchKeyEventTypeKeyUp, code) }
func (b *tab) control(key string) {
	b.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func TestInChromiumAGapIsBrokenRepairedPlayedAndSaved(t *testing.T) {
	t.Parallel()
	path := putHills(t)
	s, address := serve(t, Options{Path: path})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)

	// The first ground ends at a pit.
	original := s.current().file.Level
	lip := slices.MaxFunc(original.Shapes[0].Points, func(p, q level.Point) int { return int(1000*(p.X-q.X) + p.Y - q.Y) })
	b.drag(level.Point{X: lip.X, Y: lip.Y - 70}, level.Point{X: -150}, func() { b.verdictIs(cert.Refuted) })
	if end := s.current().file.Level.Shapes[0].Bounds().X1; end != lip.X-150 {
		t.Fatalf("the ground ends at x %g, and it was dragged to %g", end, lip.X-150)
	}
	if !read[bool](b, `state.legs.some((await import("/state.js")).isBroken) && document.querySelector(".finding.blocked").innerText.includes("too short")`) {
		t.Error("the broken jump is not marked")
	}
	b.click(".repair")
	b.verdictIs(cert.Proven)
	b.control("z")
	b.verdictIs(cert.Refuted)
	b.click("#redo")
	b.verdictIs(cert.Proven)

	b.do(chromedp.Reload())
	b.verdictIs(cert.Proven)
	b.until(`file.innerText.includes("unsaved") && undo.title.includes("repair")`)

	b.click("#play")
	b.sees("#status kbd")
	// The jump comes first, since a run that is stopped late may end in the pit.
	b.glimpses(fmt.Sprintf("view.dataset.y > %g", original.Start.Y+40), func() { b.hold("Space") })
	b.release("Space")
	b.hold("ArrowRight")
	b.until(fmt.Sprintf("view.dataset.x > %g", original.Start.X+60))
	b.release("ArrowRight")
	b.hold("Escape")
	b.sees("body:not(.playing)")

	b.glimpses(`toast.textContent.includes("Saved")`, func() { b.control("s") })
	b.until(`!file.innerText.includes("unsaved")`)
	saved := verified(t, path, cert.Proven)
	if len(saved.Level.Shapes) != len(original.Shapes)+1 || saved.Level.Shapes[0].Bounds().X1 != lip.X-150 {
		t.Error("the saved level is not the repaired one")
	}

	// Names reach the heading, the title, the inspector, a finding and a notice.
	const markup = "<img src=x id=injected><b id=injected>"
	c, frame := connect(t, address), saved.Level
	frame.Name = markup
	c.do(request{Edit: &edit{Label: markup, Frame: &frame, Put: []level.Shape{{ID: markup, Kind: level.Item, Points: level.Rect{X0: -9, Y0: 2000, X1: 9, Y1: 2020}.Points()}}}})
	b.until(fmt.Sprintf("document.querySelector('h1').textContent === %q && findings.textContent.includes(%[1]q)", markup))
	b.do(chromedp.KeyEvent("n"))
	b.until(fmt.Sprintf("inspector.textContent.includes(%q)", markup))
	if read[bool](b, `!!document.getElementById("injected")`) {
		t.Error("a name became markup")
	}
}
