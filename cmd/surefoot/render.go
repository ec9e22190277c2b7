package main

import (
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
	"github.com/surefoot-pcg/surefoot/internal/output"
)

func newRender() *cobra.Command {
	var out string
	var options picture.Options
	cmd := &cobra.Command{
		Use:   "render FILE -o OUT.svg|OUT.png",
		Short: "Draw a level and its proof",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				out = strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])) + ".png"
			}
			f, err := readFile(args[0])
			if err != nil {
				return err
			}
			// A picture must not show a verdict that is false.
			var rejection *certify.Rejection
			if _, err := certify.Verify(cmd.Context(), f); errors.As(err, &rejection) {
				fmt.Fprintf(os.Stderr, "%s: the certificate is invalid, so it is not drawn: %v\n", args[0], rejection)
				f.Certificate, options.Marks = nil, []picture.Mark{{At: rejection.Place, Label: rejection.Reason}}
			}
			if err := writePicture(out, f, options); err != nil {
				return failure(args[0], err).err
			}
			fmt.Println("wrote", out)
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "the picture, ending in .svg or .png (default: the file's name with .png, here)")
	cmd.Flags().BoolVar(&options.HideProof, "no-proof", false, "draw the level alone")
	return cmd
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
