package tomlfile

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/surefoot-pcg/surefoot/internal/nearest"
	"github.com/surefoot-pcg/surefoot/level"
)

// Decode sets the fields of a struct that the document names, and leaves the rest.
// The library fills the struct, from a copy of the document that has been checked and tidied.
func (d *Document) Decode(into any) error {
	target := reflect.ValueOf(into).Elem()
	tidied, fault := tidier{root: target.Type(), typed: d.typed}.tidy(d.tree, target, "")
	if fault != nil {
		return d.Place(fault)
	}
	if err := fill(into, tidied); err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	return nil
}

// fill has the library set a struct's fields. It fails only for a struct that the library cannot fill.
func fill(into, tidied any) error {
	text, err := toml.Marshal(tidied)
	if err != nil {
		return err
	}
	meta, err := toml.Decode(string(text), into)
	if err != nil {
		return err
	}
	if missed := meta.Undecoded(); len(missed) > 0 {
		return fmt.Errorf("%T has no field %s that TOML can set", into, missed[0])
	}
	return nil
}

// A tidier turns what people write into what the library takes: 60.0 into 60, a lone value into a list,
// and a key in any case into its field's name. It refuses by name what the library would let pass,
// or would refuse in Go's terms.
type tidier struct {
	root reflect.Type
	// typed is a setting's value as it was typed, for a key that wants text.
	typed string
}

// tidy returns a key's value in the form that its target needs, or nil if there is nothing left to set.
// It empties a target that is a list or a pointer: the library would write into the old one, which may be shared.
func (t tidier) tidy(value any, target reflect.Value, key string) (any, *level.Error) {
	switch target.Kind() {
	case reflect.Pointer:
		target.SetZero()
		return t.tidy(value, blankElement(target), key)
	case reflect.Slice:
		target.SetZero()
		return t.list(value, target, key)
	case reflect.Struct, reflect.Map:
		table, ok := value.(map[string]any)
		if !ok {
			return nil, wrongType(key, value, "a table", "write ["+key+"] on a line of its own, with its keys below")
		}
		if target.Kind() == reflect.Map {
			return t.freeTable(table, target, key)
		}
		return t.fixedTable(table, target, key)
	case reflect.Bool:
		if _, ok := value.(bool); !ok {
			return nil, wrongType(key, value, "true or false", "write true or false, in lower case and without quotes")
		}
		return value, nil
	case reflect.String:
		return t.text(value, target, key)
	default:
		return tidyNumber(value, target, key)
	}
}

// blankElement returns a new value of the kind that a pointer, a list or a map holds.
func blankElement(holder reflect.Value) reflect.Value {
	return reflect.New(holder.Type().Elem()).Elem()
}

func (t tidier) list(value any, target reflect.Value, key string) (any, *level.Error) {
	entries, isList := listIn(value)
	if !isList {
		only, fault := t.tidy(value, blankElement(target), key)
		return []any{only}, fault
	}
	if len(entries) == 0 {
		return nil, nil
	}
	var tidied []any
	for i, entry := range entries {
		entry, fault := t.tidy(entry, blankElement(target), fmt.Sprintf("%s[%d]", key, i))
		if fault != nil {
			return nil, fault
		}
		tidied = append(tidied, entry)
	}
	return tidied, nil
}

// freeTable tidies a table whose keys are the user's own, and keep their case.
func (t tidier) freeTable(table map[string]any, target reflect.Value, tableKey string) (any, *level.Error) {
	if len(table) == 0 {
		return nil, nil
	}
	tidied := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		value, fault := t.tidy(table[name], blankElement(target), join(tableKey, name))
		if fault != nil {
			return nil, fault
		}
		tidied[name] = value
	}
	return tidied, nil
}

