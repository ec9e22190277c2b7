package studio

import (
	"sync/atomic"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/sheets"
	"github.com/surefoot-pcg/surefoot/level"
)

// A document is one version of what is open. Once it is in the history, only its proofs change.
type document struct {
	draft
	// label says what made it, and gesture which drag or slider that was part of.
	label, gesture string
	// proof is the most that has been worked out about it.
	proof atomic.Pointer[proof]
	// provisional is what there is to show until then, if anything.
	provisional atomic.Pointer[proof]
}

// A draft is the part of a document that the next one starts from.
type draft struct {
	// file's certificate is the last route that held. It is only a hint for the prover.
	file cert.File
	// origin is the first version that had a route, or nil. Each later route is made from that one, so that none depends on the edits in between.
	origin *cert.File
	// widest is nil until a version has had its windows measured.
	widest windowMemo
	slack  int
	margin float64
	// recipe is nil unless the level was generated.
	recipe *recipe
	// design is nil unless the recipe is a plan, and camera unless one is asked about.
	design *design
	camera *cert.Camera
	// kept is set once the level no longer follows the player and the tolerances, and edited once it has been changed by hand.
	kept, edited bool
	// sheet is nil unless the level is the rooms that were put around a file's encounters.
	sheet *sheets.Sheet
	// whosePlayer says where the base's player came from, if the level was read from a file.
	whosePlayer string
	// notes are remarks from reading the file.
	notes []string
	// base is the draft as it was read or generated.
	base *draft
	// A level that is generated anew has a home of its own, as has a config that is another than the last.
	levelHome  *levelHome
	configHome *configHome
	// openConfig is the home of the open config, as it was when the recipe was made from it.
	openConfig *configHome
}

func (d *document) successor(label, gesture string) *document {
	next := &document{draft: d.draft, label: label, gesture: gesture}
	if p := d.proof.Load(); p != nil && p.result != nil && p.result.Verdict == cert.Proven {
		next.file.Certificate = p.result.Certificate
		next.noteOrigin()
		if next.widest == nil {
			next.widest = memoOf(p.result)
		}
	}
	return next
}

// noteOrigin makes the draft as it is now the origin, if it has a route and there is none yet.
func (d *draft) noteOrigin() {
	if c := d.file.Certificate; d.origin == nil && c != nil && len(c.Segments) > 0 {
		d.origin = new(d.file)
	}
}

// begin makes the draft as it is now the base of those that follow.
func (d *draft) begin() {
	d.origin = nil
	d.widest = nil
	d.noteOrigin()
	base := *d
	base.base = nil
	d.base = &base
}

// setLevel replaces the level by hand.
func (d *document) setLevel(l level.Level) {
	d.file.Level = l
	d.kept = true
	d.edited = true
}

// longestHistory is how many steps can be undone.
const longestHistory = 500

type history struct {
	documents []*document
	at        int
}

func (h *history) current() *document { return h.documents[h.at] }

func (h *history) add(d *document) {
	if len(h.documents) > 0 && (d.gesture == "" || d.gesture != h.current().gesture) {
		h.at++
	}
	h.documents = append(h.documents[:h.at], d)
	if h.at > longestHistory {
		h.documents = h.documents[1:]
		h.at--
	}
}

func (h *history) travel(steps int) bool {
	to := h.at + steps
	if to < 0 || to >= len(h.documents) {
		return false
	}
	h.at = to
	return true
}

// labels returns what undo would take back and what redo would do again, or nothing.
func (h *history) labels() (undo, redo string) {
	if h.at > 0 {
		undo = h.current().label
	}
	if h.at+1 < len(h.documents) {
		redo = h.documents[h.at+1].label
	}
	return undo, redo
}
