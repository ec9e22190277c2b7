// Package merge carries the changes made in the studio over to a file that another program has saved.
//
// Base is what both began from, ours is the studio's and theirs is the file's. Where both changed
// one thing in different ways, they clash, and theirs stands, since it is the newer.
package merge

import (
	"reflect"
	"strings"
)

// Value gives theirs our change, if we made one, and reports whether the two clash.
func Value[T any](base, ours T, theirs *T) (clash bool) {
	if reflect.DeepEqual(base, ours) || reflect.DeepEqual(ours, *theirs) {
		return false
	}
	if !reflect.DeepEqual(base, *theirs) {
		return true
	}
	*theirs = ours
	return false
}

// Fields is [Value] for each field of a struct. It returns the JSON names of those that clash.
func Fields[T any](base, ours, theirs *T) (clashes []string) {
	for field, value := range reflect.ValueOf(theirs).Elem().Fields() {
		of := func(whole *T) any { return reflect.ValueOf(whole).Elem().FieldByIndex(field.Index).Interface() }
		merged := value.Interface()
		if Value(of(base), of(ours), &merged) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			clashes = append(clashes, name)
		}
		value.Set(reflect.ValueOf(merged))
	}
	return clashes
}
