package config_test

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/manual"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func read(text string) (levelgen.Config, error) {
	return levelgen.ReadConfig(strings.NewReader(text), "test.toml")
}

// valueKeys lists the dotted keys of a config, without those of its tables.
func valueKeys() []string {
	all := tomlfile.Keys(reflect.TypeFor[levelgen.Config](), "")
	return slices.DeleteFunc(slices.Clone(all), func(key string) bool {
		return slices.ContainsFunc(all, func(other string) bool { return strings.HasPrefix(other, key+".") })
	})
}

func documented(t *testing.T) map[string]manual.Row {
	rows := map[string]manual.Row{}
	for section, table := range manual.Tables(t, "config.md", "Key") {
		for key, row := range table {
			if strings.HasPrefix(section, "[") {
				key = strings.Trim(section, "[]") + "." + key
			}
			rows[key] = row
		}
	}
	return rows
}

func TestDocsListEveryKeyWithItsDefault(t *testing.T) {
	rows := documented(t)
	defaults, _ := read("")
	for _, key := range valueKeys() {
		row := rows[key]
		switch delete(rows, key); {
		case row == nil:
			t.Errorf("docs/config.md lacks %s", key)
		case key != "proof.slack": // its default follows the tick rate
			if got, err := read(key + " = " + strings.Trim(row["Default"], "`")); err != nil || !reflect.DeepEqual(got, defaults) {
				t.Errorf("%s is not the default of %s (%v)", row["Default"], key, err)
			}
		}
	}
	for key := range rows {
		t.Errorf("docs/config.md describes %s, which is not a key", key)
	}
}

func TestDocumentedRangesAreTheRealOnes(t *testing.T) {
	for key, row := range documented(t) {
		probes := map[any]bool{}
		switch r, numeric := row.Range(); {
		case numeric:
			probes = map[any]bool{r.Low: true, r.High: true, r.Low - 0.01: false, r.High + 0.01: false, r.Low - 1: false, r.High + 1: false}
			probes[0.0] = r.OrZero || r.Low == 0
		case row["Range"] == "true or false":
			probes = map[any]bool{true: true, false: true, 1: false}
		case row["Range"] == "text":
			probes = map[any]bool{`"anything"`: true, 1: false}
		case row["Range"] == "list of text":
			probes = map[any]bool{`["one", "two"]`: true, 1: false}
		default:
			_, refusal := read(key + ` = "other"`)
			words := manual.Quoted(row["Range"])
			for _, word := range words {
				probes[word] = true
			}
			if refusal == nil || len(regexp.MustCompile(`, | or `).Split(strings.Split(refusal.Error(), "hint:")[1], -1)) != len(words) {
				t.Errorf("%s: the docs list %v, but another word gives: %v", key, words, refusal)
			}
		}
		for value, allowed := range probes {
			// The fastest jumps need the strongest gravity to stay under the limit on height.
			text := fmt.Sprintf("%s = %v\n", key, value)
			if strings.HasSuffix(key, "_speed") {
				text += "player.gravity = 1e6"
			}
			_, err := read(text)
			if fault, _ := errors.AsType[*level.Error](err); (err == nil) != allowed || err != nil && fault.Key != key {
				t.Errorf("%s = %v, with the range %s: got %v", key, value, row["Range"], err)
			}
		}
	}
}

func TestDocsNameEveryBuiltInFile(t *testing.T) {
	page := manual.Page(t, "config.md")
	for _, folder := range []string{config.Presets, config.Players} {
		for _, name := range config.Names(folder) {
			if link := fmt.Sprintf("(../configs/%s/%s.toml)", folder, name); !strings.Contains(page, link) {
				t.Errorf("docs/config.md lacks a link to %s", link)
			}
		}
	}
	_, example, _ := strings.Cut(page, "```toml\n")
	example, _, _ = strings.Cut(example, "```")
	if cfg, err := read(example); err != nil || cfg.Level.Style != levelgen.DoublySloped {
		t.Errorf("the example gives %v, %v", cfg.Level, err)
	}
}
