package settings

import "github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"

// Library returns the designer's rooms as they are for a config's player. The config must have some.
func Library(c *Config) *drawn.Library {
	return c.Rooms.For(drawn.Terms{Player: c.Player, Slack: Slack(c), Margin: c.Proof.Margin})
}
