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
	// Bytes are copied in runs, from done on.
	done := 0
	copyTo := func(end int) { out, done = append(out, compact[done:end]...), end }
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			for i++; compact[i] != '"'; i++ {
				if compact[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth := len(broken)
			if chunks >= 0 && i > chunks {
				depth -= 2
			}
			breaks := depth < 2 || depth == 2 && c == '[' && compact[i+1] == '{'
			if broken = append(broken, breaks); breaks {
				copyTo(i + 1)
				newLine()
			}
		case '}', ']':
			breaks := broken[len(broken)-1]
			if broken = broken[:len(broken)-1]; breaks {
				copyTo(i)
				newLine()
			}
		case ',', ':':
			if broken[len(broken)-1] {
				if copyTo(i + 1); c == ',' {
					newLine()
				} else {
					out = append(out, ' ')
				}
			}
		}
	}
	copyTo(len(compact))
	return append(out, '\n')
}
