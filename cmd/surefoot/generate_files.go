package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// checkOutput refuses to write a level over a config, or under the name of its picture.
func (g *generateCommand) checkOutput(configs []string) error {
	const hint = "name a .json file; its picture is written beside it"
	switch {
	case g.out == "-":
		return usage("-o - is not a file, and generate does not print levels", hint)
	case g.seeds != "":
	case isPicture(g.out):
		return usage("-o "+g.out+" names a picture, but generate writes a level there", hint)
	case strings.EqualFold(filepath.Ext(g.out), ".toml") || sameFile(g.out, append(configs, g.player)...):
		return usage("-o "+g.out+" names a config, but generate writes a level there", hint)
	}
	return nil
}

// filesFor returns a seed's level file and then any picture, without their content.
func (g *generateCommand) filesFor(ctx context.Context, cfg *levelgen.Config, seed uint64) []output.File {
	path := g.out
	if g.seeds != "" || isFolder(g.out) {
		path = filepath.Join(g.out, output.SafeName(levelName(cfg, seed))+".json")
	}
	files := []output.File{{Path: path, Sources: []output.Source{g.source}, Recognise: func(old []byte) bool {
		f := recognise.Generated(checkerIn(ctx), old, cfg.Level.Name, g.addsChecks())
		return f != nil && !isFromNamesake(ctx, f, cfg, g.namesakes())
	}}}
	if g.picture != "none" {
		// It is a picture of the level file, so that render may draw it again.
		files = append(files, pictureFile(withExtension(path, "."+g.picture), path))
	}
	return files
}

// levelName is what the generator will call a seed's level.
func levelName(cfg *levelgen.Config, seed uint64) string {
	if cfg.Endless.Grades > 0 {
		return cfg.Level.Name + "-endless-" + strconv.FormatUint(seed, 10)
	}
	return cfg.Level.Name + "-" + strconv.FormatUint(seed, 10)
}

var seedInName = regexp.MustCompile(`(\d+)\.\w+$`)

// checkRange finds any file that a range of seeds may not replace. It goes by what
// the folder holds, since the range may be far longer than anyone will wait for.
func (g *generateCommand) checkRange(ctx context.Context, jobs int, cfg *levelgen.Config, first, last uint64) (refusal error) {
	entries, _ := os.ReadDir(filepath.Clean(g.out)) // what is wrong with the folder shows at the first write
	var seeds []uint64
	for _, entry := range entries {
		match := seedInName.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		if seed, err := strconv.ParseUint(match[1], 10, 64); err == nil && first <= seed && seed <= last {
			seeds = append(seeds, seed)
		}
	}
	slices.Sort(seeds)
	seeds = slices.Compact(seeds)
	check := func(seed uint64) error { return g.writer.Check(g.filesFor(ctx, cfg, seed)...) }
	batch.Run(ctx, jobs, slices.Values(seeds), check, func(err error) bool {
		refusal = g.advise(err)
		return err == nil
	})
	return refusal
}

// write writes a seed's files, and notes them in its report.
func (g *generateCommand) write(files []output.File, f *cert.File, r *generated) (err error) {
	r.File = files[0].Path
	if files[0].Content, err = produced(f.Write); err != nil {
		return err
	}
	if len(files) > 1 {
		r.Picture = files[1].Path
		if err := draw(&files[1], f, picture.Options{HideProof: g.hideProof}); err != nil {
			return err
		}
	}
	return g.advise(g.writer.Write(files...))
}

// advise adds the remedy for two configs whose levels have one name.
func (g *generateCommand) advise(err error) error {
	refusal, ok := errors.AsType[*output.Refusal](err)
	if ok && refusal.Reason == output.OtherSource && (g.seeds != "" || isFolder(g.out)) {
		refusal.Fault.Hint = "give each config a level.name of its own, or choose another folder with -o; --force replaces it"
	}
	return err
}
