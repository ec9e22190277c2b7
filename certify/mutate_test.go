package certify_test

import (
	"encoding/binary"
	"reflect"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// A part is a value in a file that can be changed, under the name of its field.
type part struct {
	name string
	reflect.Value
}

func partsOf(parts []part, name string, v reflect.Value) []part {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				parts = partsOf(parts, field.Name, v.Field(i))
			}
		}
		return parts
	case reflect.Pointer:
		if !v.IsNil() {
			parts = partsOf(parts, name, v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			parts = partsOf(parts, name, v.Index(i))
		}
	default:
	}
	return append(parts, part{name, v})
}

// mutate makes an edit for each four bytes: two choose the part, one the kind of change and one its size.
// Unlike an edit to the JSON's text, nearly every one gets as far as the checker.
func mutate(f *cert.File, edits []byte) {
	for ; len(edits) >= 4; edits = edits[4:] {
		parts := partsOf(nil, "", reflect.ValueOf(f).Elem())
		p, how, size := parts[int(binary.LittleEndian.Uint16(edits))%len(parts)], int(edits[2]), int(edits[3])
		var twins []reflect.Value
		for _, other := range parts {
			if other.name == p.name && other.Type() == p.Type() {
				twins = append(twins, other.Value)
			}
		}
		switch by := float64(size - 128); {
		case how%8 == 7:
			p.SetZero()
		case p.Kind() == reflect.Bool:
			p.SetBool(!p.Bool())
		case p.CanFloat() && how%8 < 6:
			p.SetFloat([]float64{p.Float() + by/64, p.Float() + by/8, p.Float() + by, p.Float() + 8*by, p.Float() * float64(size) / 128, p.Float() * by * by * by}[how%8])
		case p.CanInt() && how%8 < 6:
			p.SetInt(p.Int() + []int64{1, -1, int64(by) / 16, int64(by), int64(by) << 12, int64(by) << 56}[how%8])
		case p.Kind() == reflect.Slice && p.Len() > 0:
			at := size % p.Len()
			// The element at that place is dropped or doubled.
			head := reflect.AppendSlice(reflect.Zero(p.Type()), p.Slice(0, at+how%2))
			p.Set(reflect.AppendSlice(head, p.Slice(at+1-how%2, p.Len())))
		default:
			p.Set(twins[size%len(twins)])
		}
	}
}
