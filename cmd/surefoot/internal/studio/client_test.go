package studio

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// patience only ends a test that has hung.
const patience = 3 * time.Minute

// serve starts a studio of the test's own, and returns its address.
func serve(tb testing.TB, o Options) (*Studio, string) {
	tb.Helper()
	if o.Seed = max(o.Seed, 1); o.Folder == "" {
		o.Folder = tb.TempDir()
	}
	s, err := Open(tb.Context(), o)
	if err != nil {
		tb.Fatal(err)
	}
	listener, err := Listen(0)
	if err != nil {
		tb.Fatal(err)
	}
	go func() { _ = s.Serve(listener) }()
	return s, "http://" + listener.Addr().String()
}

// A client speaks to the studio as the page does.
type client struct {
	testing.TB
	conn    *websocket.Conn
	outline outline
	level   level.Level
}

// connect returns a client that has been sent the document.
func connect(tb testing.TB, address string) *client {
	tb.Helper()
	conn, _, err := websocket.Dial(tb.Context(), address+"/socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {address}}})
	if err != nil {
		tb.Fatal(err)
	}
	conn.SetReadLimit(-1)
	tb.Cleanup(func() { _ = conn.CloseNow() })
	c := &client{TB: tb, conn: conn}
	c.await(func(m *message) bool { return m.Document != nil })
	return c
}

func (c *client) send(r request) {
	c.Helper()
	text, err := json.Marshal(r)
	if err == nil {
		err = c.conn.Write(c.Context(), websocket.MessageText, text)
	}
	if err != nil {
		c.Fatal(err)
	}
}

// await returns the next message that is wanted. A failure that is not wanted fails the test.
func (c *client) await(wanted func(*message) bool) *message {
	c.Helper()
	ctx, stop := context.WithTimeout(c.Context(), patience)
	defer stop()
	for {
		var m message
		_, text, err := c.conn.Read(ctx)
		if err == nil {
			err = json.Unmarshal(text, &m)
		}
		if err != nil {
			c.Fatal(err)
		}
		if m.Document != nil {
			if c.outline = *m.Document; m.Document.Level != nil {
				c.level = *m.Document.Level
			}
		}
		if wanted(&m) {
			return &m
		}
		if m.Notice != nil && m.Notice.Failed {
			c.Fatalf("the studio says: %s", m.Notice.Text)
		}
	}
}

// do makes a change, and returns the first report on it that is not provisional.
func (c *client) do(r request) *report {
	c.Helper()
	return c.final(c.firstReport(r))
}

// final returns a report, or the one that replaces it if it is provisional.
func (c *client) final(r *report) *report {
	c.Helper()
	if !r.Provisional {
		return r
	}
	return c.await(func(m *message) bool { return m.Report != nil && !m.Report.Provisional }).Report
}

// firstReport makes a change, and returns the first report on it.
func (c *client) firstReport(r request) *report {
	c.Helper()
	before := c.outline.Revision
	if c.send(r); r.Edit != nil {
		c.level = r.Edit.applyTo(c.level)
	}
	return c.await(func(m *message) bool { return m.Report != nil && m.Report.Revision > before }).Report
}

func (c *client) settled() *report {
	c.Helper()
	return c.await(func(m *message) bool {
		return m.Report != nil && m.Report.Settled && m.Report.Revision == c.outline.Revision
	}).Report
}

func (c *client) notice() *notice {
	c.Helper()
	return c.await(func(m *message) bool { return m.Notice != nil }).Notice
}

// told sends a request and waits for the notice that it was done.
func (c *client) told(r request) {
	c.Helper()
	c.send(r)
	if n := c.notice(); n.Failed {
		c.Fatal(n.Text)
	}
}

func tuned(key string, value any) request { return request{Tune: &tuning{Key: key, Value: value}} }

// movedBy returns an edit that moves those of a shape's points that are chosen.
func movedBy(s level.Shape, by level.Point, chosen func(level.Point) bool) *edit {
	s.Points = slices.Clone(s.Points)
	for i, p := range s.Points {
		if chosen(p) {
			s.Points[i] = level.Point{X: p.X + by.X, Y: p.Y + by.Y}
		}
	}
	return &edit{Label: "move", Put: []level.Shape{s}}
}

func put(tb testing.TB, dir, name, text string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path+"~", []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	if err := os.Rename(path+"~", path); err != nil {
		tb.Fatal(err)
	}
	return path
}

// putHills copies a level that was generated once, and whose first pit has no other way across.
func putHills(tb testing.TB) string {
	tb.Helper()
	return put(tb, tb.TempDir(), "hills-5.json", content(tb, "testdata", "hills-5.json"))
}

func content(tb testing.TB, path ...string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// verified reads a saved file, and fails unless the checker accepts it with the verdict.
func verified(tb testing.TB, path string, want cert.Verdict) *cert.File {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	f, err := cert.Read(file, path)
	if err != nil {
		tb.Fatal(err)
	}
	if established, err := certify.Verify(tb.Context(), f); err != nil || established.Verdict != want {
		tb.Fatalf("%s is %q, with the error %v", path, established.Verdict, err)
	}
	return f
}

// pit is a text level with one easy jump, from its first shape to its second.
const pit = ".\n.\n.S......................................G.\n##########.....###########################\n"

// widened takes the far side of the pit away by so many pixels.
func widened(l *level.Level, by float64) *edit {
	far := slices.MaxFunc(l.Shapes, func(a, b level.Shape) int { return int(a.Bounds().X0 - b.Bounds().X0) })
	return movedBy(far, level.Point{X: by}, func(p level.Point) bool { return p.X == far.Bounds().X0 })
}
