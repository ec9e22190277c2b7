package levelfile_test

import (
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
)

func TestWorldsAndExportedLevelsInAFolderAreLevels(t *testing.T) {
	opener := must(levelfile.NewOpener(levelfile.Options{}))
	for _, name := range []string{"a.world", "a.surefoot", "a.SUREFOOT", "a.surefootpack"} {
		path := write(t, name, "broken")
		if ok, reason := opener.LooksLikeLevel(path); !ok {
			t.Errorf("%s is passed over: %s", name, reason)
		}
		if _, err := opener.Open(path); err == nil || !strings.Contains(err.Error(), "JSON") {
			t.Errorf("%s is not read as JSON: %v", name, err)
		}
	}
	scene := write(t, "game.tscn", `[gd_scene format=3]
		[ext_resource type="PackedScene" path="res://a.surefoot" id="1"]
		[node name="Game" type="Node"]
		[node name="Level" parent="." instance=ExtResource("1")]`)
	if ok, reason := opener.LooksLikeLevel(scene); ok || !strings.Contains(reason, ".surefoot") {
		t.Errorf("a scene that instances a level: %v, %q", ok, reason)
	}
}
