package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/shading"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

type renderCommand struct {
	question
	out       string
	hideProof bool
	writer    output.Writer
}

func newRender() *cobra.Command {
	var r renderCommand
	cmd := &cobra.Command{
		Use:   "render FILE -o OUT.svg|OUT.png",
		Short: "Draw a level and its proof",
		Long: `Draw a level and its proof. A level that has no valid proof of its own is certified
first, and its ground is shaded as reachable, unreachable or softlocked.`,
		Args: arguments(1, 1),
		RunE: r.run,
	}
	r.addFlags(cmd)
	cmd.Flags().StringVarP(&r.out, "output", "o", "", "the picture, ending in .svg or .png (default: the file's name with .png, here)")
	addNoProof(cmd, &r.hideProof)
	writesWith(cmd, &r.writer)
	return cmd
}

func (r *renderCommand) run(cmd *cobra.Command, args []string) error {
	path := args[0]
	if r.out == "" {
		r.out = stem(path) + ".png"
	}
	if !isPicture(r.out) {
		return usage("-o "+r.out+" does not name a picture", "end it in .svg or .png")
	}
	if err := r.prepare(cmd); err != nil {
		return err
	}
	file := pictureFile(r.out, path)
	subject := r.levelToDraw
	if isConfigOrPlan(path) {
		file = pictureFile(r.out, path, withExtension(path, ".json"))
		subject = r.planToDraw
	}
	if err := r.writer.Check(file); err != nil {
		return err
	}
	f, options, err := subject(cmd, path)
	if err == nil {
		err = draw(&file, f, options)
	}
	if err == nil {
		err = r.writer.Write(file)
	}
	if err != nil {
		return failure(path, err).err
	}
	printf("wrote %s\n", printable(r.out))
	return nil
}

func (r *renderCommand) levelToDraw(cmd *cobra.Command, path string) (f *cert.File, options picture.Options, err error) {
	f, opened, err := r.open(input{path: path})
	if err == nil && r.hideProof && len(f.Chunks) == 0 {
		f.Certificate = nil
	} else if err == nil {
		options, err = annotate(cmd.Context(), &r.question, path, f, opened)
	}
	options.HideProof = r.hideProof
	return f, options, err
}

// planToDraw designs a plan with its first seed, whether or not it has conflicts.
func (r *renderCommand) planToDraw(cmd *cobra.Command, path string) (f *cert.File, options picture.Options, err error) {
	for _, flag := range [...]string{"rules", "start", "goal", "room"} {
		if cmd.Flags().Changed(flag) {
			return nil, options, usage("--"+flag+" is for a level, but "+path+" is a plan", "leave it out; the plan says where its goal is")
		}
	}
	for _, flag := range [...]string{"slack", "margin"} {
		if cmd.Flags().Changed(flag) {
			r.sets = append(r.sets, "proof."+flag+"="+cmd.Flags().Lookup(flag).Value.String())
		}
	}
	b, err := r.design(cmd.Context(), path, 1)
	if err != nil {
		return nil, options, err
	}
	return b.File, shading.OfDesign(b, r.hideProof), nil
}

// annotate gives the file a certificate that holds, since a picture must not show a
// verdict that is false, and returns what else there is to draw.
func annotate(ctx context.Context, q *question, path string, f *cert.File, opened *levelfile.File) (picture.Options, error) {
	_, err := certify.Verify(ctx, f)
	// A certificate of no verdict, such as the route that a Tiled map keeps, promises nothing.
	rejection, rejected := errors.AsType[*certify.Rejection](err)
	if rejected && f.Certificate.Verdict != cert.Unknown {
		fmt.Fprintf(os.Stderr, "%s: the certificate is invalid, so it is not drawn: %v\n", path, rejection)
	}
	if len(f.Chunks) > 0 {
		// No other proof is looked for in a pack.
		return picture.Options{}, err
	}
	if err == nil && f.Certificate.Closed == nil && f.Level.Source.Format == "generated" && !q.asksAnew {
		return picture.Options{}, nil
	}
	if err == nil && rooms.IsUnchanged(&f.Level) && !q.asksAnew {
		return picture.Options{}, nil
	}
	options := q.optionsFor(f, opened)
	options.Softlocks = true
	options.DeadEnds = true
	options.Items = true
	result, err := certify.Certify(ctx, f, options)
	if err != nil {
		return picture.Options{}, opened.Explain(err)
	}
	f.Certificate = result.Certificate
	return shading.Of(f, result)
}
