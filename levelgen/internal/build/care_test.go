package build

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

func TestCareGrowsUntilTheCheckerAccepts(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		fault  error
		enough Care
		want   []Care
	}{
		{nil, Trusting, []Care{Trusting}},
		{&certify.Rejection{Claim: "reach"}, Checking, []Care{Trusting, Checking}},
		{&certify.Rejection{Claim: "reach"}, Plain, []Care{Trusting, Checking, Plain}},
		{&certify.Rejection{Claim: "work"}, Plain, []Care{Trusting, Plain}},
		{errNoRoom, Plain, []Care{Trusting, Plain}},
	} {
		var tried []Care
		_, err := WithCare(func(care Care) (*cert.File, error) {
			if tried = append(tried, care); care < c.enough {
				return nil, c.fault
			}
			return &cert.File{}, nil
		})
		if err != nil || !slices.Equal(tried, c.want) {
			t.Errorf("after %v it tried %v and gave %v, want %v", c.fault, tried, err, c.want)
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
