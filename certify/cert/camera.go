package cert

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/level"
)

// A Camera claims that, whatever the input, all of a living player stays inside the view.
//
// The view's middle is put on the body's at each spawn, and moves with the body
// over an edge that wraps. After each tick it moves toward the body's middle, by
// up to its top speed along each axis.
type Camera struct {
	// ViewWidth and ViewHeight are in pixels, and TopSpeed in px/s.
	ViewWidth  float64 `json:"view_width"`
	ViewHeight float64 `json:"view_height"`
	TopSpeed   float64 `json:"top_speed"`
}

// Validate returns a [*level.Error] for a figure that is out of range. Zero passes, since in a request it leaves the choice to Surefoot.
func (c *Camera) Validate() error {
	for _, v := range [...]struct {
		key         string
		value, high float64
	}{{"view_width", c.ViewWidth, level.MaxSize}, {"view_height", c.ViewHeight, level.MaxSize}, {"top_speed", c.TopSpeed, maxFigure}} {
		if v.value != 0 && !(v.value >= 1 && v.value <= v.high) {
			key := "camera." + v.key
			return &level.Error{Key: key, Cause: fmt.Sprintf("%s %.10g is out of range", key, v.value), Hint: fmt.Sprintf("use a value from 1 to %.10g, or 0", v.high)}
		}
	}
	return nil
}
