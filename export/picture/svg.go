package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
)

func writeSVG(w io.Writer, s *scene) error {
	var out bytes.Buffer
	// Text is measured in the Go font, whose widths are close to Helvetica's.
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img"`+
		` font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n<title>%[3]s</title>\n",
		s.width, s.height, escaped(s.title))
	for i := range s.figures {
		f := &s.figures[i]
		switch {
		case f.text != "":
			writeSVGText(&out, f, s.fonts.width(f.text, f.font))
		case len(f.paths) > 0:
			writeSVGPaths(&out, f)
		}
	}
	out.WriteString("</svg>\n")
	_, err := out.WriteTo(w)
	return err
}

// writeSVGText gives the text's width, so that it fits its place in whichever font the viewer has.
func writeSVGText(out *bytes.Buffer, f *figure, width float64) {
	fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%g"%s`, decimal(f.at.X), decimal(f.at.Y), f.font.size, paint("fill", f.colour))
	fmt.Fprintf(out, ` textLength="%s" lengthAdjust="spacingAndGlyphs"`, decimal(width))
	if f.font.bold {
		out.WriteString(` font-weight="bold"`)
	}
	switch f.anchor {
	case centred:
		out.WriteString(` text-anchor="middle"`)
	case flushRight:
		out.WriteString(` text-anchor="end"`)
	case flushLeft:
	}
	fmt.Fprintf(out, ">%s</text>\n", escaped(f.text))
}

func writeSVGPaths(out *bytes.Buffer, f *figure) {
	switch {
	case f.stroke > 0:
		fmt.Fprintf(out, `<path fill="none"%s stroke-width="%s"`, paint("stroke", f.colour), decimal(f.stroke))
		if f.dashes != nil {
			fmt.Fprintf(out, ` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(f.dashes), "[]"))
		}
	case f.fades():
		// The id holds the colours and the place, so that pictures can share a page.
		id := fmt.Sprintf("fade-%s-%s-%d", hex(f.colour), hex(f.fade), out.Len())
		fmt.Fprintf(out, `<linearGradient id="%[1]s" x2="0" y2="1"><stop stop-color="#%[2]s"/><stop offset="1" stop-color="#%[3]s"/></linearGradient>`+
			`<path fill="url(#%[1]s)"`, id, hex(f.colour), hex(f.fade))
	default:
		out.WriteString("<path" + paint("fill", f.colour))
	}
	out.WriteString(` d="`)
	for _, points := range f.paths {
		command := "M"
		for _, p := range points {
			out.WriteString(command + decimal(p.X) + " " + decimal(p.Y))
			command = " "
		}
	}
	out.WriteString("\"/>\n")
}

func paint(property string, c color.NRGBA) string {
	attributes := fmt.Sprintf(` %s="#%s"`, property, hex(c))
	if c.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%.2f"`, property, float64(c.A)/255)
	}
	return attributes
}

func hex(c color.NRGBA) string { return fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B) }

// decimal rounds to a tenth.
func decimal(v float64) string { return strconv.FormatFloat(math.Round(v*10)/10, 'f', -1, 64) }

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder never fails
	return out.String()
}
