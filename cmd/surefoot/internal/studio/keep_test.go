package studio

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var saveLevel, saveConfig = request{Save: "level"}, request{Save: "config"}

func TestAnotherEditorsFileIsWatchedAndNeverOverwritten(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	put(t, dir, "pit.json", "someone else's")
	_, address := serve(t, Options{Path: put(t, dir, "pit.txt", pit)})
	c := connect(t, address)
	for range 2 {
		c.do(request{Edit: widened(&c.level, 16)})
		if c.told(saveLevel); c.outline.UnsavedLevel {
			t.Error("a saved level counts as unsaved")
		}
	}
	saved := verified(t, filepath.Join(dir, "pit-2.json"), cert.Proven)
	holdsOnly(t, dir, "pit.txt", "pit.json", "pit-2.json")
	if content(t, dir, "pit.txt") != pit || content(t, dir, "pit.json") != "someone else's" ||
		saved.Level.Shapes[1].Bounds() != c.level.Shapes[1].Bounds() {
		t.Error("a file was overwritten, or the level was not saved")
	}

	c.do(tuned("player.jump_speed", 410))
	put(t, dir, "pit.txt", strings.Replace(pit, "#\n", "##\n", 1))
	if n := c.notice(); c.level.Width != 43*16 || c.outline.Player.JumpSpeed != 410 || !strings.Contains(n.Text, "changes are kept") {
		t.Errorf("after a save elsewhere the level is %g wide, the player is %+v, and the studio says %q", c.level.Width, c.outline.Player, n.Text)
	}
	put(t, dir, "pit.txt", "")
	if n := c.notice(); !n.Failed || !strings.Contains(n.Text, "pit.txt") || c.level.Width != 43*16 {
		t.Errorf("after a broken save the studio says %+v", n)
	}
	c.do(request{Travel: -1})
	if c.do(request{Travel: -1}); c.level.Shapes[1].Bounds() != saved.Level.Shapes[1].Bounds() {
		t.Error("undo did not bring the edits back")
	}
}

func TestItsOwnFileIsSavedInPlaceUntilSomeoneElseWritesIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, address := serve(t, Options{Path: put(t, dir, "pit.txt", pit)})
	connect(t, address).told(saveLevel)
	path := filepath.Join(dir, "pit.json")
	_, address = serve(t, Options{Path: path})
	c := connect(t, address)
	c.do(request{Edit: widened(&c.level, 224)})
	c.told(saveLevel)
	verified(t, path, cert.Refuted)

	put(t, dir, "pit.json", "{ half typed")
	c.notice()
	if c.told(saveLevel); content(t, path) != "{ half typed" {
		t.Error("a file that changed was overwritten")
	}
	verified(t, filepath.Join(dir, "pit-2.json"), cert.Refuted)
}

func TestATunedConfigKeepsItsCommentsAndGivesTheSameLevel(t *testing.T) {
	t.Parallel()
	template, _ := config.Template("hills", "godot")
	dir := t.TempDir()
	_, address := serve(t, Options{Path: put(t, dir, "my.toml", "\ufeff"+strings.ReplaceAll(string(template), "\n", "\r\n"))})
	c := connect(t, address)
	for _, r := range []request{tuned("player.run_speed", 280), tuned("preset", "ruins"), tuned("level.difficulty", []any{0.1, 0.9}), tuned("proof.slack", 3), tuned("seed", "7")} {
		if verdict := c.do(r).Verdict; verdict != cert.Proven {
			t.Fatalf("after %+v the level is %s", r.Tune, verdict)
		}
	}
	c.told(saveConfig)
	c.told(saveLevel)
	text := content(t, dir, "my.toml")
	cfg, err := levelgen.ReadConfig(strings.NewReader(text), "my.toml")
	if err != nil || strings.Count(text, "#") != bytes.Count(template, []byte("#")) || cfg.Player.RunSpeed != 280 || cfg.Level.Style != levelgen.Flat {
		t.Fatalf("%v in:\n%s", err, text)
	}
	again, err := levelgen.Generate(t.Context(), cfg, 7)
	saved := verified(t, filepath.Join(dir, "ruins-7.json"), cert.Proven)
	if err != nil || saved.Certificate.Slack != 3 || !slices.Equal(again.Level.Shapes[0].Points, saved.Level.Shapes[0].Points) || c.outline.UnsavedConfig {
		t.Errorf("the saved config does not give the saved level: %v", err)
	}
}

func TestEachDownloadHoldsTheLevel(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{Path: put(t, t.TempDir(), "pit.txt", pit)})
	c := connect(t, address)
	frame := c.level
	frame.Name = "../é \"x\""
	c.do(request{Edit: &edit{Frame: &frame}})
	for form, want := range map[string]string{"json": `"verdict": "proven"`, "png": "PNG", "svg": "<svg", "godot": "project.godot", "unity": "package.json", "tiled": ".tmx"} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address+"/download/"+form, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		name := response.Header.Get("Content-Disposition")
		if _, err := zip.NewReader(bytes.NewReader(body), int64(len(body))); (err == nil) != strings.HasSuffix(name, ".zip") ||
			!bytes.Contains(body, []byte(want)) || !strings.Contains(name, "''%C3%A9__x_") {
			t.Errorf("%s gave %s: %.80q", form, name, body)
		}
	}
}
