package studio

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/surefoot-pcg/surefoot/internal/output"
)

// A home is the file of one level or one config, which all its versions in the history share.
// One that has never been in a file has no path. The studio's lock guards it.
type home struct {
	path string
	// content is what the studio last read or wrote there, and digest stands for it in the page.
	content []byte
	digest  string
}

// A levelHome also knows which version is in the file.
type levelHome struct {
	home
	saved *draft
	// request numbers the save that put it there. Saves wait for proofs, so they may end out of order.
	request int
}

// A configHome also knows the text that needs no saving.
type configHome struct {
	home
	text string
}

func homeAt(path string, content []byte) home {
	return home{path, content, fmt.Sprintf("%x", sha256.Sum256(content))}
}

// isAt reports whether this is the home of a file that was opened.
func (h *home) isAt(path string) bool { return path != "" && path == h.path }

// untouched reports whether the file is as the studio last saw it.
func (h *home) untouched() bool {
	now, err := readBytes(h.path)
	return err == nil && bytes.Equal(now, h.content)
}

// write replaces the home's file, or else moves to the first name that is free. Source says what
// the file at a path is made from. The remark says why a file was kept, if one was.
func (h *home) write(stem, extension string, content []byte, source func(path string) []output.Source) (remark string, err error) {
	path, basis := h.path, h.content
	for number := 1; ; number++ {
		if path != "" {
			file := output.File{Path: path, Content: content, Basis: basis}
			if there, _ := readBytes(path); !output.Same(there, content) {
				file.Sources = source(path)
			}
			err = output.Save(false, file)
			if _, refused := errors.AsType[*output.Refusal](err); !refused {
				break
			}
			if path == h.path {
				remark = "Another program has changed " + path + ", so that is kept."
			} else if remark == "" {
				remark = "Something else is in " + path + ", so that is kept."
			}
		}
		// With an empty basis, only a missing or an empty file gives way.
		path = stem + extension
		basis = []byte{}
		if number > 1 {
			path = fmt.Sprintf("%s-%d%s", stem, number, extension)
		}
	}
	if err == nil {
		*h = homeAt(path, content)
	}
	return remark, err
}
