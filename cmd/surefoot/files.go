package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// An input is a file that was named, or found in a folder that was.
type input struct {
	path string
	// within is the path below the folder, or the base name of a file that was named itself.
	within string
	// room is empty unless the file is a world, and this is one of its levels.
	room string
	err  error
}

func (in input) String() string {
	if in.room == "" {
		return in.path
	}
	return in.path + ", room " + in.room
}

// findInputs lists the named files, and the wanted files in the named folders, in order.
func findInputs(args []string, wanted func(path string) bool) []input {
	var inputs []input
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			inputs = append(inputs, input{path: arg, within: filepath.Base(arg)})
			continue
		}
		before := len(inputs)
		_ = fs.WalkDir(os.DirFS(arg), ".", func(within string, entry fs.DirEntry, err error) error {
			path := filepath.Join(arg, within)
			hidden := within != "." && strings.HasPrefix(filepath.Base(within), ".")
			switch {
			case err != nil:
				inputs = append(inputs, input{path: path, err: cannotOpen(path, err)})
			case hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && !entry.IsDir() && wanted(path):
				inputs = append(inputs, input{path: path, within: filepath.FromSlash(within)})
			}
			return nil
		})
		if len(inputs) == before {
			inputs = append(inputs, input{path: arg, err: &level.Error{File: arg, Cause: "has no levels in it", Hint: "check the path"}})
		}
	}
	return inputs
}

func cannotOpen(path string, err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return &level.Error{File: path, Cause: "cannot be opened: " + err.Error(), Hint: "check the path"}
}

// sameFile reports whether the path leads to an existing file that one of the others leads to.
func sameFile(path string, others ...string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		otherInfo, err := os.Stat(other)
		return err == nil && os.SameFile(info, otherInfo)
	})
}

func isSurefootFile(path string) bool {
	return slices.Contains([]string{".json", ".surefoot", ".surefootpack"}, strings.ToLower(filepath.Ext(path)))
}

// isConfigOrPlan tells those from the one kind of TOML file that is a level: a sheet of encounters.
func isConfigOrPlan(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".toml") && !levelfile.IsSheet(path)
}

func readFile(path string) (*cert.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	defer file.Close()
	return cert.Read(file, path)
}

// A report is what a command has to say about one file.
type report struct {
	verdict string
	code    exitCode
	// text follows "FILE: VERDICT", and json is printed in its place under --json.
	text string
	json any
	err  error
}

// failure reports a file that could not be worked on.
func failure(path string, err error) report {
	if fault, ok := errors.AsType[*level.Error](err); ok && fault.File == "" {
		fault.File = path
	}
	return report{verdict: "error", code: exitError, err: err, json: map[string]string{"file": path, "verdict": "error", "message": err.Error()}}
}

// reportAll works on the inputs in parallel and prints the reports in order, then a table of verdicts.
func reportAll(cmd *cobra.Command, inputs []input, asJSON bool, work func(input) report) exitCode {
	bar := newProgress(int64(len(inputs)), cmd.Name())
	code := exitOK
	next := 0
	var verdicts []string
	counts := map[string]int{}
	reportOn := func(in input) report {
		if in.err != nil {
			return failure(in.path, in.err)
		}
		return work(in)
	}
	batch.Run(cmd.Context(), jobs(cmd), slices.Values(inputs), reportOn, func(r report) bool {
		_ = bar.Clear()
		if r.err != nil {
			printError(r.err)
		}
		if asJSON {
			printJSON(r.json)
		} else if r.err == nil {
			printf("%s: %s%s\n", printable(inputs[next].String()), coloured(r.verdict, r.code), r.text)
		}
		counts[r.verdict]++
		if counts[r.verdict] == 1 {
			verdicts = append(verdicts, r.verdict)
		}
		code = code.worst(r.code)
		next++
		_ = bar.Add(1)
		return true
	})
	if len(inputs) > 1 && !asJSON {
		printf("\n")
		slices.Sort(verdicts)
		for _, verdict := range verdicts {
			printf("%-8s %6d\n", verdict, counts[verdict])
		}
		printf("%-8s %6d\n", "total", next)
	}
	return code
}