// fixedTable tidies a table whose keys are the fields of a struct.
func (t tidier) fixedTable(table map[string]any, target reflect.Value, tableKey string) (any, *level.Error) {
	fields := fieldsByKey(target.Type())
	tidied := map[string]any{}
	spellings := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		lower := strings.ToLower(name)
		key := join(tableKey, lower)
		written := join(tableKey, name)
		if other, twice := spellings[lower]; twice {
			return nil, &level.Error{Key: written, Cause: fmt.Sprintf("%s is given twice, as %q and %q", key, other, name), Hint: "remove one of them"}
		}
		spellings[lower] = name
		field, known := fields[lower]
		if !known {
			return nil, &level.Error{Key: written, Cause: fmt.Sprintf("unknown key %q", written), Hint: "did you mean " + nearest.Key(written, Keys(t.root, "")) + "?"}
		}
		value, fault := t.tidy(table[name], target.FieldByIndex(field.Index), key)
		if fault != nil {
			return nil, fault
		}
		tidied[field.Name] = value
	}
	return tidied, nil
}

func (t tidier) text(value any, target reflect.Value, key string) (any, *level.Error) {
	text, isText := value.(string)
	if !isText {
		_, isTable := value.(map[string]any)
		if t.typed == "" || isTable {
			return nil, wrongType(key, value, "text", "put it in quotes")
		}
		text = t.typed
	}
	if !utf8.ValidString(text) {
		return nil, &level.Error{Key: key, Cause: key + " is not UTF-8", Hint: "set the terminal to UTF-8, or give the key in a file"}
	}
	// A string type of its own is one of a few words, whose case does not matter.
	if target.Type() != reflect.TypeFor[string]() {
		text = strings.ToLower(strings.TrimSpace(text))
	}
	return text, nil
}

func tidyNumber(value any, target reflect.Value, key string) (any, *level.Error) {
	number, isNumber := numberIn(value)
	text, isText := value.(string)
	switch {
	case isText && commaNumber.MatchString(text):
		fault := &level.Error{Key: key}
		explainComma(fault, key, strings.TrimSpace(text))
		return nil, fault
	case !isNumber:
		return nil, wrongType(key, value, "a number", "write it like 12 or 0.5, without quotes or units")
	case math.IsNaN(number) || math.IsInf(number, 0):
		return nil, &level.Error{
			Key:   key,
			Cause: fmt.Sprintf("%s is %s, which is not a usable number", key, strings.ToLower(fmt.Sprint(number))),
			Hint:  fmt.Sprintf("write an ordinary number such as %v, or leave the key out to keep the default", target),
		}
	case target.CanFloat():
		return number, nil
	case number != math.Trunc(number):
		return nil, &level.Error{Key: key, Cause: fmt.Sprintf("%s %v is not a whole number", key, number), Hint: fmt.Sprintf("use %.0f", number)}
	default:
		// Validation refuses a huge value by its range, so long as it stays huge.
		return int64(min(max(number, math.MinInt32), math.MaxInt32)), nil
	}
}

func numberIn(value any) (float64, bool) {
	if whole, isWhole := value.(int64); isWhole {
		return float64(whole), true
	}
	number, ok := value.(float64)
	return number, ok
}

// listIn returns the entries of a list, whether it was written in brackets or as [[headings]].
func listIn(value any) ([]any, bool) {
	tables, hasHeadings := value.([]map[string]any)
	if !hasHeadings {
		entries, ok := value.([]any)
		return entries, ok
	}
	var entries []any
	for _, table := range tables {
		entries = append(entries, table)
	}
	return entries, true
}

func wrongType(key string, value any, want, hint string) *level.Error {
	return &level.Error{Key: key, Cause: fmt.Sprintf("%s must be %s, not %s", key, want, describe(value)), Hint: hint}
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("the text %q", value)
	case []any, []map[string]any:
		return "a list"
	case map[string]any:
		return "a table"
	case time.Time:
		return describeTime(value)
	default:
		return fmt.Sprint(value)
	}
}

// describeTime leaves out the parts that were not written, which the library notes in the zone's name.
func describeTime(t time.Time) string {
	switch t.Location().String() {
	case "date-local":
		return t.Format(time.DateOnly)
	case "time-local":
		return t.Format(time.TimeOnly)
	case "datetime-local":
		return t.Format("2006-01-02T15:04:05")
	default:
		return t.String()
	}
}
