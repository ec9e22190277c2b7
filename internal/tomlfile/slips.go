package tomlfile

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/surefoot-pcg/surefoot/level"
)

var (
	commaNumber = regexp.MustCompile(`^\s*[-+]?\d+(,\d+)+(\.\d+)?\s*$`)
	thousands   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	// assignment matches a line's key and its value, without a comment or a statement's semicolon.
	assignment = regexp.MustCompile(`^\s*([\w.-]+)\s*=\s*([^#]*?)\s*;?\s*(#.*)?$`)
	// declaration matches a variable of GDScript or C#, with its name and its number.
	declaration = regexp.MustCompile(`^\s*(?:\S+\s+)*?(?:const|var|float|int)\s+(?:(?:float|int)\s+)?(\w+)\s*(?::\s*\w*\s*)?=\s*(-?[\d.]+)`)
	// codeNumber matches the numbers that those languages have and TOML does not.
	codeNumber = regexp.MustCompile(`^(-?)(\d*)(?:\.(\d*))?[fF]?$`)
	// commaPair matches an entry of a list that may be one number with a decimal comma.
	commaPair = regexp.MustCompile(`\b(\d+),(\d+)\b`)
)

// lineAt returns a line of the text, counting from 1, or nothing.
func lineAt(text string, number int) string {
	lines := strings.Split(text, "\n")
	if number < 1 || number > len(lines) {
		return ""
	}
	return strings.TrimRight(lines[number-1], "\r")
}

// explainSyntax replaces the parser's words for a text that has one of the usual slips.
func explainSyntax(fault *level.Error, text string) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		fault.Cause = "is JSON, not TOML"
		fault.Hint = "give a settings file here; surefoot init writes one"
	}
	line := lineAt(text, fault.Line)
	switch {
	case !utf8.ValidString(line):
		fault.Cause = "this line is not UTF-8"
		fault.Hint = "save the file as UTF-8"
		return
	case strings.Contains(line, "\r"):
		fault.Cause = "the lines end with a carriage return alone"
		fault.Hint = "save the file with LF or CRLF line endings"
		return
	case strings.HasPrefix(strings.TrimSpace(line), "```"):
		fault.Cause = "this is the fence of a Markdown code block"
		fault.Hint = "remove the lines that begin with ```"
		return
	}
	// No line that is typed by hand is longer, and the message quotes it.
	if len(line) > MaxKey {
		return
	}
	if parts := declaration.FindStringSubmatch(line); parts != nil {
		fault.Cause = "this is a line of a script, not of TOML"
		fault.Hint = fmt.Sprintf("write only the name and the number, as %s = %s", parts[1], plainNumber(parts[2]))
		return
	}
	parts := assignment.FindStringSubmatch(line)
	if parts == nil || parses(line) {
		return
	}
	key, value := parts[1], parts[2]
	switch {
	case commaNumber.MatchString(value):
		explainComma(fault, key, value)
	case codeNumber.MatchString(value) && strings.ContainsAny(value, "0123456789"):
		fault.Cause = key + " has a number as a script writes it, which TOML does not read"
		fault.Hint = fmt.Sprintf("write %s = %s", key, plainNumber(value))
	}
}

// plainNumber spells a script's number, such as .5f, as TOML does.
func plainNumber(text string) string {
	parts := codeNumber.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	whole := strings.TrimLeft(parts[2], "0")
	if whole == "" {
		whole = "0"
	}
	return strings.TrimSuffix(parts[1]+whole+"."+parts[3], ".")
}

// explainComma gives each number that a text with commas may mean.
func explainComma(fault *level.Error, key, text string) {
	fault.Cause = fmt.Sprintf("%s %s has a comma, and a number may have only a decimal point", key, text)
	var meanings []string
	if strings.Count(text, ",") == 1 && !strings.Contains(text, ".") {
		meanings = append(meanings, strings.Replace(text, ",", ".", 1))
	}
	if thousands.MatchString(text) {
		meanings = append(meanings, strings.ReplaceAll(text, ",", ""))
	}
	if meanings == nil {
		meanings = []string{"a list as [" + strings.ReplaceAll(text, ",", ", ") + "]"}
	}
	fault.Hint = "write " + strings.Join(meanings, " or ")
}

// ExplainList adds to a fault in a list's values, if they may have been written with decimal commas.
func (d *Document) ExplainList(fault *level.Error) {
	text := d.typed
	if parts := assignment.FindStringSubmatch(lineAt(d.text, d.LineOf(fault.Key))); parts != nil {
		text = parts[2]
	}
	_, isList := d.Value(fault.Key).([]any)
	if !isList || len(text) > MaxKey || strings.ContainsAny(text, `."'`) || !commaPair.MatchString(text) {
		return
	}
	fault.Hint += "; a comma parts the entries of a list, so for decimals write " + commaPair.ReplaceAllString(text, "$1.$2")
}
