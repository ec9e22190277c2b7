package tomlfile

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/surefoot-pcg/surefoot/level"
)

const (
	wrongFileHint = "check that this is the file you meant"
	syntaxHint    = "write each key once, as key = value, with text in straight quotes and decimals like 0.5"
)

// parse returns a document with no name, or the first fault in the text.
func parse(text string) (*Document, *level.Error) {
	d := &Document{text: text, outline: outlineOf(text)}
	if d.tooBig != nil {
		return nil, d.tooBig
	}
	// At the very start, the library would pass over a second byte-order mark, and count its offsets from there.
	_, err := toml.Decode("\n"+text, &d.tree)
	var fault *level.Error
	if err != nil {
		fault = placeSyntaxError(text, err)
	}
	if d.repeated != nil && (fault == nil || d.repeated.Line <= fault.Line) {
		fault = d.repeated
	}
	if fault != nil {
		return nil, fault
	}
	return d, nil
}

func parses(lines ...string) bool {
	_, fault := parse(strings.Join(lines, "\n"))
	return fault == nil
}

// placeSyntaxError goes by the library's offsets, since its line is one off for a fault at the end of a line.
func placeSyntaxError(text string, err error) *level.Error {
	syntax, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return &level.Error{Cause: err.Error(), Hint: syntaxHint}
	}
	start := syntax.Position.Start - len("\n")
	if strings.Contains(syntax.Message, "control characters") {
		start++ // it points at the byte before
	}
	start = min(max(start, 0), len(text))
	end := min(start+syntax.Position.Len, len(text))

	// The span is what had been read of a token, so the fault is on its last line.
	span := strings.TrimSuffix(text[start:end], "\n")
	lastLine := span[strings.LastIndexByte(span, '\n')+1:]
	culprit := strings.TrimLeft(lastLine, " \t")
	offset := start + len(span) - len(culprit)

	if strings.HasPrefix(syntax.Message, "invalid UTF-8") {
		return syntaxFault(text, firstInvalidByte(text), syntax.Message)
	}
	// A pasted quote, dash or space looks like a plain one, so it is named.
	last, size := utf8.DecodeLastRuneInString(culprit)
	isInNumber := strings.HasPrefix(syntax.Message, "expected a digit")
	if last > unicode.MaxASCII && last != utf8.RuneError && (size == len(culprit) || isInNumber) {
		cause := fmt.Sprintf("the character %#U is not plain ASCII, so it may stand only in quotes or a comment", last)
		return syntaxFault(text, offset+len(culprit)-size, cause)
	}
	return syntaxFault(text, offset, syntax.Message)
}

func firstInvalidByte(text string) int {
	for offset, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[offset:], string(utf8.RuneError)) {
			return offset
		}
	}
	return len(text)
}

// syntaxFault returns a fault at an offset in the text.
func syntaxFault(text string, offset int, cause string) *level.Error {
	before := text[:offset]
	return &level.Error{
		Line:   strings.Count(before, "\n") + 1,
		Column: offset - strings.LastIndexByte(before, '\n'),
		Cause:  cause,
		Hint:   syntaxHint,
	}
}
