package picture_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/level"
)

func ledge() *cert.File {
	return &cert.File{Player: level.DefaultPlayer(), Level: level.Level{
		Name: "ledge", Width: 1200, Height: 400, Start: level.Point{X: 48, Y: 96}, Edges: level.DefaultEdges(),
		Shapes: []level.Shape{{ID: "ground", Kind: level.Solid, Points: level.Rect{X1: 600, Y1: 96}.Points()}},
	}}
}

func ExampleSVG() {
	var out strings.Builder
	options := picture.Options{
		Ground: []picture.Stretch{{Reach: picture.Reachable, Points: []level.Point{{X: 0, Y: 96}, {X: 600, Y: 96}}}},
		Marks:  []picture.Mark{{At: level.Point{X: 600, Y: 96}, Label: "progress stops here"}},
	}
	if err := picture.SVG(&out, ledge(), options); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Split(out.String(), "\n")[1])
	// Output: <title>ledge: no certificate</title>
}

func ExamplePNG() {
	var out bytes.Buffer
	if err := picture.PNG(&out, ledge(), picture.Options{}); err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(&out)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(size.Width, "px wide")
	// Output: 1800 px wide
}
