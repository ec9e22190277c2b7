// Package sheets reads TOML files of encounters with hand-picked numbers.
package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Sheet is a TOML file of encounters with hand-picked numbers.
type Sheet struct {
	Encounters []level.Encounter
	Paddle     cert.Controller
	// Slack is nil if the file gives none.
	Slack *int
}

type sheetFile struct {
	Rally    level.Rally `json:"rally"`
	Duel     level.Duel  `json:"duel"`
	Skirmish struct {
		Length  int           `json:"length"`
		RedLine int           `json:"red_line"`
		Hero    level.Fighter `json:"hero"`
		Enemies []struct {
			X      *int `json:"x"`
			Health *int `json:"health"`
			Speed  *int `json:"speed"`
			Damage *int `json:"damage"`
			Range  *int `json:"range"`
		} `json:"enemies"`
		Packs []struct {
			X    *int `json:"x"`
			Heal *int `json:"heal"`
		} `json:"packs"`
	} `json:"skirmish"`
	Proof struct {
		Slack  *int            `json:"slack"`
		Paddle cert.Controller `json:"paddle"`
	} `json:"proof"`
}

// Kinds lists the kinds of encounter, which are also the tables of a sheet.
var Kinds = []level.EncounterKind{level.RallyEncounter, level.DuelEncounter, level.SkirmishEncounter}

// optional lists the keys that have a default. Any other would be a guess at which game was meant.
var optional = map[string]bool{"duel.margin": true, "duel.depth": true, "skirmish.red_line": true, "skirmish.packs": true}

// ErrNoEncounter is returned for TOML that has none of the tables.
var ErrNoEncounter = errors.New("no encounter")

// Read reads a sheet. The name is for errors, which are [ErrNoEncounter] or a [*level.Error].
func Read(r io.Reader, name string) (*Sheet, error) {
	doc, err := tomlfile.Read(r, name)
	if err != nil {
		return nil, err
	}
	if !doc.Sets("rally") && !doc.Sets("duel") && !doc.Sets("skirmish") {
		return nil, ErrNoEncounter
	}
	file := sheetFile{Duel: level.Duel{Margin: 1}}
	if err := doc.Decode(&file); err != nil {
		return nil, err
	}
	sheet, err := file.sheet(doc)
	if fault, ok := errors.AsType[*level.Error](err); ok {
		return nil, doc.Place(fault)
	}
	return sheet, err
}

func missing(key string) error {
	table, _, _ := strings.Cut(key, ".")
	return &level.Error{Key: key, Cause: key + " is missing", Hint: "give it; surefoot init --encounter " + table + " writes an example with every key"}
}

func (f *sheetFile) sheet(doc *tomlfile.Document) (*Sheet, error) {
	for _, key := range tomlfile.Keys(reflect.TypeFor[sheetFile](), "") {
		table, rest, _ := strings.Cut(key, ".")
		inList := strings.HasPrefix(rest, "enemies.") || strings.HasPrefix(rest, "packs.")
		if table != "proof" && doc.Sets(table) && !doc.Sets(key) && !optional[key] && !inList {
			return nil, missing(key)
		}
	}
	k, err := f.skirmish()
	s := &Sheet{Paddle: f.Proof.Paddle, Slack: f.Proof.Slack}
	for i, e := range []level.Encounter{{Rally: &f.Rally}, {Duel: &f.Duel}, {Skirmish: k}} {
		if e.ID, e.Kind = string(Kinds[i]), Kinds[i]; doc.Sets(e.ID) {
			s.Encounters, err = append(s.Encounters, e), cmp.Or(err, e.Validate())
		}
	}
	switch {
	case s.Slack != nil && (*s.Slack < 0 || *s.Slack > cert.MaxSlack):
		err = &level.Error{Key: "proof.slack", Cause: fmt.Sprintf("proof.slack %d is out of range", *s.Slack), Hint: fmt.Sprintf("use a number of ticks from 0 to %d", cert.MaxSlack)}
	case s.Paddle != "" && s.Paddle != cert.FixedSpeed && s.Paddle != cert.Matching && s.Paddle != cert.Placed:
		err = &level.Error{Key: "proof.paddle", Cause: fmt.Sprintf("proof.paddle %q is not known", s.Paddle), Hint: `use "fixed-speed", "matching" or "placed"`}
	}
	return s, err
}

func (f *sheetFile) skirmish() (k *level.Skirmish, err error) {
	k = &level.Skirmish{Length: f.Skirmish.Length, RedLine: f.Skirmish.RedLine, Hero: f.Skirmish.Hero}
	var entry string
	given := func(key string, value *int) int {
		if value == nil {
			err = cmp.Or(err, missing(entry+key))
			return 0
		}
		return *value
	}
	for i, e := range f.Skirmish.Enemies {
		entry = fmt.Sprintf("skirmish.enemies[%d].", i)
		k.Enemies = append(k.Enemies, level.Fighter{
			X: given("x", e.X), Health: given("health", e.Health), Speed: given("speed", e.Speed), Damage: given("damage", e.Damage), Range: given("range", e.Range),
		})
	}
	for i, p := range f.Skirmish.Packs {
		entry = fmt.Sprintf("skirmish.packs[%d].", i)
		k.Packs = append(k.Packs, level.Pack{X: given("x", p.X), Heal: given("heal", p.Heal)})
	}
	return k, err
}
