package unity_test

import (
	"fmt"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestDirectorAgreesWithGo(t *testing.T) {
	var jobs []job
	for seed := range 100 {
		jobs = append(jobs, job{Direction: new(testworld.Seeded(seed).Direction())})
	}
	for i, r := range drive(t, newUnity, jobs...) {
		if want := jobs[i].Direction.Picks; fmt.Sprint(r.Log) != fmt.Sprint(want) {
			t.Errorf("seed %d: picked %v, want %v", i, r.Log, want)
		}
	}
}

func TestEndlessBotRunsOnInFlatMemory(t *testing.T) {
	f := generate(t, "caves", 1, func(cfg *levelgen.Config) {
		cfg.Endless.Grades, cfg.Endless.Variants, cfg.Endless.ChunkLength, cfg.Endless.Rate = 3, 1, 1000, 0.5
		cfg.Pieces = levelgen.Pieces{Ferries: 0.5, Saws: 0.5}
	})
	stroll := generate(t, "hills", 1, func(cfg *levelgen.Config) {
		cfg.Endless.Grades, cfg.Endless.ChunkLength, cfg.Challenges = 1, 500, levelgen.Weights{}
	})
	chunks, path := int(testenv.Count(12, 500)), save(t, f)
	type summary struct {
		passed, different, deaths, held, faults int
		skill, furthest, camera                 float64
	}
	var runs []summary
	for _, r := range drive(t, newUnity, job{Path: path, Chunks: chunks}, job{Path: path}, job{Path: save(t, stroll)}) {
		var s summary
		if _, err := fmt.Sscanf(fmt.Sprint(r.Log), "[passed %d different %d deaths %d skill %g held %d furthest %g camera %g faults %d]",
			&s.passed, &s.different, &s.deaths, &s.skill, &s.held, &s.furthest, &s.camera, &s.faults); err != nil {
			t.Fatalf("%v: %v", r.Log, err)
		}
		// A view to each side spans up to five of the shortest chunks. Single precision blurs a tick's move a little.
		if s.held > 5 || s.furthest > 4000 || s.faults > 0 || s.camera < 250 || s.camera > f.Certificate.Camera.TopSpeed+0.2 {
			t.Errorf("got %+v, with a camera proven at %g px/s", s, f.Certificate.Camera.TopSpeed)
		}
		runs = append(runs, s)
	}
	if bot := runs[0]; bot.passed != chunks || bot.different != len(f.Chunks) || bot.deaths != 0 || bot.skill != 1 {
		t.Errorf("the bot: %+v", bot)
	}
	if person := runs[1]; person.deaths != 2 || person.skill != 0.3 {
		t.Errorf("hopping into danger: %+v", person)
	}
	if person := runs[2]; person.deaths != 0 || person.passed != 8 {
		t.Errorf("hopping over bare ground: %+v", person)
	}
}
