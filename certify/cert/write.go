package cert

import (
	"bytes"
	"io"

	"github.com/go-json-experiment/json"
)

// Write writes the file as JSON, with a line for each shape and segment so that
// it can be read and compared. The same file always gives the same bytes.
func (f *File) Write(w io.Writer) error {
	compact, err := json.Marshal(f)
	if err != nil {
		return err
	}
	_, err = w.Write(layOut(compact))
	return err
}

// layOut breaks compact JSON into lines: the file's and its parts' members, and the objects in their lists.
func layOut(compact []byte) []byte {
	out := make([]byte, 0, len(compact)*9/8)
	// broken says, for each bracket that is open, whether its members have lines of their own.
	var broken []bool
	newLine := func() {
		out = append(out, '\n')
		for range broken {
			out = append(out, ' ', ' ')
		}
	}
	// A pack's chunks come last, and each is laid out as a file is.
	chunks := bytes.Index(compact, []byte(`,"chunks":[`))
	inText := false
	for i := 0; i < len(compact); i++ {
		c := compact[i]
		switch {
		case inText && c == '\\':
			out, i = append(out, c, compact[i+1]), i+1
		case inText || c == '"':
			out, inText = append(out, c), inText != (c == '"')
		case c == '{' || c == '[':
			depth := len(broken)
			if chunks >= 0 && i > chunks {
				depth -= 2
			}
			breaks := depth < 2 || depth == 2 && c == '[' && compact[i+1] == '{'
			if out, broken = append(out, c), append(broken, breaks); breaks {
				newLine()
			}
		case c == '}' || c == ']':
			breaks := broken[len(broken)-1]
			if broken = broken[:len(broken)-1]; breaks {
				newLine()
			}
			out = append(out, c)
		case c == ',' && broken[len(broken)-1]:
			out = append(out, c)
			newLine()
		case c == ':' && broken[len(broken)-1]:
			out = append(out, c, ' ')
		default:
			out = append(out, c)
		}
	}
	return append(out, '\n')
}
