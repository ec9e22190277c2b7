package calibrate

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// Summary states the error that remains, the margin that covers it, and what the margin does not cover.
func (p *Profile) Summary() string {
	if len(p.Uncovered) == 0 {
		return fmt.Sprintf("Over %d runs the remaining error is %.2f px, in %s. A margin of %g px covers it.", p.Runs, p.Error, p.Worst, p.Margin)
	}
	return fmt.Sprintf("Over %d runs the profile never outdoes the controller by more than its margin of %g px. "+
		"The two part by more than that in %s, so a player may have to correct a proof's inputs there.", p.Runs, p.Margin, strings.Join(p.Uncovered, "; "))
}

// TOML returns the profile as a player file.
func (p *Profile) TOML() []byte {
	file := newFile()
	text, _ := file.with(p) // a new file has nothing in the way
	return []byte(text)
}

// A setting is a dotted key and its value.
type setting struct {
	key   string
	value any
}

// unmeasured are the keys of a player that no trial measures, and so are the user's.
var unmeasured = []string{"preset", "bounce_speed", "climb_speed"}

// measured lists the rest, in the order of the manual.
func measured(p *level.Player) (settings []setting) {
	for field, value := range reflect.ValueOf(*p).Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); !slices.Contains(unmeasured, key) {
			settings = append(settings, setting{"player." + key, value.Interface()})
		}
	}
	return settings
}

// measuredIn returns a document's values for the measured keys, as text that does not depend on how they are written.
func measuredIn(d *tomlfile.Document) map[string]string {
	values := map[string]string{}
	for _, s := range measured(&level.Player{}) {
		if number, ok := d.Number(s.key); ok {
			values[s.key] = strconv.FormatFloat(number, 'f', -1, 64)
		} else if text := fmt.Sprint(d.Value(s.key)); d.Sets(s.key) && text != "[]" {
			values[s.key] = text
		}
	}
	return values
}

// notePrefix begins the comments that belong to a measurement, and go with it.
const notePrefix = "# calibrate: "

func (p *Profile) notes() []string {
	notes := []string{p.Summary()}
	for _, gap := range p.Unmodelled {
		notes = append(notes, "Not modelled: "+gap)
	}
	return append(notes, "Not measured: bounce_speed and climb_speed. Set them if the game has them.")
}

// A stamp is the note by which a later run knows its own work.
type stamp struct {
	scene string
	// margin is the one that was written, or empty if the user's was kept.
	margin string
	// checksum is that of the measured values and the other notes.
	checksum string
}

var stampPattern = regexp.MustCompile(`^Measured in Godot from (.+?)(?:, with margin (\d+))?, checksum ([0-9a-f]{8})\.$`)

func (s stamp) String() string {
	text := "Measured in Godot from " + s.scene
	if s.margin != "" {
		text += ", with margin " + s.margin
	}
	return text + ", checksum " + s.checksum + "."
}

func checksum(d *tomlfile.Document, notes []string) string {
	sum := sha256.Sum256(fmt.Append(nil, measuredIn(d), notes))
	return fmt.Sprintf("%x", sum[:4])
}
