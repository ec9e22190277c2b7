package levelgen_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/surefoot-pcg/surefoot/levelgen"
)

func ExampleGenerate() {
	cfg, err := levelgen.Preset("caves")
	if err != nil {
		log.Fatal(err)
	}
	cfg.Level.Difficulty = []float64{0.2, 0.9}
	f, err := levelgen.Generate(context.Background(), cfg, 7)
	if err != nil {
		log.Fatal(err)
	}
	// f.Write saves it as JSON.
	fmt.Println(f.Level.Name, "is", f.Certificate.Verdict, "at slack", f.Certificate.Slack)
	// Output: caves-7 is proven at slack 4
}

func ExampleReadConfig() {
	_, err := levelgen.ReadConfig(strings.NewReader("[level]\nlenght = 3200\n"), "my.toml")
	fmt.Println(err)
	// Output:
	// my.toml:2: unknown key "level.lenght"
	// hint: did you mean level.length?
}
