// Package smt writes a certificate's claims as SMT-LIB 2.6 scripts, so that a
// solver can give a second opinion. Each script has one check-sat, and unsat
// means that what it states is proven.
//
// The scripts are stated from the geometry and the player. The package shares no
// code with the checker, its physics or the encounters, and a test enforces that.
// It reads the list of moves only to leave out what a move that it does not know could change.
package smt

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
	"github.com/surefoot-pcg/surefoot/level"
)

// maxWork bounds the bytes that one file's scripts take, with the sides that are looked at to write them.
const maxWork = 1 << 29

// Export returns a folder of scripts for each file, by their paths below the output
// folder. Its not-covered.txt lists the claims that no script states. The
// certificates need not be valid: a solver answers sat to a script whose claim is false.
//
// Existing is the output folder as it is now, and may be nil. A script there that this
// export would not replace could be taken for one of its own, so it is a [*level.Error].
func Export(files []*cert.File, existing fs.FS) (map[string][]byte, error) {
	return exportWithMoves(files, existing, moves.All())
}

func exportWithMoves(files []*cert.File, existing fs.FS, list []*moves.Move) (map[string][]byte, error) {
	tree := map[string][]byte{}
	var names output.Names
	for _, f := range files {
		if err := f.Validate(); err != nil {
			return nil, err
		}
		if f.Certificate == nil {
			return nil, &level.Error{Cause: fmt.Sprintf("%q has no certificate, and so no claims to state", f.Level.Name), Hint: "write one with surefoot certify -o"}
		}
		d := dossier{tree: tree, folder: names.Take(f.Level.Name), subject: fmt.Sprintf("Level %+q", f.Level.Name)}
		d.unknownMoves = unknownMoves(list, &f.Player)
		d.state(f)
		if d.exhausted() {
			return nil, &level.Error{Cause: fmt.Sprintf("%q is too large to state for a solver", f.Level.Name), Hint: "split the level, or simplify its polygons"}
		}
		if err := d.refuseLeftovers(existing); err != nil {
			return nil, err
		}
	}
	return tree, nil
}

// A dossier collects one file's scripts, and what they leave out.
type dossier struct {
	tree   map[string][]byte
	folder string
	// subject and prefix say which level or chunk is being stated, in words and in file names.
	subject, prefix string
	omitted         []string
	work            int
	// unknownMoves names the player's moves that no script allows for.
	unknownMoves []string
}

func (d *dossier) exhausted() bool { return d.work > maxWork }

func (d *dossier) add(name string, s *script) {
	d.work += len(s.text)
	d.tree[path.Join(d.folder, d.prefix+name+".smt2")] = s.text
}

func (d *dossier) omit(format string, args ...any) {
	d.omitted = append(d.omitted, d.prefix+fmt.Sprintf(format, args...))
}

func (d *dossier) state(f *cert.File) {
	subject, c := d.subject, f.Certificate
	d.omit("running on the ground, approaches, and the claims chain, ticks, par and assumptions")
	for _, move := range d.unknownMoves {
		d.omit("every jump, headroom and the camera, since the scripts do not know the player's move %q", move)
	}
	var scenes []*scene
	if len(f.Chunks) == 0 {
		scenes = append(scenes, d.stateLevel(f))
	}
	for i := range f.Chunks {
		d.subject, d.prefix = fmt.Sprintf("%s, chunk %d", subject, i), fmt.Sprintf("chunk-%02d-", i)
		scenes = append(scenes, d.stateLevel(f.Chunk(i)))
	}
	d.subject, d.prefix = subject, ""
	if c.Endless != nil {
		d.stateDirector(&c.Endless.Director, f.Chunks)
		d.omit("the claims apron and join")
	}
	if c.Camera != nil && len(d.unknownMoves) == 0 {
		d.stateCamera(c.Camera, scenes, c.Endless != nil)
	}
	list := subject + ": no script here states these.\n\n" + strings.Join(d.omitted, "\n") + "\n"
	d.tree[path.Join(d.folder, "not-covered.txt")] = []byte(list)
}

func (d *dossier) stateLevel(f *cert.File) *scene {
	c, sc := f.Certificate, newScene(f, &d.work)
	for i, before := range sc.arrivals(c.Segments, units(c.Margin)) {
		if d.exhausted() || len(d.unknownMoves) > 0 {
			break
		}
		s := &segment{Segment: &c.Segments[i], scene: sc, arrival: before, index: i, slack: c.Slack, margin: units(c.Margin)}
		d.stateHeadroom(s)
		d.stateJump(s)
	}
	d.stateEncounters(f)
	for _, other := range []struct {
		claimed bool
		what    string
	}{
		{f.Level.TimeLimit > 0, "the time limit"},
		{f.Level.Health != nil, "health, and clearance from hazards that can be survived"},
		{sc.moves, "clearance from moving things and adversaries"},
		{len(f.Level.Unmodelled) > 0, "keeping clear of what is not modelled"},
		{len(f.Level.Alternatives) > 0, "the level's other readings"},
		{len(c.Gates) > 0, "gates"},
		{len(c.Trace) > 0, "the exact trace"},
		{c.Closed != nil, "the closed ground, and any refutation or unreachable item that rests on it"},
		{len(c.Ways)+len(c.Softlocks)+len(c.Escapes) > 0, "ways, softlocks and escapes"},
		{len(c.DeadEnds)+len(c.Recoveries) > 0, "dead ends and recoveries"},
		{c.Argument != nil, "the argument that time, damage or the order of things rules out a win"},
		{len(c.Needed)+len(c.Bypasses) > 0 || c.ForcedDamage != nil, "what every win takes, and the bypasses"},
	} {
		if other.claimed {
			d.omit("%s", other.what)
		}
	}
	return sc
}

func (d *dossier) stateEncounters(f *cert.File) {
	proofs := map[string]*cert.EncounterProof{}
	for i := range f.Certificate.Encounters {
		proofs[f.Certificate.Encounters[i].ID] = &f.Certificate.Encounters[i]
	}
	for i := range f.Level.Encounters {
		e := &f.Level.Encounters[i]
		name, subject := fmt.Sprintf("%s-%d", e.Kind, i), fmt.Sprintf("%s, the %s at %+q", d.subject, e.Kind, e.ID)
		switch p := proofs[e.ID]; {
		case p == nil || p.Verdict != cert.Proven:
			d.omit("%s %+q: it is not claimed to be won", name, e.ID)
		case e.Rally != nil && p.Controller == cert.FixedSpeed:
			d.add(name, rally(subject, e.Rally, p, f.Certificate.Slack))
		case e.Skirmish != nil && p.Controller == cert.Survivor:
			d.add(name+"-aim", skirmishAim(subject, e.Skirmish, p, f.Certificate.Slack))
			d.add(name+"-health", skirmishHealth(subject, e.Skirmish, p, f.Certificate.Slack))
		default:
			d.omit("%s %+q: the controller %q", name, e.ID, p.Controller)
		}
	}
}

func (d *dossier) refuseLeftovers(existing fs.FS) error {
	if existing == nil {
		return nil
	}
	// A folder that cannot be listed is reported when it is written to.
	entries, _ := fs.ReadDir(existing, d.folder)
	for _, entry := range entries {
		if name := path.Join(d.folder, entry.Name()); path.Ext(name) == ".smt2" && d.tree[name] == nil {
			return &level.Error{File: name, Cause: "is left from another export, and would be taken for part of this one", Hint: "delete its folder, or export to another"}
		}
	}
	return nil
}
