package smt_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/smt"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func ExampleExport() {
	cfg, err := levelgen.Preset("caves")
	if err != nil {
		log.Fatal(err)
	}
	f, err := levelgen.Generate(context.Background(), cfg, 7)
	if err != nil {
		log.Fatal(err)
	}
	scripts, err := smt.Export([]*cert.File{f}, nil)
	if err != nil {
		log.Fatal(err)
	}
	subject, _, _ := strings.Cut(string(scripts["caves-7/headroom-000.smt2"]), "\n")
	fmt.Println(subject)
	// Output: ; Level "caves-7", segment 0 "start".
}
