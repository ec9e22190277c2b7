package challenges_test

import (
	"fmt"
	"log"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/level"
)

func ExampleEnvelope_Limits() {
	e, err := challenges.NewEnvelope(level.DefaultPlayer())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("rises %.0f px and lands on tick %d\n", e.Apex(), e.AirTicks())
	for _, slack := range []int{0, 4} {
		fmt.Printf("slack %d: a gap of %.0f px\n", slack, e.Limits(slack, 1).Gap)
	}
	// Output:
	// rises 85 px and lands on tick 50
	// slack 0: a gap of 264 px
	// slack 4: a gap of 244 px
}
