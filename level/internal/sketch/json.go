package sketch

import "github.com/go-json-experiment/json/jsontext"

// PlainNumbers returns JSON with each number in its shortest form. The editors take 8.0 for 8,
// and scripts that write their files often have no other kind of number.
func PlainNumbers(text []byte) []byte {
	plain, err := jsontext.AppendFormat(nil, text, jsontext.CanonicalizeRawFloats(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return text // the decoder says what is wrong, and on which line
	}
	return plain
}
