package studio

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"mime"
	"net/http"
	"slices"
	"time"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/shading"
	"github.com/surefoot-pcg/surefoot/export/godot"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/export/unity"
	"github.com/surefoot-pcg/surefoot/internal/output"
)

// A download is a form in which the level can be taken away.
type download struct {
	ending string
	write  func(io.Writer, *cert.File, *proof) error
}

var downloads = map[string]download{
	"json":  {".json", func(w io.Writer, f *cert.File, _ *proof) error { return f.Write(w) }},
	"png":   {".png", drawn(picture.PNG)},
	"plain": {"-plain.png", drawnPlain},
	"svg":   {".svg", drawn(picture.SVG)},
	"godot": {"-godot.zip", zipped(godot.Export)},
	"unity": {"-unity.zip", zipped(unity.Export)},
	"tiled": {"-tiled.zip", zipped(tiled.Export)},
}

func drawn(draw func(io.Writer, *cert.File, picture.Options) error) func(io.Writer, *cert.File, *proof) error {
	return func(w io.Writer, f *cert.File, p *proof) (err error) {
		var marks picture.Options
		if len(p.result.Findings) > 0 || f.Level.Source.Format != "generated" {
			if marks, err = shading.Of(f, p.result); err != nil {
				return err
			}
		}
		return draw(w, f, marks)
	}
}

func drawnPlain(w io.Writer, f *cert.File, _ *proof) error {
	return picture.PNG(w, f, picture.Options{HideProof: true})
}

// emptyFolder makes an exporter write a whole new project.
type emptyFolder struct{}

func (emptyFolder) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }

func zipped(export func([]*cert.File, fs.FS) (map[string][]byte, error)) func(io.Writer, *cert.File, *proof) error {
	return func(w io.Writer, f *cert.File, _ *proof) error {
		tree, err := export([]*cert.File{f}, emptyFolder{})
		if err != nil {
			return err
		}
		archive := zip.NewWriter(w)
		for _, path := range slices.Sorted(maps.Keys(tree)) {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Deflate, Modified: time.Now()})
			if err == nil {
				_, err = entry.Write(tree[path])
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	}
}

func (d *download) make(ctx context.Context, of *document) (name string, content []byte, err error) {
	f, p, err := of.certified(ctx)
	if err != nil {
		return "", nil, err
	}
	var buffer bytes.Buffer
	err = d.write(&buffer, f, p)
	return output.SafeName(f.Level.Name) + d.ending, buffer.Bytes(), err
}

func (s *Studio) serveDownload(w http.ResponseWriter, r *http.Request) {
	d, known := downloads[r.PathValue("form")]
	if !known {
		http.NotFound(w, r)
		return
	}
	name, content, err := d.make(r.Context(), s.current())
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = w.Write(content)
}
