package tomlfile

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"
)

// Line returns a line of TOML that sets a key to a value, as a person would write it:
// a number with no exponent, and text with no escapes if it can do without.
func Line(key string, value any) string {
	if number, ok := value.(float64); ok {
		return key + " = " + strconv.FormatFloat(number, 'f', -1, 64) + "\n"
	}
	text := reflect.ValueOf(value)
	if text.Kind() == reflect.String {
		return key + " = " + quote(text.String()) + "\n"
	}
	if list, ok := value.([]string); ok {
		var entries []string
		for _, entry := range list {
			entries = append(entries, quote(entry))
		}
		return key + " = [" + strings.Join(entries, ", ") + "]\n"
	}
	line, _ := encode(map[string]any{key: value}) // what TOML cannot hold gives no line
	return line
}

func quote(text string) string {
	needsEscapes := strconv.Quote(text) != `"`+text+`"`
	fitsSingleQuotes := !strings.Contains(text, "'") && !strings.ContainsFunc(text, unicode.IsControl)
	if needsEscapes && fitsSingleQuotes {
		return "'" + text + "'"
	}
	quoted, _ := toml.Marshal(text) // any text can be written
	return string(quoted)
}

func encode(tree map[string]any) (string, error) {
	var text strings.Builder
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	err := encoder.Encode(tree)
	return text.String(), err
}
