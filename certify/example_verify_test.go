package certify_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func ExampleVerify() {
	ctx := context.Background()
	cfg, err := levelgen.Preset("hills")
	if err != nil {
		log.Fatal(err)
	}
	f, err := levelgen.Generate(ctx, cfg, 1) // or cert.Read, for a file
	if err != nil {
		log.Fatal(err)
	}
	established, err := certify.Verify(ctx, f)
	fmt.Println(established.Verdict, err)

	f.Player.Gravity *= 2
	_, err = certify.Verify(ctx, f)
	_, rejected := errors.AsType[*certify.Rejection](err)
	fmt.Println("rejected with twice the gravity:", rejected)
	// Output:
	// proven <nil>
	// rejected with twice the gravity: true
}
