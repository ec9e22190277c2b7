package picture

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// mostChunks is more than a picture has room for.
const mostChunks = 32

// composePack gives each chunk a row, all at one scale. If they do not all fit, it shows some from across the pack.
func composePack(f *cert.File, o *Options) (*scene, error) {
	widest := 0.0
	for i := range f.Chunks {
		widest = max(widest, f.Chunks[i].Level.Width)
	}
	scale := min(fullWidth/widest, fullHeight/2/f.Level.Height)
	// Each try that is too tall leaves out a quarter of the chunks.
	for shown := min(len(f.Chunks), mostChunks); ; shown -= (shown + 3) / 4 {
		sheet, err := newChart(f, &Options{HideProof: true})
		if err != nil {
			return nil, err
		}
		sheet.width = maxWidth
		sheet.bottom = titleHeight + headingHeight
		for row := range shown {
			index := row * (len(f.Chunks) - 1) / max(shown-1, 1)
			if err := sheet.addChunk(index, o.HideProof, scale); err != nil {
				return nil, err
			}
		}
		if sheet.bottom > titleHeight+fullHeight && shown > 1 {
			continue
		}
		sheet.drawPackFacts(shown)
		return sheet.finish(), nil
	}
}

const headingHeight = 22

// addChunk draws a chunk under what is on the pack's sheet already.
func (c *chart) addChunk(index int, hideProof bool, scale float64) error {
	f := c.file.Chunk(index)
	row, err := newChart(f, &Options{HideProof: hideProof})
	if err != nil {
		return err
	}
	whole := box(0, 0, f.Level.Width, f.Level.Height)
	row.layout = inRows(&subject{extent: whole, sights: row.sights()}, 1, scale)
	row.crowded = row.isCrowded()
	row.world.dot = 1 / scale
	row.grain = min(row.grain, 1/scale)
	v := &row.panels[0]
	down := c.bottom + headingHeight - titleHeight
	v.frame.Y0, v.frame.Y1 = v.frame.Y0+down, v.frame.Y1+down

	// In endless play a chunk's goal does nothing.
	f.Level.Goals = nil
	row.drawDecor()
	row.drawProofBehind()
	for _, x := range [...]float64{0, whole.X1 - c.file.Level.Width} {
		row.draw(apronEntry, box(x, 0, x+c.file.Level.Width, max(whole.Y1, v.view.Y1)).Points())
	}
	row.drawLevel()
	row.drawProofInFront()
	row.drawPanel(v)
	row.drawLabels()
	heading := fmt.Sprintf("chunk %d · difficulty %s", index, number(c.file.Chunks[index].Difficulty))
	row.page.write(heading, strongFont, ink, pt(leftMargin, v.frame.Y0-8), flushLeft)

	c.page.figures = append(c.page.figures, row.page.figures...)
	c.bottom = row.bottom + down
	c.theme = row.theme
	for _, t := range row.legend {
		c.list(t)
	}
	return nil
}

var apronEntry = thing{"apron", func(p *pen, _ *theme, outline path) { p.fill(faint(blue, 0.16), outline) }, pt(24, 16)}

func (c *chart) drawPackFacts(shown int) {
	d := &c.file.Certificate.Endless.Director
	camera := c.file.Certificate.Camera
	chunks := count(float64(len(c.file.Chunks)), "chunk")
	if shown < len(c.file.Chunks) {
		chunks = fmt.Sprintf("%d of %s", shown, chunks)
	}
	facts := fmt.Sprintf("%s, in any order · difficulty within %s of the ideal at a rate of %s · in view of %s × %s px at %s px/s",
		chunks, number(d.Bound), number(d.Rate), number(camera.ViewWidth), number(camera.ViewHeight), number(camera.TopSpeed))
	c.page.write(facts, bodyFont, slate, pt(leftMargin, titleHeight+4), flushLeft)
}
