// Package sheets reads TOML files of encounters with hand-picked numbers.
package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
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

// A sheetFile is a sheet as it is typed. A pointer tells a key that is missing from one that is 0.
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
var optional = []string{"duel.margin", "duel.depth", "skirmish.red_line", "skirmish.packs"}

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
	return &level.Error{
		Key:   key,
		Cause: key + " is missing",
		Hint:  "give it; surefoot init --encounter " + table + " writes an example with every key",
	}
}

func (f *sheetFile) sheet(doc *tomlfile.Document) (*Sheet, error) {
	if err := checkRequiredKeys(doc); err != nil {
		return nil, err
	}
	if err := f.checkProof(); err != nil {
		return nil, err
	}
	skirmish, err := f.skirmish()
	if err != nil {
		return nil, err
	}
	s := &Sheet{Paddle: f.Proof.Paddle, Slack: f.Proof.Slack}
	for _, e := range []level.Encounter{
		{Kind: level.RallyEncounter, Rally: &f.Rally},
		{Kind: level.DuelEncounter, Duel: &f.Duel},
		{Kind: level.SkirmishEncounter, Skirmish: skirmish},
	} {
		e.ID = string(e.Kind)
		if !doc.Sets(e.ID) {
			continue
		}
		if err := e.Validate(); err != nil {
			return nil, err
		}
		s.Encounters = append(s.Encounters, e)
	}
	return s, nil
}

// checkRequiredKeys finds a key that an encounter's table lacks. Those of each enemy and pack are checked as it is read.
func checkRequiredKeys(doc *tomlfile.Document) error {
	for _, key := range tomlfile.Keys(reflect.TypeFor[sheetFile](), "") {
		table, rest, _ := strings.Cut(key, ".")
		inList := strings.HasPrefix(rest, "enemies.") || strings.HasPrefix(rest, "packs.")
		if table == "proof" || inList || slices.Contains(optional, key) {
			continue
		}
		if doc.Sets(table) && !doc.Sets(key) {
			return missing(key)
		}
	}
	return nil
}

func (f *sheetFile) checkProof() error {
	slack, paddle := f.Proof.Slack, f.Proof.Paddle
	if slack != nil && (*slack < 0 || *slack > cert.MaxSlack) {
		return &level.Error{
			Key:   "proof.slack",
			Cause: fmt.Sprintf("proof.slack %d is out of range", *slack),
			Hint:  fmt.Sprintf("use a number of ticks from 0 to %d", cert.MaxSlack),
		}
	}
	if paddle != "" && paddle != cert.FixedSpeed && paddle != cert.Matching && paddle != cert.Placed {
		return &level.Error{
			Key:   "proof.paddle",
			Cause: fmt.Sprintf("proof.paddle %q is not known", paddle),
			Hint:  `use "fixed-speed", "matching" or "placed"`,
		}
	}
	return nil
}

// skirmish returns the skirmish, and the first key that an enemy or a pack lacks.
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
			X:      given("x", e.X),
			Health: given("health", e.Health),
			Speed:  given("speed", e.Speed),
			Damage: given("damage", e.Damage),
			Range:  given("range", e.Range),
		})
	}
	for i, p := range f.Skirmish.Packs {
		entry = fmt.Sprintf("skirmish.packs[%d].", i)
		k.Packs = append(k.Packs, level.Pack{X: given("x", p.X), Heal: given("heal", p.Heal)})
	}
	return k, err
}
