package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// startStudio returns the address of a studio that runs until the test ends.
func startStudio(t *testing.T, studio *exec.Cmd) string {
	t.Helper()
	out, err := studio.StdoutPipe()
	if err = errors.Join(err, studio.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = studio.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.TrimPrefix(line, "the studio is at"))
}

// A page talks to a studio as its page in a browser does.
type page struct {
	t    *testing.T
	conn *websocket.Conn
}

func openPage(t *testing.T, address string) page {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), address+"/socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {address}}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	return page{t, conn}
}

// ask sends a request, and waits for a message that holds the answer.
func (p page) ask(request, answer string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), time.Minute)
	defer cancel()
	err := p.conn.Write(ctx, websocket.MessageText, []byte(request))
	for message := []byte{}; err == nil && !bytes.Contains(message, []byte(answer)); {
		_, message, err = p.conn.Read(ctx)
	}
	if err != nil {
		p.t.Fatalf("%s got no answer with %q: %v", request, answer, err)
	}
}
