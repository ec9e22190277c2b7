package studio

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"
)

//go:embed page/*.html page/*.css page/*.svg page/*.js
var embedded embed.FS

// Limits on what a page may send. The largest request is a whole level, when one is restored.
const (
	maxHeaderBytes  = 32 << 10
	maxRequestBytes = 8 << 20
)

// contentTypes spares asking the system, which on Windows may call a script plain text.
var contentTypes = map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

// handler serves the embedded page, the socket and the downloads, and no file from the disk.
func (s *Studio) handler(address string) http.Handler {
	files, _ := fs.Sub(embedded, "page") // the folder is embedded above
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /socket", s.serveSocket)
	mux.HandleFunc("GET /download/{form}", s.serveDownload)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		switch {
		case !isOwn(r, address):
			http.Error(w, "The studio answers only its own page, at http://"+address, http.StatusForbidden)
		case r.ContentLength != 0:
			header.Set("Connection", "close")
			http.Error(w, "No request here has a body.", http.StatusRequestEntityTooLarge)
		default:
			if kind, known := contentTypes[path.Ext(r.URL.Path)]; known {
				header.Set("Content-Type", kind)
			}
			mux.ServeHTTP(w, r)
		}
	})
}

// isOwn reports whether a request comes from the studio's page or from the user. Checking Host stops a site
// whose name has been pointed at this machine, and the rest stop a site that simply asks for this address.
func isOwn(r *http.Request, address string) bool {
	origin := r.Header.Get("Origin")
	site := r.Header.Get("Sec-Fetch-Site")
	host := strings.Replace(r.Host, "localhost", "127.0.0.1", 1)
	ownHost := host == address || host+":80" == address
	ownOrigin := origin == "http://"+r.Host || origin == "" && r.URL.Path != "/socket"
	ownSite := site == "" || site == "same-origin" || site == "none" || r.URL.Path == "/"
	return ownHost && ownOrigin && ownSite
}
