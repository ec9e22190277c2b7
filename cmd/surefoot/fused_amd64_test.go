//go:build full

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

// With GOAMD64=v3, Go fuses x*y+z into one instruction that rounds differently.
// This is one of the long tests, because it compiles the standard library again.
func TestLevelsAreTheSameWithFusedArithmetic(t *testing.T) {
	t.Parallel()
	testenv.Require(t, cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI2, "a CPU that runs GOAMD64=v3")
	goTool, dir := testenv.Tool(t, "GO", "go"), t.TempDir()
	run := func(cmd *exec.Cmd) {
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out)
		}
	}
	for _, version := range []string{"v1", "v3"} {
		program := filepath.Join(dir, version+".exe")
		build := exec.Command(goTool, "build", "-buildvcs=false", "-o", program, ".")
		build.Env = append(os.Environ(), "GOAMD64="+version)
		run(build)
		for _, preset := range config.Names(config.Presets) {
			for _, player := range config.Names(config.Players) {
				run(exec.Command(program, "generate", "--preset", preset, "--player", player, "--seeds", "1..8", "-o", filepath.Join(dir, version),
					"--set", "level.name="+preset+"-"+player, "--set", "level.difficulty=[0.13,0.97]", "--set", "player.run_speed=287.3", "--set", "proof.margin=0.7"))
			}
		}
	}
	files, _ := filepath.Glob(filepath.Join(dir, "v1", "*.json"))
	if len(files) == 0 {
		t.Fatal("no levels were written")
	}
	for _, file := range files {
		plain, _ := os.ReadFile(file)
		if fused, err := os.ReadFile(filepath.Join(dir, "v3", filepath.Base(file))); err != nil || string(plain) != string(fused) {
			t.Errorf("%s differs (%v)", filepath.Base(file), err)
		}
	}
}
