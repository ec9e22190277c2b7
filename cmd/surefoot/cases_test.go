package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// certifyAsUser runs certify in a folder, checks that verify accepts all that it wrote, and returns its reports.
func certifyAsUser(t *testing.T, folder string, args ...string) []certified {
	t.Helper()
	written := t.TempDir()
	command := exec.CommandContext(t.Context(), "surefoot", slices.Concat([]string{"certify", "--json", "-o", written}, args)...)
	command.Dir = folder
	out, err := command.Output()
	if codeOf(err) == int(exitError) {
		t.Fatalf("certify failed: %s", out)
	}
	var reports []certified
	for line := range bytes.Lines(out) {
		var report certified
		if err := json.Unmarshal(line, &report); err != nil {
			t.Fatal(err)
		}
		reports = append(reports, report)
	}
	said, err := exec.CommandContext(t.Context(), "surefoot", "verify", written).CombinedOutput()
	if code := codeOf(err); code != int(exitOK) && code != int(exitUndecided) {
		t.Errorf("verify rejects what certify wrote: %s", said)
	}
	return reports
}

func hasFinding(reports []certified, kind string) bool {
	return slices.ContainsFunc(reports, func(r certified) bool {
		return slices.ContainsFunc(r.Findings, func(f certify.Finding) bool { return string(f.Kind) == kind })
	})
}

func hasSkip(r *certified, field string) bool {
	switch field {
	case "needed":
		return len(r.Needed) > 0
	case "bypassed":
		return len(r.Bypassed) > 0
	}
	return field == "forced_damage" && r.ForcedDamage
}

// TestCases holds certify to the model-labelled answers in testdata/cases/expected.tsv. Each level there stands
// for a way in which a verdict could be false or weak. Of several reports for one file, the worst counts.
func TestCases(t *testing.T) {
	table, err := os.ReadFile("testdata/cases/expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	worstFirst := []cert.Verdict{cert.Refuted, cert.Unknown, cert.Tight, cert.Proven}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		file, flags, verdicts, findings, says, why := row[0], row[1], row[2], row[3], row[4], row[5]
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("testdata/cases", file)
			reports := certifyAsUser(t, filepath.Dir(path), append(strings.Fields(flags), filepath.Base(path))...)
			worst := slices.MinFunc(reports, func(a, b certified) int {
				return slices.Index(worstFirst, a.Verdict) - slices.Index(worstFirst, b.Verdict)
			})
			if !slices.Contains(strings.Split(verdicts, "|"), string(worst.Verdict)) {
				t.Errorf("got %s, want %s: %s\n%+v", worst.Verdict, verdicts, why, worst.Findings)
			}
			for wanted := range strings.FieldsSeq(findings) {
				kind, forbidden := strings.CutPrefix(wanted, "!")
				if (hasFinding(reports, kind) || hasSkip(&worst, kind)) == forbidden {
					t.Errorf("want the findings %q: %s\n%+v", findings, why, worst.Findings)
				}
			}
			matches := func(f certify.Finding) bool { return regexp.MustCompile(says).MatchString(f.Message) }
			if says != "" && !slices.ContainsFunc(worst.Findings, matches) {
				t.Errorf("want a finding that says %q: %s\n%+v", says, why, worst.Findings)
			}
		})
	}
}
