package tiled_test

import (
	"context"
	"fmt"
	"log"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func ExampleExport() {
	cfg, err := levelgen.Preset("ruins")
	if err != nil {
		log.Fatal(err)
	}
	f, err := levelgen.Generate(context.Background(), cfg, 7)
	if err != nil {
		log.Fatal(err)
	}
	maps, err := tiled.Export([]*cert.File{f}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for path := range maps {
		fmt.Println(path)
	}
	// Output: ruins-7.tmx
}
