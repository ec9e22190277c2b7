// Package manual reads the tables of the pages in docs, for the tests that keep them in step with the code.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

// A Row holds its cells by the headings of their columns.
type Row map[string]string

// Page returns the text of a page.
func Page(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(tb), "docs", name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Tables reads the tables whose first column has this heading. It returns their rows by
// the heading of the section, and then by each word that is quoted in the first cell.
func Tables(tb testing.TB, page, firstColumn string) map[string]map[string]Row {
	tb.Helper()
	tables := map[string]map[string]Row{}
	var section string
	var columns []string
	for line := range strings.SplitSeq(Page(tb, page), "\n") {
		cells := strings.Split(strings.Trim(line, "| "), " | ")
		switch {
		case strings.HasPrefix(line, "#"):
			section = strings.TrimLeft(line, "# ")
		case !strings.HasPrefix(line, "|"):
			columns = nil
		case columns == nil:
			columns = cells
		case columns[0] == firstColumn && len(cells) == len(columns):
			row := Row{}
			for i, column := range columns {
				row[column] = cells[i]
			}
			if tables[section] == nil {
				tables[section] = map[string]Row{}
			}
			for _, word := range Quoted(cells[0]) {
				tables[section][word] = row
			}
		}
	}
	return tables
}

var quoted = regexp.MustCompile("`([^` ]+)[^`]*`")

// Quoted returns the first word of each stretch of code in the text.
func Quoted(text string) []string {
	var words []string
	for _, match := range quoted.FindAllStringSubmatch(text, -1) {
		words = append(words, match[1])
	}
	return words
}

var numbers = regexp.MustCompile(`^(0, or )?([\d.]+) to ([\d.]+)$`)

// A Range is the numbers that a key accepts.
type Range struct {
	Low, High float64
	OrZero    bool
}

// Range reads a cell such as "0, or 20 to 100". It returns false if the row's range is not one of numbers.
func (r Row) Range() (Range, bool) {
	match := numbers.FindStringSubmatch(r["Range"])
	if match == nil {
		return Range{}, false
	}
	low, lowErr := strconv.ParseFloat(match[2], 64)
	high, highErr := strconv.ParseFloat(match[3], 64)
	return Range{low, high, match[1] != ""}, lowErr == nil && highErr == nil
}
