package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/internal/encounter"
	"github.com/surefoot-pcg/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/shading"
)

func newRender() *cobra.Command {
	var q question
	var out string
	var hideProof bool
	cmd := &cobra.Command{
		Use:   "render FILE -o OUT.svg|OUT.png",
		Short: "Draw a level and its proof",
		Long: `Draw a level and its proof. A level that has no valid proof of its own is certified
first, and its ground is shaded as reachable, unreachable or softlocked.`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				out = strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])) + ".png"
			}
			if err := q.prepare(cmd); err != nil {
				return err
			}
			if strings.EqualFold(filepath.Ext(args[0]), ".toml") && !levelfile.IsSheet(args[0]) {
				return renderPlan(cmd, &q, args[0], out, hideProof)
			}
			f, opened, err := q.open(args[0])
			options := picture.Options{HideProof: hideProof}
			if err == nil && hideProof && len(f.Chunks) == 0 {
				f.Certificate = nil
			} else if err == nil {
				options, err = annotate(cmd.Context(), &q, args[0], f, opened.Sheet)
				options.HideProof = hideProof
			}
			if err == nil {
				err = writePicture(out, f, options)
			}
			if err != nil {
				return failure(args[0], err).err
			}
			fmt.Println("wrote", out)
			return nil
		},
	}
	q.addFlags(cmd)
	cmd.Flags().StringVarP(&out, "output", "o", "", "the picture, ending in .svg or .png (default: the file's name with .png, here)")
	cmd.Flags().BoolVar(&hideProof, "no-proof", false, "draw the level alone")
	return cmd
}

// annotate gives the file a certificate that holds, since a picture must not show a
// verdict that is false, and returns what else there is to draw.
func annotate(ctx context.Context, q *question, path string, f *cert.File, sheet *encounter.Sheet) (picture.Options, error) {
	_, err := certify.Verify(ctx, f)
	// A certificate of no verdict, such as the route that a Tiled map keeps, promises nothing.
	if rejection := (*certify.Rejection)(nil); errors.As(err, &rejection) && f.Certificate.Verdict != cert.Unknown {
		fmt.Fprintf(os.Stderr, "%s: the certificate is invalid, so it is not drawn: %v\n", path, rejection)
	}
	if len(f.Chunks) > 0 {
		// No other proof is looked for in a pack.
		return picture.Options{}, err
	}
	if err == nil && f.Certificate.Closed == nil && f.Level.Source.Format == "generated" && !q.asksAnew {
		return picture.Options{}, nil
	}
	if err == nil && encounter.IsAlone(&f.Level) && !q.asksAnew {
		return picture.Options{}, nil
	}
	options := q.optionsFor(f)
	q.askAsSheet(sheet, &options)
	options.Softlocks, options.Items = true, true
	result, err := certify.Certify(ctx, f, options)
	if err != nil {
		return picture.Options{}, err
	}
	f.Certificate = result.Certificate
	return shading.Of(f, result)
}

func writePicture(path string, f *cert.File, options picture.Options) error {
	draw := picture.PNG
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
	case ".svg":
		draw = picture.SVG
	default:
		return usage("-o "+path+" does not name a picture", "end it in .svg or .png")
	}
	return output.Write(path, func(w io.Writer) error { return draw(w, f, options) })
}
