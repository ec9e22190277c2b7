package cert

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// Read reads and validates a file. The name is for errors, which are [*level.Error].
//
// It refuses unknown, repeated and miscased fields: a field that it skipped, or
// that an engine's parser read differently, could make a verdict false.
func Read(r io.Reader, name string) (*File, error) {
	text, err := textfile.Read(r, name)
	if err != nil {
		return nil, err
	}
	if err := textfile.BoundJSON(text, name); err != nil {
		return nil, err
	}
	f := &File{Player: level.DefaultPlayer(), Level: level.Level{Edges: level.DefaultEdges()}}
	err = json.Unmarshal(text, f, json.RejectUnknownMembers(true), json.WithUnmarshalers(json.JoinUnmarshalers(wholeNumbers, noNull)))
	var fault *level.Error
	var offset int64
	switch {
	case f.Format != Format && (err == nil || f.Format != "" || errors.Is(err, json.ErrUnknownName) && !bytes.Contains(text, []byte(Format))):
		fault = &level.Error{Cause: fmt.Sprintf("its format is %q, not %q", f.Format, Format), Hint: "give a file that Surefoot wrote, or upgrade Surefoot"}
		offset = offsetOf(text, "format")
	case err != nil:
		fault, offset = explain(err, text)
	case errors.As(cmp.Or(missingField(text, f), f.Validate()), &fault):
		offset = offsetOf(text, fault.Key)
	default:
		return f, nil
	}
	before := text[:min(offset, int64(len(text)))]
	fault.File, fault.Line, fault.Column = name, 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
	return nil, fault
}

// missingField refuses a file in which a default would be a guess: a level with
// no start, or another player's name over the default player's numbers.
func missingField(text []byte, f *File) error {
	if f.Level.Start == (level.Point{}) && offsetOf(text, "level.start") == 0 {
		return &level.Error{Key: "level", Cause: "level.start is missing", Hint: `give the middle of the player's feet, such as "start": {"x": 48, "y": 96}`}
	}
	if f.Player.Preset == level.DefaultPlayer().Preset || f.Player.Preset == "" {
		return nil
	}
	for field := range reflect.TypeFor[level.Player]().Fields() {
		name, _, optional := strings.Cut(field.Tag.Get("json"), ",omit")
		if key := "player." + name; !optional && offsetOf(text, key) == 0 {
			return &level.Error{
				Key: "player.preset", Cause: fmt.Sprintf("%s is missing, and in JSON the preset %q is only a label", key, f.Player.Preset),
				Hint: `give every key of the player, or remove "preset" to take the rest from the godot player`,
			}
		}
	}
	return nil
}

// wholeNumbers reads 60.0 as 60, because Godot writes every number with a point.
var wholeNumbers = json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, whole *int) error {
	value, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	number, err := strconv.ParseFloat(string(value), 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return strconv.ErrSyntax
	}
	*whole = int(number)
	return nil
})

// noNull refuses null for a number, which would read as 0. JavaScript and Godot write NaN that way.
var noNull = json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, _ *float64) error {
	if decoder.PeekKind() == 'n' {
		return strconv.ErrSyntax
	}
	return errors.ErrUnsupported // which leaves it to the library
})

func explain(err error, text []byte) (fault *level.Error, offset int64) {
	const schema = "see docs/format.md for the fields"
	keyOf := func(p jsontext.Pointer) string {
		return strings.ReplaceAll(strings.TrimPrefix(string(p), "/"), "/", ".")
	}
	var syntax *jsontext.SyntacticError
	var meaning *json.SemanticError
	switch {
	case errors.As(err, &syntax) && errors.Is(err, jsontext.ErrDuplicateName):
		return &level.Error{Cause: keyOf(syntax.JSONPointer) + " is given twice", Hint: "remove one of them"}, syntax.ByteOffset
	case !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")):
		return &level.Error{Cause: "is not a Surefoot level, which is JSON and begins with {", Hint: "give a file that surefoot generate or surefoot certify -o wrote"}, 0
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &level.Error{Cause: "is cut short", Hint: "copy or write the file again"}, int64(len(text))
	case errors.As(err, &syntax):
		return &level.Error{Cause: "is not valid JSON: " + syntax.Err.Error(), Hint: "mend the text there, or write the file again"}, syntax.ByteOffset
	case errors.As(err, &meaning) && errors.Is(err, json.ErrUnknownName):
		return &level.Error{Cause: fmt.Sprintf("unknown field %q", keyOf(meaning.JSONPointer)), Hint: "fields are in lower case; " + schema}, meaning.ByteOffset
	case errors.As(err, &meaning) && meaning.GoType != nil:
		kind := meaning.GoType
		for kind.Kind() == reflect.Pointer {
			kind = kind.Elem()
		}
		want := map[reflect.Kind]string{
			reflect.Int: "a whole number", reflect.Float64: "a number", reflect.String: "text", reflect.Bool: "true or false", reflect.Slice: "a list",
		}[kind.Kind()]
		if want == "" {
			want = "an object"
		}
		return &level.Error{Cause: strings.TrimSpace(keyOf(meaning.JSONPointer) + " must be " + want), Hint: schema}, meaning.ByteOffset
	}
	return &level.Error{Cause: err.Error(), Hint: schema}, 0
}

// offsetOf finds a key such as "level.shapes[3]" in valid JSON, or returns 0.
func offsetOf(text []byte, key string) int64 {
	want := jsontext.Pointer("/" + strings.NewReplacer(".", "/", "[", "/", "]", "").Replace(key))
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	for {
		if _, err := decoder.ReadToken(); err != nil {
			return 0
		}
		if decoder.StackDepth() <= 4 && decoder.StackPointer() == want {
			return decoder.InputOffset() - 1
		}
	}
}
