package check_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the sizes of the trusted code into docs/proofs.md")

var (
	// sizeRow matches a row of the manual's table: what is trusted, the folders to read, their lines, and those with what they import.
	sizeRow = regexp.MustCompile(`(?m)^\| ([^|]+) \| ([^|]+) \| (\d+) \| (\d+) \|$`)
	quoted  = regexp.MustCompile("`([^`]+)`")
)

func (c *trustedCode) linesIn(t *testing.T, dirs []string) (lines int) {
	t.Helper()
	for _, dir := range dirs {
		p := c.packages[module+dir]
		for _, name := range p.GoFiles {
			text, err := os.ReadFile(filepath.Join(p.Dir, name))
			if err != nil {
				t.Fatal(err)
			}
			lines += bytes.Count(text, []byte("\n"))
		}
	}
	return lines
}

// withImports adds all the trusted code that some folders import, and the top of the tree, which calls them.
func (c *trustedCode) withImports(dirs []string) []string {
	all := []string{tree}
	var visit func(dir string)
	visit = func(dir string) {
		if !isTrusted(dir) || slices.Contains(all, dir) {
			return
		}
		all = append(all, dir)
		for _, imported := range c.importsOf(dir) {
			visit(imported)
		}
	}
	for _, dir := range dirs {
		visit(dir)
	}
	return all
}

// foldersIn returns those that a cell of the table names. It writes the tree as "check".
func foldersIn(cell string) (dirs []string) {
	for _, match := range quoted.FindAllStringSubmatch(cell, -1) {
		dir := match[1]
		if strings.HasPrefix(dir, "check") {
			dir = "certify/internal/" + dir
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

func TestTheManualListsTheTrustedCodeWithItsSize(t *testing.T) {
	t.Parallel()
	trusted := loadTrusted(t)
	path := filepath.Join(trusted.root, "docs", "proofs.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	updated := sizeRow.ReplaceAllStringFunc(string(page), func(row string) string {
		cells := sizeRow.FindStringSubmatch(row)
		dirs := foldersIn(cells[2])
		listed = append(listed, dirs...)
		own := trusted.linesIn(t, dirs)
		all := trusted.linesIn(t, trusted.withImports(dirs))
		if !*update && (!isNear(cells[3], own) || !isNear(cells[4], all)) {
			t.Errorf("%s has %d lines, and %d in all, not %s and %s: run go test ./%s -run Manual -update", cells[1], own, all, cells[3], cells[4], tree)
		}
		return fmt.Sprintf("| %s | %s | %d | %d |", cells[1], cells[2], own, all)
	})
	slices.Sort(listed)
	if want := slices.Sorted(slices.Values(trusted.dirs)); !slices.Equal(listed, want) {
		t.Errorf("docs/proofs.md lists\n%v\nand the trusted code is\n%v", listed, want)
	}
	if *update {
		if err := os.WriteFile(path, []byte(updated), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// isNear reports whether a stated size is within 3% of the true one.
func isNear(stated string, lines int) bool {
	n, err := strconv.Atoi(stated)
	return err == nil && 100*max(n-lines, lines-n) <= 3*lines
}
