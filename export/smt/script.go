package smt

import (
	"fmt"
	"strconv"
	"strings"
)

// A script is an SMT-LIB file: assumptions, and last of all a claim, which is denied.
type script struct{ text []byte }

func (s *script) line(format string, args ...any) {
	s.text = append(fmt.Appendf(s.text, format, args...), '\n')
}

func newScript(logic, subject, statement string) *script {
	s := &script{}
	s.comment("%s.", subject)
	s.comment("%s", statement)
	s.comment("The answer unsat means that this is proven.")
	s.line("(set-info :smt-lib-version 2.6)\n(set-logic %s)", logic)
	return s
}

// comment is the only way by which a level's text gets into a script. It writes
// printable ASCII alone, so nothing that it is given can end the comment.
func (s *script) comment(format string, args ...any) {
	const width = 110
	printable := func(r rune) rune {
		if r < ' ' || r > '~' {
			return ' '
		}
		return r
	}
	line := ";"
	for word := range strings.FieldsSeq(strings.Map(printable, fmt.Sprintf(format, args...))) {
		if len(line)+len(word) > width && line != ";" {
			s.line("%s", line)
			line = ";"
		}
		line += " " + word
	}
	s.line("%s", line)
}

func (s *script) declare(sort string, names ...string) {
	for _, name := range names {
		s.line("(declare-const %s %s)", name, sort)
	}
}

// define names a term, or a function of some parameters, and returns the name.
func (s *script) define(name, parameters, sort, body string) string {
	s.line("(define-fun %s (%s) %s %s)", name, parameters, sort, body)
	return name
}

func (s *script) assume(terms ...string) {
	for _, t := range terms {
		s.line("(assert %s)", t)
	}
}

// claim ends the script by asking for a case in which one of the terms is false.
func (s *script) claim(terms ...string) *script {
	s.define("claim", "", "Bool", lines("and", "true", terms))
	s.line("(assert (not claim))\n(check-sat)")
	return s
}

// term fills in a format, writing each int as SMT-LIB does, which has no negative numerals.
func term(format string, args ...any) string {
	written := make([]any, len(args))
	for i, arg := range args {
		written[i] = arg
		if n, ok := arg.(int); ok && n < 0 {
			written[i] = "(- " + strconv.Itoa(-n) + ")"
		}
	}
	return fmt.Sprintf(format, written...)
}

// joined applies an operator, which the standard gives two arguments or more.
func joined(operator, none, separator string, terms []string) string {
	switch len(terms) {
	case 0:
		return none
	case 1:
		return terms[0]
	}
	return "(" + operator + separator + strings.Join(terms, separator) + ")"
}

func lines(operator, none string, terms []string) string {
	return joined(operator, none, "\n  ", terms)
}

func and(terms ...string) string { return joined("and", "true", " ", terms) }
func or(terms ...string) string  { return joined("or", "false", " ", terms) }
func sum(terms ...string) string { return joined("+", "0", " ", terms) }
func not(t string) string        { return "(not " + t + ")" }

// within says that two terms differ by at most a third.
func within(a, b, most any) string { return term("(<= (- %[3]v) (- %[1]v %[2]v) %[3]v)", a, b, most) }

// defineClamp defines (clamp low v high).
func (s *script) defineClamp(sort string) {
	s.define("clamp", term("(low %[1]v) (v %[1]v) (high %[1]v)", sort), sort, "(ite (< v low) low (ite (> v high) high v))")
}

// A length is in 1/65,536 px, as the rules of movement count. Speeds are lengths a tick.
type length int64

const (
	pixel length = 1 << 16
	// leeway is what each claim about shapes is allowed, because the rules round slopes and walk over steps this small.
	leeway = pixel / 32
)

// String writes the length in pixels, exactly.
func (l length) String() string {
	if l < 0 {
		return "(- " + (-l).String() + ")"
	}
	const fiveToThe16th = 152_587_890_625
	digits := strings.TrimRight(fmt.Sprintf("%016d", int64(l%pixel)*fiveToThe16th), "0")
	if digits == "" {
		digits = "0"
	}
	return strconv.FormatInt(int64(l/pixel), 10) + "." + digits
}

func (l length) pixels() float64 { return float64(l) / float64(pixel) }

func (l length) abs() length { return max(l, -l) }

// ratio writes a/b as a coefficient.
func ratio(a, b length) string {
	if b < 0 {
		a, b = -a, -b
	}
	divisor := b
	for rest := a.abs(); rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	if a < 0 {
		return fmt.Sprintf("(/ (- %d) %d)", -a/divisor, b/divisor)
	}
	return fmt.Sprintf("(/ %d %d)", a/divisor, b/divisor)
}
