package tomlfile

import (
	"strings"

	"github.com/BurntSushi/toml"
)

// A scanner cuts a text into quoted texts, bare words and single characters. It passes over spaces and comments.
type scanner struct {
	text string
	// token is empty at the end, and once the scanner has stopped.
	token string
	// start and end are the token's offsets.
	start, end int
	line       int
}

func (s *scanner) advance() {
	s.line += strings.Count(s.token, "\n")
	rest := strings.TrimLeft(s.text[s.end:], " \t\r")
	if strings.HasPrefix(rest, "#") {
		comment, _, _ := strings.Cut(rest, "\n")
		rest = strings.TrimPrefix(rest, comment)
	}
	s.start = len(s.text) - len(rest)
	s.token = firstToken(rest)
	s.end = s.start + len(s.token)
}

// accept passes over a token, if it is the next one.
func (s *scanner) accept(token string) bool {
	if s.token != token {
		return false
	}
	s.advance()
	return true
}

func (s *scanner) stop() {
	s.token = ""
	s.end = len(s.text)
}

func firstToken(text string) string {
	for _, quotes := range []string{`"""`, `'''`, `"`, `'`} {
		if strings.HasPrefix(text, quotes) {
			return quotedToken(text, quotes)
		}
	}
	end := strings.IndexAny(text, " \t\r\n#\"'.=,[]{}")
	switch end {
	case -1:
		return text
	case 0:
		return text[:1]
	default:
		return text[:end]
	}
}

// quotedToken returns a text up to the end of the quotes that it begins with, or all of it if they are left open.
func quotedToken(text, quotes string) string {
	mark := quotes[0]
	for end := len(quotes); end < len(text); end++ {
		if mark == '"' && text[end] == '\\' {
			end++
			continue
		}
		if !strings.HasPrefix(text[end:], quotes) {
			continue
		}
		end += len(quotes)
		// Between triple quotes, the text itself may end with quotes.
		for len(quotes) > 1 && end < len(text) && text[end] == mark {
			end++
		}
		return text[:end]
	}
	return text
}

// nameIn returns the name that a part of a key stands for.
func nameIn(token string) string {
	if !strings.ContainsAny(token, `"'`) {
		return token
	}
	var quoted struct{ Name string }
	_, _ = toml.Decode("name = "+token, &quoted) // a fault is reported when the whole text is parsed
	return quoted.Name
}
