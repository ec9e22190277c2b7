package studio

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func TestOnlyTheStudiosOwnPageIsAnswered(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	put(t, dir, "private.txt", "private")
	_, address := serve(t, Options{Path: put(t, dir, "pit.txt", pit)})
	host := strings.TrimPrefix(address, "http://")
	ip, port, _ := net.SplitHostPort(host)
	if ip != "127.0.0.1" {
		t.Errorf("it listens on %s", ip)
	}
	const other = "example.invalid"
	for _, c := range []struct {
		method, path, header, value, body string
		want                              int
	}{
		{path: "/", want: 200},
		{path: "/main.js", header: "Origin", value: address, want: 200},
		{path: "/download/json", header: "Host", value: "localhost:" + port, want: 200},
		{path: "/", header: "Sec-Fetch-Site", value: "cross-site", want: 200}, // a link to the studio
		{path: "/", header: "Host", value: other + ":" + port, want: 403},
		{path: "/", header: "Host", value: "localhost." + other + ":" + port, want: 403},
		{path: "/", header: "Host", value: "127.0.0.1:1", want: 403},
		{path: "/download/json", header: "Origin", value: "http://" + other, want: 403},
		{path: "/download/json", header: "Origin", value: "null", want: 403},
		{path: "/download/json", header: "Sec-Fetch-Site", value: "same-site", want: 403},
		{path: "/socket", want: 403},
		{path: "/socket", header: "Origin", value: "http://127.0.0.1:1", want: 403},
		{path: "/private.txt", want: 404},
		{path: "/pit.txt", want: 404},
		{path: "/../private.txt", want: 404},
		{path: "/download/..%2fprivate.txt", want: 404},
		{path: dir + "/private.txt", want: 404},
		{method: "DELETE", path: "/", want: 405},
		{method: "POST", path: "/", body: "a body", want: 413},
		{path: "/", header: "Cookie", value: strings.Repeat("a", 2*maxHeaderBytes), want: 431},
	} {
		request, err := http.NewRequestWithContext(t.Context(), c.method, address+c.path, strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		if c.header == "Host" {
			request.Host = c.value
		} else if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		if _ = response.Body.Close(); response.StatusCode != c.want || string(body) == "private" {
			t.Errorf("%s %s with %s %.40q: status %d, not %d", c.method, c.path, c.header, c.value, response.StatusCode, c.want)
		}
	}
}

func TestARequestPastTheLimitEndsOnlyItsConnection(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{Path: put(t, t.TempDir(), "pit.txt", pit)})
	c := connect(t, address)
	err := c.conn.Write(t.Context(), websocket.MessageText, []byte(`{"edit":{"label":"`+strings.Repeat("a", maxRequestBytes)+`"}}`))
	for err == nil {
		var text []byte
		if _, text, err = c.conn.Read(t.Context()); strings.Contains(string(text), `"undo":"aaa`) {
			t.Fatal("the request was taken")
		}
	}
	if again := connect(t, address); again.outline.Undo != "" {
		t.Error("the request was taken")
	}
}

func TestBadRequestsAreRefusedAndChangeNothing(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{})
	c := connect(t, address)
	for text, cause := range map[string]string{
		`{`: "unexpected", `{}`: "asks for nothing", `{"path":"/"}`: "unknown", `{"travel":99}`: "asks for nothing",
		`{"save":"../level"}`:                                    "asks for nothing",
		`{"repair":{"revision":1,"finding":-1,"repair":7}}`:      "earlier version",
		`{"tune":{"key":"seed","value":"-1"}}`:                   "not valid",
		`{"tune":{"key":"level.difficulty","value":7}}`:          "out of range",
		`{"tune":{"key":"level.dificulty","value":1}}`:           "dificulty",
		`{"tune":{"key":"level.length","value":null}}`:           "",
		`{"tune":{"key":"","value":1}}`:                          "",
		`{"tune":{"key":"preset","value":"../players/godot"}}`:   "no built-in preset",
		`{"tune":{"key":"endless.grades","value":2}}`:            "one level",
		`{"plan":{"table":"thing[0]"}}`:                          "no plan",
		`{"play":{"number":1,"timing":"late","segment":100000}}`: "no such witness",
	} {
		if err := c.conn.Write(t.Context(), websocket.MessageText, []byte(text)); err != nil {
			t.Fatal(err)
		}
		if n := c.notice(); !n.Failed || !strings.Contains(n.Text, cause) || c.outline.Revision != 1 {
			t.Errorf("%s: revision %d, and %+v", text, c.outline.Revision, n)
		}
	}
}
