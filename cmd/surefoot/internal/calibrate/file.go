package calibrate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
)

// A file is a TOML file that is to take a profile, with an earlier measurement's notes lifted out.
type file struct {
	name string
	// text has no notes, and document is the file as it was.
	text     string
	document *tomlfile.Document
	stamp    stamp
	notes    []string
	// unstamped is set for a profile from before there were stamps, which cannot show that nobody has tuned it.
	unstamped bool
}

// unstampedNotes begin the comments at the top of such a profile.
var unstampedNotes = []string{"# Measured in Godot by surefoot calibrate.", "# The remaining error is ", "# Not modelled: ", "# Not measured: "}

func newFile() *file {
	f, _ := readFile(nil, "") // no text is valid TOML
	return f
}

func readFile(content []byte, name string) (*file, error) {
	document, err := tomlfile.Read(bytes.NewReader(content), name)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Read(bytes.NewReader(content), name)
	if err != nil {
		return nil, err
	}
	f := &file{name: name, document: document}
	var rest strings.Builder
	inOldNotes := false
	for line := range strings.Lines(string(text)) {
		isOldNote := slices.ContainsFunc(unstampedNotes, func(start string) bool { return strings.HasPrefix(line, start) })
		inOldNotes = strings.HasPrefix(line, unstampedNotes[0]) || inOldNotes && isOldNote
		note, isNote := strings.CutPrefix(strings.TrimSpace(line), notePrefix)
		parts := stampPattern.FindStringSubmatch(note)
		switch {
		case inOldNotes:
			f.unstamped = true
		case isNote && parts != nil:
			f.stamp = stamp{scene: parts[1], margin: parts[2], checksum: parts[3]}
		case isNote:
			f.notes = append(f.notes, note)
		default:
			rest.WriteString(line)
		}
	}
	f.text = rest.String()
	return f, nil
}

// with returns the file's text with a profile in it, and all else as it was.
func (f *file) with(p *Profile) (text string, err error) {
	text = f.text
	settings := measured(&p.Player)
	made := stamp{scene: p.Scene}
	if !f.document.Sets("player") {
		settings = append(settings, setting{"player.bounce_speed", 0}, setting{"player.climb_speed", 0})
	}
	old, hasMargin := f.document.Number("proof.margin")
	usersMargin := hasMargin && fmt.Sprint(old) != f.stamp.margin
	if !usersMargin || old < p.Margin {
		settings = append(settings, setting{"proof.margin", p.Margin})
		made.margin = fmt.Sprint(p.Margin)
	}
	for _, s := range settings {
		if text, err = tomlfile.Set(text, f.name, s.key, s.value); err != nil {
			return "", err
		}
	}
	written, err := tomlfile.Read(strings.NewReader(text), f.name)
	if err != nil {
		return "", err
	}
	// comments holds what goes above each line.
	comments := map[int][]string{}
	// A value that may have been typed stays, as a comment.
	keep := func(key string, value any) {
		at := written.LineOf(key)
		_, name, _ := strings.Cut(key, ".")
		comments[at] = append(comments[at], "# Before calibration: "+oneLine(tomlfile.Line(name, value)))
	}
	made.checksum = checksum(written, p.notes())
	at := written.LineOf("player")
	lines := strings.Split(text, "\n")
	if strings.HasPrefix(strings.TrimSpace(lines[at-1]), "[") {
		at++
	}
	for _, note := range append([]string{made.String()}, p.notes()...) {
		comments[at] = append(comments[at], notePrefix+note)
	}
	if usersMargin && made.margin != "" {
		keep("proof.margin", old)
	}
	if f.unstamped {
		now := measuredIn(written)
		before := measuredIn(f.document)
		for _, s := range measured(&p.Player) {
			if value, was := before[s.key]; was && value != now[s.key] {
				keep(s.key, f.document.Value(s.key))
			}
		}
	}
	return withComments(text, comments), nil
}

// withComments puts comments above some lines, which count from 1.
func withComments(text string, comments map[int][]string) string {
	ending := "\n"
	if strings.Contains(text, "\r\n") {
		ending = "\r\n"
	}
	var whole strings.Builder
	for i, line := range slices.Collect(strings.Lines(text)) {
		for _, comment := range comments[i+1] {
			whole.WriteString(comment + ending)
		}
		whole.WriteString(line)
	}
	return whole.String()
}
