// Package studio serves the page in which a level is seen, tuned, edited and played.
//
// The server holds the document and its history, so a page may come and go. A page
// sends requests over one WebSocket, and is sent the document and each report on it.
package studio

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/watch"
)

// Options says what to open.
type Options struct {
	// Path is a config, a plan or a level. If it is empty, the studio starts from Preset.
	Path, Preset string
	Seed         uint64
	// Reading says how to read a level. Its player, Slack and Margin replace the file's, where they are given.
	Reading levelfile.Options
	Slack   *int
	Margin  *float64
	// WhosePlayer, if given, says where the player of an opened level came from, for what its verdict assumes.
	WhosePlayer func(*levelfile.File) string
	// Folder is where files are saved if Path is empty.
	Folder string
}

// A Studio is one open file and the pages that show it.
type Studio struct {
	ctx     context.Context //nolint:containedctx // it ends the work that outlives a request
	options Options
	// opensConfig says that the file is a config or a plan.
	opensConfig bool
	watched     watch.List
	// run tells this studio from the last one on its port.
	run string
	// saves counts the requests to save a level.
	saves atomic.Int64

	mutex   sync.Mutex
	history history
	// opened is the home of the open file as it was last read, if that is a file that the studio saves.
	opened *home
	// revision counts the changes of the current document, so that a page can tell what a report is about.
	revision int
	// stopProof cancels the proof in progress.
	stopProof context.CancelFunc
	pages     map[*page]bool
}

// Open reads the file and begins to prove and watch it, until the context ends.
func Open(ctx context.Context, o Options) (*Studio, error) {
	s := &Studio{ctx: ctx, options: o, opensConfig: isConfig(o.Path), run: rand.Text(), pages: map[*page]bool{}, stopProof: func() {}}
	s.watched.Begin()
	first, err := s.read()
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.history.add(first)
	s.changed(nil)
	go func() {
		for s.watched.Wait(ctx) {
			s.reload()
		}
	}()
	return s, nil
}

// Listen opens a port on the loopback address. Port 0 is any that is free.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp4", fmt.Sprintf("127.0.0.1:%d", port))
}

// Serve answers until the studio's context ends.
func (s *Studio) Serve(listener net.Listener) error {
	server := &http.Server{
		Handler: s.handler(listener.Addr().String()), ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: maxHeaderBytes,
		BaseContext: func(net.Listener) context.Context { return s.ctx },
	}
	defer context.AfterFunc(s.ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); s.ctx.Err() == nil {
		return err
	}
	return nil
}

// current returns the document. It never changes, so it may be used without the lock.
func (s *Studio) current() *document {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.history.current()
}

// change makes the next document from the current one. Changes with one gesture,
// such as the steps of a drag, are undone together. The author, if given, has the new level already.
func (s *Studio) change(author *page, label, gesture string, apply func(*document) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	next := s.history.current().successor(label, gesture)
	if err := apply(next); err != nil {
		return err
	}
	s.history.add(next)
	s.changed(author)
	return nil
}

// travel undoes or redoes.
func (s *Studio) travel(steps int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.history.travel(steps) {
		s.changed(nil)
	}
}

// changed tells the pages about a new current document, and proves it in place of the last.
func (s *Studio) changed(author *page) {
	s.stopProof()
	s.revision++
	for p := range s.pages {
		s.show(p, p == author)
	}
	var ctx context.Context
	ctx, s.stopProof = context.WithCancel(s.ctx)
	go s.prove(ctx, s.history.current(), s.revision)
}

// tell sends a message to every page. The caller holds the lock.
func (s *Studio) tell(m message) {
	for p := range s.pages {
		p.send(m)
	}
}
