package levelgen

import (
	"io"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
)

// Preset returns a built-in config, such as "hills", "caves" or "quest".
func Preset(name string) (Config, error) {
	var cfg Config
	err := config.Stack{}.Decode(&cfg, name)
	return cfg, err
}

// ReadConfig reads a TOML config. Keys that it leaves out come from the preset
// that it names, or from "hills". The name is for errors, which are [*level.Error].
func ReadConfig(r io.Reader, name string) (Config, error) {
	document, err := tomlfile.Read(r, name)
	if err != nil {
		return Config{}, err
	}
	var cfg Config
	stack := config.Stack{document}
	if err := stack.Decode(&cfg, ""); err != nil {
		return Config{}, err
	}
	return cfg, stack.Place(cfg.Validate())
}
