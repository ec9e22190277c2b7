package studio

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A request is what a page sends. One field is set, besides Edits.
type request struct {
	Edit    *edit        `json:"edit"`
	Tune    *tuning      `json:"tune"`
	Plan    *planning    `json:"plan"`
	Repair  *choice      `json:"repair"`
	Restore *restoration `json:"restore"`
	// Edits is saveEdits or dropEdits, once the user has been asked.
	Edits string `json:"edits"`
	// Travel is -1 to undo and 1 to redo.
	Travel int `json:"travel"`
	// Save is "level", "config", or "work" for all that is unsaved.
	Save string `json:"save"`
	// Gallery is the first seed to show.
	Gallery string   `json:"gallery"`
	Probe   *edit    `json:"probe"`
	Play    *showing `json:"play"`
	// Keys is the buttons that are now held, as in a certificate.
	Keys *string `json:"keys"`
	// Stop ends the gallery, the probe or the run.
	Stop bool `json:"stop"`
}

// A page is one connection.
type page struct {
	// ctx ends with the connection.
	ctx    context.Context //nolint:containedctx // a page lives for one request
	close  context.CancelFunc
	outbox chan message
	// stopErrand cancels the gallery, probe or run that the page last asked for.
	stopErrand context.CancelFunc
	keys       chan physics.Buttons
	// base is that of the last document that it was shown. The studio's lock guards it.
	base *draft
}

// send never waits. A page that has fallen far behind is dropped, and catches up when it connects again.
func (p *page) send(m message) {
	select {
	case p.outbox <- m:
	default:
		p.close()
	}
}

func (s *Studio) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxRequestBytes)
	p := &page{outbox: make(chan message, 4096), stopErrand: func() {}}
	p.ctx, p.close = context.WithCancel(r.Context())
	defer p.close()
	forget := s.welcome(p)
	defer forget()
	go p.write(conn)
	for {
		_, text, err := conn.Read(p.ctx)
		if err != nil {
			return
		}
		var asked request
		err = json.Unmarshal(text, &asked, json.RejectUnknownMembers(true))
		if err == nil {
			err = s.answer(p, &asked)
		}
		if err != nil {
			s.refuse(p, &asked, err)
		}
	}
}

// refuse says why a request was not done. The page may have shown the change already, so it is sent the document too.
func (s *Studio) refuse(p *page, r *request, why error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	m := message{Document: s.outline(true)}
	m.Document.AnswersEdit = r.Edit != nil
	if errors.Is(why, errEditsAtStake) {
		m.Held = r
	} else {
		m.Notice = failure(why)
	}
	p.send(m)
}

// welcome brings a new page up to date, and returns what forgets it.
func (s *Studio) welcome(p *page) (forget func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pages[p] = true
	p.send(message{Catalogue: s.catalogue()})
	s.show(p, false)
	d := s.history.current()
	if known := cmp.Or(d.proof.Load(), d.provisional.Load()); known != nil {
		p.send(known.message(s.revision))
	}
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.pages, p)
	}
}

func (p *page) write(conn *websocket.Conn) {
	defer p.close()
	for {
		select {
		case <-p.ctx.Done():
			return
		case m := <-p.outbox:
			text, err := json.Marshal(m, jsontext.AllowInvalidUTF8(true))
			if err != nil {
				return
			}
			if err := conn.Write(p.ctx, websocket.MessageText, text); err != nil {
				return
			}
		}
	}
}

func (s *Studio) answer(p *page, r *request) error {
	d := s.current()
	switch {
	case r.Edit != nil:
		return s.edit(p, r.Edit)
	case r.Tune != nil:
		return s.tune(r.Tune, r.Edits)
	case r.Plan != nil:
		return s.replan(r.Plan, r.Edits)
	case r.Repair != nil:
		return s.repair(r.Repair)
	case r.Restore != nil:
		return s.restore(p, r.Restore)
	case r.Travel == 1 || r.Travel == -1:
		s.travel(r.Travel)
	case r.Save == "work":
		return s.saveWork(p, d)
	case r.Save == "level":
		go p.attempt(s.ctx, s.levelSaver(d, ""))
	case r.Save == "config":
		_, err := s.saveConfig(d)
		return err
	case r.Gallery != "":
		p.begin(func(ctx context.Context) error { return s.gallery(ctx, p, r.Gallery) })
	case r.Probe != nil:
		p.begin(func(ctx context.Context) error {
			probe(ctx, p, d, r.Probe)
			return nil
		})
	case r.Play != nil:
		keys := make(chan physics.Buttons, 16)
		pace := time.Tick(time.Second / time.Duration(d.file.Player.TickRate))
		p.keys = keys
		p.begin(func(ctx context.Context) error { return play(ctx, p, d, r.Play, keys, pace) })
	case r.Keys != nil:
		p.press(physics.ParseButtons(*r.Keys))
	case r.Stop:
		p.stopErrand()
	default:
		return errors.New("the request asks for nothing that the studio does")
	}
	return nil
}

// press queues a change of keys. If too many are waiting, the oldest makes way.
func (p *page) press(in physics.Buttons) {
	if p.keys != nil && len(p.keys) == cap(p.keys) {
		select {
		case <-p.keys:
		default:
		}
	}
	select {
	case p.keys <- in:
	default:
	}
}

// begin starts an errand in place of the last.
func (p *page) begin(errand func(context.Context) error) {
	p.stopErrand()
	var ctx context.Context
	ctx, p.stopErrand = context.WithCancel(p.ctx)
	go p.attempt(ctx, errand)
}

func (p *page) attempt(ctx context.Context, work func(context.Context) error) {
	_, err := contained(func() (any, error) { return nil, work(ctx) })
	if err != nil && ctx.Err() == nil {
		p.send(message{Notice: failure(err)})
	}
}

func failure(err error) *notice {
	if fault, ok := errors.AsType[*level.Error](err); ok {
		bare := *fault
		bare.Hint = ""
		if bare.File == unnamedConfig {
			bare.File = ""
			bare.Line = 0
			bare.Column = 0
		}
		return &notice{Text: bare.Error(), Hint: fault.Hint, Failed: true}
	}
	return &notice{Text: err.Error(), Failed: true}
}
