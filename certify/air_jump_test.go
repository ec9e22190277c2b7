package certify_test

import (
	"errors"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// wallForAirJumper has a wall of some height, and a player with one air jump. A jump at 200, 400 and 600 px/s rises 22, 85 and 189 px.
func wallForAirJumper(height, airJumpSpeed float64) *cert.File {
	c := newCourse(0, 900)
	c.add("wall", level.Solid, 500, 64, 900, 64+height)
	c.Level.Goals[0].Y0 = 64 + height
	c.Player.AirJumps, c.Player.AirJumpSpeed = 1, airJumpSpeed
	return &c.File
}

func TestAnAirJumpHasItsOwnSpeed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		height, speed float64
		want          cert.Verdict
	}{
		{95, 200, cert.Proven},
		{140, 200, cert.Refuted},
		{140, 0, cert.Proven},
		{220, 0, cert.Refuted},
		{220, 600, cert.Proven},
		{310, 600, cert.Refuted},
	} {
		if r := certified(t, wallForAirJumper(c.height, c.speed), certify.Options{}); r.Verdict != c.want {
			t.Errorf("a wall of %g px and air_jump_speed %g: got %s, want %s", c.height, c.speed, r.Verdict, c.want)
		}
	}
}

func TestACertificateHoldsOnlyForItsOwnAirJump(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ certifiedAt, verifiedAt float64 }{{0, 200}, {200, 0}, {200, 600}} {
		other := wallForAirJumper(140, c.verifiedAt)
		other.Certificate = certified(t, wallForAirJumper(140, c.certifiedAt), certify.Options{}).Certificate
		_, err := certify.Verify(t.Context(), other)
		if _, rejected := errors.AsType[*certify.Rejection](err); !rejected {
			t.Errorf("certified at %g and verified at %g: got %v, want a rejection", c.certifiedAt, c.verifiedAt, err)
		}
	}
}
