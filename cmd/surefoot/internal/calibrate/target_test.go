package calibrate

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func profileOf(jumpSpeed, margin float64) *Profile {
	p := &Profile{Player: level.DefaultPlayer(), Scene: "game/player.tscn", Margin: margin}
	p.Player.JumpSpeed = jumpSpeed
	p.list([]gap{{"wall jump", "seen"}}, []string{"dash"})
	return p
}

func newTarget(t *testing.T, text string) Target {
	target := Target{Scene: newGame(t), Path: filepath.Join(t.TempDir(), "my.toml")}
	put(t, target.Path, text)
	return target
}

// save returns the file's text, and the config that it is.
func save(t *testing.T, target Target, p *Profile) (string, levelgen.Config) {
	t.Helper()
	if err := errors.Join(target.Check(), target.Save(p)); err != nil {
		t.Fatal(err)
	}
	text := textOf(t, target.Path)
	cfg, err := levelgen.ReadConfig(strings.NewReader(text), "my.toml")
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return text, cfg
}

func TestAConfigKeepsEveryLine(t *testing.T) {
	for _, old := range []string{
		"",
		"# mine\npreset = 'caves'\n\n[level]   # wide\nlength = 9600\ndifficulty = [\n  0.1,  # easy\n  0.9,\n]\n# the end",
		"[Proof]\r\nSlack = 30 # slow\r\nMargin = 8\r\n\r\n[player] # Ann\r\nbounce_speed = 0 # none yet\r\n[level]\r\nname = 'é'\r\n",
		"proof.slack = 30\nplayer.climb_speed = 0\n",
	} {
		target := newTarget(t, old)
		for _, p := range []*Profile{profileOf(410, 3), profileOf(390, 2)} {
			text, cfg := save(t, target, p)
			for line := range strings.Lines(old) {
				if !strings.Contains(text, line) {
					t.Errorf("%q is lost from\n%s", line, text)
				}
			}
			want := p.Margin
			if strings.Contains(old, "Margin = 8") {
				want = 8
			}
			if !reflect.DeepEqual(cfg.Player, p.Player) || cfg.Proof.Margin != want || strings.Count(text, "Not measured") != 1 {
				t.Errorf("got\n%s", text)
			}
			if again, _ := save(t, target, p); again != text {
				t.Errorf("a second run changed\n%s\nto\n%s", text, again)
			}
		}
	}
}

func TestWhatIsNotMeasuredMayBeEdited(t *testing.T) {
	target := newTarget(t, "")
	text, _ := save(t, target, profileOf(410, 2))
	put(t, target.Path, strings.NewReplacer("bounce_speed = 0", "bounce_speed = 250", "margin = 2", "margin = 5\nslack = 9", "= 410", "= 410.0 # high").Replace(text))
	text, cfg := save(t, target, profileOf(390, 3))
	if cfg.Player.BounceSpeed != 250 || cfg.Proof.Margin != 5 || *cfg.Proof.Slack != 9 || !strings.Contains(text, "jump_speed = 390 # high") {
		t.Errorf("got\n%s", text)
	}
	if text, cfg = save(t, target, profileOf(390, 6)); cfg.Proof.Margin != 6 || !strings.Contains(text, "# Before calibration: margin = 5\n") {
		t.Errorf("a margin that is too small is raised, and stays as a comment:\n%s", text)
	}
}

func TestAConfigFromInitTakesAProfile(t *testing.T) {
	template, _ := config.Template("sky", "unity")
	p := profileOf(410, 1)
	p.Player.Preset = "unity"
	if text, cfg := save(t, newTarget(t, string(template)), p); !reflect.DeepEqual(cfg.Player, p.Player) || cfg.Level.Style != levelgen.Platforms {
		t.Errorf("got\n%s", text)
	}
}

func TestAProfileWithNoStampKeepsItsOldValuesAsComments(t *testing.T) {
	const old = "# Measured in Godot by surefoot calibrate. Units are pixels and seconds.\n# The remaining error is 0.20 px.\n# mine\n[player]\njump_speed = 380\ngravity = 980\n"
	text, cfg := save(t, newTarget(t, old), profileOf(410, 1))
	if cfg.Player.JumpSpeed != 410 || !strings.HasPrefix(text, "# mine\n") || strings.Count(text, "# Before") != 1 || !strings.Contains(text, ": jump_speed = 380\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestNothingTypedIsReplacedWithoutForce(t *testing.T) {
	const mine = "[level]\nlength = 9600 # mine\n"
	written := mine + string(profileOf(410, 1).TOML())
	template, _ := config.Template("hills", "godot")
	for _, c := range []struct{ old, cause string }{
		{mine + "[player]\nrun_speed = 300\n", ":3: [player] has values that calibrate did not write"},
		{mine + "[player]\nleaves_out = [\n'swim',\n]\n", "did not write"},
		{strings.Replace(string(template), "jump_speed = 400", "jump_speed = 401", 1), "did not write"},
		{strings.Replace(written, "= 410", "= 405", 1), "has been edited"},
		{strings.Replace(written, `, "dash"`, "", 1), "has been edited"},
		{strings.Replace(written, "wall jump: seen", "wall jump: ask Ann", 1), "has been edited"},
		{strings.Replace(written, "game/player", "game/boss", 1), "was measured from game/boss.tscn"},
		{strings.Replace(written, "game/player", "other/player", 1), "was measured from other/player.tscn"},
		{"[package]\nname = 'game'\n", `:1: "package" is no part of a config`},
		{"notes to myself\n", "so the file is kept"},
	} {
		target := newTarget(t, c.old)
		for _, err := range []error{target.Check(), target.Save(profileOf(390, 1))} {
			if err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), "--force") || textOf(t, target.Path) != c.old {
				t.Errorf("got %v, want %q", err, c.cause)
			}
		}
		target.Force = true
		if text, cfg := save(t, target, profileOf(390, 1)); cfg.Player.JumpSpeed != 390 || strings.Contains(text, mine) != strings.Contains(c.old, mine) {
			t.Errorf("with force, got\n%s", text)
		}
	}
}

func TestAProjectMayBeRenamedWithItsProfileInside(t *testing.T) {
	project := filepath.Dir(newGame(t))
	put(t, filepath.Join(project, "my.toml"), string(profileOf(410, 1).TOML()))
	clone := project + "-clone"
	if err := os.Rename(project, clone); err != nil {
		t.Fatal(err)
	}
	save(t, Target{Scene: filepath.Join(clone, "player.tscn"), Path: filepath.Join(clone, "my.toml")}, profileOf(390, 1))
}

func TestATableInBracesIsRefusedEvenWithForce(t *testing.T) {
	target := newTarget(t, "proof = {slack = 3} # mine\n")
	target.Force = true
	if err := target.Check(); err == nil || !strings.Contains(err.Error(), "write [proof] on a line of its own") {
		t.Errorf("got %v", err)
	}
}
