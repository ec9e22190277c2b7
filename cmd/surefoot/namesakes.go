package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// namesakes returns the configs in a file's folder, other than itself, that give their levels this name.
func namesakes(path, name string) (configs []string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // a folder that is not there has none
	for _, entry := range entries {
		other := filepath.Join(filepath.Dir(path), entry.Name())
		if !strings.EqualFold(filepath.Ext(other), ".toml") || !entry.Type().IsRegular() || sameFile(other, path) {
			continue
		}
		var stack config.Stack
		if stack.AddFile(other) != nil {
			continue
		}
		if its, _ := stack[0].Text("level.name"); strings.EqualFold(its, name) {
			configs = append(configs, other)
		}
	}
	return configs
}

// isNameInUse reports whether a config or a level beside a file already has a name.
func isNameInUse(path, name string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path)) // as above
	hasLevel := slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.EqualFold(seedInName.ReplaceAllString(entry.Name(), ""), name+"-")
	})
	return hasLevel || namesakes(path, name) != nil
}

// loadNamesakes returns those that can be read, with the same flags over them.
func (s settings) loadNamesakes(path, name string) (configs []levelgen.Config) {
	for _, other := range namesakes(path, name) {
		if cfg, err := s.load([]string{other}); err == nil {
			configs = append(configs, cfg)
		}
	}
	return configs
}

// isFromNamesake reports whether a level with no entry in the ledger was made by one of some other configs, and not by
// this one. The generator may have changed since, so it is enough that the other makes a good part of it again.
func isFromNamesake(ctx context.Context, old *cert.File, cfg *levelgen.Config, others []levelgen.Config) bool {
	seed, err := strconv.ParseUint(old.Level.Seed, 10, 64)
	if err != nil || len(others) == 0 {
		return false
	}
	const goodPart = 0.25
	own := shareMadeAgain(ctx, &old.Level, cfg, seed)
	return slices.ContainsFunc(others, func(other levelgen.Config) bool {
		return shareMadeAgain(ctx, &old.Level, &other, seed) > max(own, goodPart)
	})
}

// shareMadeAgain returns the share of a level's shapes that a config makes from a seed.
func shareMadeAgain(ctx context.Context, old *level.Level, cfg *levelgen.Config, seed uint64) float64 {
	fresh, err := levelgen.Generate(ctx, *cfg, seed)
	if err != nil || len(old.Shapes) == 0 {
		return 0
	}
	made := map[level.Rect]bool{}
	for i := range fresh.Level.Shapes {
		made[fresh.Level.Shapes[i].Bounds()] = true
	}
	count := 0
	for i := range old.Shapes {
		if made[old.Shapes[i].Bounds()] {
			count++
		}
	}
	return float64(count) / float64(len(old.Shapes))
}
