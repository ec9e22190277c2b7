package tomlfile

import (
	"reflect"
	"strings"
)

// Keys lists the dotted keys of a struct type, tables included. Each begins with the table, if one is given.
func Keys(t reflect.Type, table string) []string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var keys []string
	for _, field := range reflect.VisibleFields(t) {
		name := keyOf(field)
		if name == "" {
			continue
		}
		key := join(table, name)
		keys = append(keys, key)
		keys = append(keys, Keys(field.Type, key)...)
	}
	return keys
}

// fieldsByKey returns the fields of a struct type that a file may set.
func fieldsByKey(t reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		if name := keyOf(field); name != "" {
			fields[name] = field
		}
	}
	return fields
}

// keyOf returns a field's key, or nothing. The json tag gives it, so that a key has one name in every kind of file.
func keyOf(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return strings.TrimPrefix(name, "-")
}

func join(table, key string) string {
	if table == "" {
		return key
	}
	return table + "." + key
}
