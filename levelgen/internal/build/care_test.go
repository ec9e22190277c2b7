package build

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

func TestCareGrowsUntilTheCheckerAccepts(t *testing.T) {
	t.Parallel()
	for claim, want := range map[certify.Rejection][]Care{
		{Claim: "reach"}: {Trusting, Checking, Plain},
		{Claim: "work"}:  {Trusting, Plain},
	} {
		var tried []Care
		for care, hasMore := Trusting, true; hasMore; care, hasMore = care.After(&claim) {
			tried = append(tried, care)
		}
		if !slices.Equal(tried, want) {
			t.Errorf("for the claim %s it tried %v, want %v", claim.Claim, tried, want)
		}
	}
}

func TestACourseIsCheckedByItself(t *testing.T) {
	t.Parallel()
	var cfg settings.Config
	if err := (config.Stack{}).Decode(&cfg, "meadow"); err != nil {
		t.Fatal(err)
	}
	s, err := space.New(&cfg)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(10) {
		b := New(s, seed)
		b.layStart()
		b.Limit = b.Length
		d, played := b.drawLedges()
		if played == nil || !b.passesAlone(d) {
			t.Fatalf("seed %d: a sound course is not accepted", seed)
		}
		d.Force(d.Spikes(d.At.X0, d.At.X1, d.At.Y, 1))
		if b.passesAlone(d) {
			t.Errorf("seed %d: a course that ends on spikes is accepted", seed)
		}
	}
}
