package tomlfile

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/nearest"
	"github.com/surefoot-pcg/surefoot/level"
)

// Decode sets the fields of a struct that the document names, and leaves the rest.
func (d *Document) Decode(into any) error {
	root := reflect.ValueOf(into).Elem()
	if err := (decoder{root.Type(), d.typed}).set(root, d.tree, ""); err != nil {
		return d.Place(err)
	}
	return nil
}

// Keys lists the dotted keys of a struct type, tables included.
func Keys(t reflect.Type, path string) []string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	var keys []string
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if name := keyOf(t.Field(i)); name != "" {
			keys = append(append(keys, join(path, name)), Keys(t.Field(i).Type, join(path, name))...)
		} else if t.Field(i).Anonymous {
			keys = append(keys, Keys(t.Field(i).Type, path)...)
		}
	}
	return keys
}

func keyOf(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return strings.TrimPrefix(name, "-")
}

type decoder struct {
	root  reflect.Type
	typed string
}

func (d decoder) set(to reflect.Value, value any, key string) *level.Error {
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return d.set(to.Elem(), value, key)
	case reflect.Struct, reflect.Map:
		table, ok := value.(map[string]any)
		if !ok {
			return wrongType(key, value, "a table", "write ["+key+"] on a line of its own, with its keys below")
		}
		return d.setTable(to, table, key)
	case reflect.Slice:
		list, ok := value.([]any)
		if !ok {
			to.Set(reflect.MakeSlice(to.Type(), 1, 1))
			return d.set(to.Index(0), value, key)
		}
		if len(list) == 0 {
			to.SetZero()
			return nil
		}
		to.Set(reflect.MakeSlice(to.Type(), len(list), len(list)))
		for i, element := range list {
			if err := d.set(to.Index(i), element, fmt.Sprintf("%s[%d]", key, i)); err != nil {
				return err
			}
		}
	case reflect.Bool:
		flag, ok := value.(bool)
		if !ok {
			return wrongType(key, value, "true or false", "write true or false, in lower case and without quotes")
		}
		to.SetBool(flag)
	case reflect.String:
		text, ok := value.(string)
		if !ok && d.typed != "" && reflect.TypeOf(value).Kind() != reflect.Map {
			text, ok = d.typed, true
		}
		if !ok {
			return wrongType(key, value, "text", "put it in quotes")
		}
		// A string type of its own is one of a few words, whose case does not matter.
		if to.Type() != reflect.TypeFor[string]() {
			text = strings.ToLower(strings.TrimSpace(text))
		}
		to.SetString(text)
	default:
		return setNumber(to, value, key)
	}
	return nil
}

func (d decoder) setTable(to reflect.Value, table map[string]any, path string) *level.Error {
	spelled := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := join(path, name)
		if to.Kind() == reflect.Map {
			element := reflect.New(to.Type().Elem()).Elem()
			if err := d.set(element, table[name], key); err != nil {
				return err
			}
			if to.IsNil() {
				to.Set(reflect.MakeMap(to.Type()))
			}
			to.SetMapIndex(reflect.ValueOf(name).Convert(to.Type().Key()), element)
			continue
		}
		lower := strings.ToLower(name)
		if other, twice := spelled[lower]; twice {
			return &level.Error{Key: key, Cause: fmt.Sprintf("%s is given twice, as %q and %q", join(path, lower), other, name), Hint: "remove one of them"}
		}
		spelled[lower] = name
		field := to.FieldByNameFunc(func(goName string) bool {
			f, _ := to.Type().FieldByName(goName)
			return lower != "" && keyOf(f) == lower
		})
		if !field.IsValid() {
			return &level.Error{Key: key, Cause: fmt.Sprintf("unknown key %q", key), Hint: "did you mean " + nearest.Key(key, Keys(d.root, "")) + "?"}
		}
		if err := d.set(field, table[name], join(path, lower)); err != nil {
			return err
		}
	}
	return nil
}

func numberIn(value any) (float64, bool) {
	if whole, isWhole := value.(int64); isWhole {
		return float64(whole), true
	}
	number, ok := value.(float64)
	return number, ok
}

func setNumber(to reflect.Value, value any, key string) *level.Error {
	number, ok := numberIn(value)
	text, isText := value.(string)
	switch {
	case isText && commaNumber.MatchString(text):
		fault := &level.Error{Key: key}
		explainComma(fault, key, strings.TrimSpace(text))
		return fault
	case !ok:
		return wrongType(key, value, "a number", "write it like 12 or 0.5, without quotes or units")
	case math.IsNaN(number) || math.IsInf(number, 0):
		return &level.Error{
			Key: key, Cause: fmt.Sprintf("%s is %s, which is not a usable number", key, strings.ToLower(fmt.Sprint(number))),
			Hint: fmt.Sprintf("write an ordinary number such as %v, or leave the key out to keep the default", to),
		}
	case to.CanFloat():
		to.SetFloat(number)
	case number != math.Trunc(number):
		return &level.Error{Key: key, Cause: fmt.Sprintf("%s %v is not a whole number", key, number), Hint: fmt.Sprintf("use %.0f", number)}
	default:
		// Validation refuses a huge value by its range, so long as it stays huge.
		to.SetInt(int64(min(max(number, math.MinInt32), math.MaxInt32)))
	}
	return nil
}

func wrongType(key string, value any, want, hint string) *level.Error {
	got := fmt.Sprint(value)
	switch v := value.(type) {
	case string:
		got = fmt.Sprintf("the text %q", v)
	case []any:
		got = "a list"
	case map[string]any:
		got = "a table"
	}
	return &level.Error{Key: key, Cause: fmt.Sprintf("%s must be %s, not %s", key, want, got), Hint: hint}
}
