// Package web is the browser UI: the embedded page, and the JSON routes that it reads.
//
// The page is built from ui/ into assets/, which is committed so that Go alone builds
// jarvis. The server changes nothing. The page's files hold no data and are open to all on this
// machine; each route needs the token.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"math"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"jarvis/app/index"
	"jarvis/app/view"
	"jarvis/domain"
	"jarvis/domain/chart"
)

//go:embed assets
var assets embed.FS

const (
	// DefaultPort is tried first unless another is asked for.
	DefaultPort = 2911
	// portsTried is how many ports, from the wanted one up, may be taken before Listen gives up.
	portsTried = 100

	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; worker-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Options is what the command chooses.
type Options struct {
	// Home is the repository of requests that name none: a slug, a path, or "" for the working directory.
	Home    string
	Version string
	// Token is what a request to a route has to hold.
	Token string
}

// Server answers the page's requests.
type Server struct {
	viewer  *view.Viewer
	options Options
	mux     *http.ServeMux
	launch  atomic.Pointer[launchToken]
}

// New returns a Server, which does nothing until it is asked.
func New(viewer *view.Viewer, options Options) *Server {
	s := &Server{viewer: viewer, options: options, mux: http.NewServeMux()}
	page, _ := fs.Sub(assets, "assets") // the name is valid
	s.mux.Handle("/", http.FileServerFS(page))
	s.mux.HandleFunc("/api/token", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, map[string]string{"token": options.Token})
	})
	s.addRoutes()
	return s
}

// Listen takes a port of the loopback address, or the next that is free. With 0 the system chooses.
func Listen(port int) (net.Listener, error) {
	last := min(port+portsTried-1, math.MaxUint16)
	for try := port; try <= last; try++ {
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(try)))
		if err == nil {
			return listener, nil
		}
		if !errors.Is(err, syscall.EADDRINUSE) {
			return nil, domain.Errorf(domain.Unavailable, "%w: choose another --port", err)
		}
	}
	return nil, domain.Errorf(domain.Unavailable, "the ports %d to %d are all taken: choose another --port", port, last)
}

// Serve answers until ctx ends. It starts on the first picture at once, while a browser is still opening.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	// A failure here is met again, and shown, when the page asks.
	var first sync.WaitGroup
	defer first.Wait()
	first.Go(func() {
		_ = index.Guard(func() error {
			_, err := s.viewer.Picture(ctx, view.Choice{Home: s.options.Home}, view.Request{SceneOptions: chart.SceneOptions{Layers: true}})
			return err
		})
	})
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	switch reason := foreign(r); {
	case reason != "":
		writeJSON(w, http.StatusForbidden, failureJSON{Error: reason, Code: domain.Invalid})
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		writeJSON(w, http.StatusMethodNotAllowed, failureJSON{Error: "this server is read-only: use GET", Code: domain.Invalid})
	case strings.HasPrefix(r.URL.Path, "/api") && !s.authorized(r):
		header.Set("WWW-Authenticate", "Bearer")
		writeJSON(w, http.StatusUnauthorized, failureJSON{
			Error: "the token is missing or wrong: open the address that `jarvis serve` prints, or send its token as `Authorization: Bearer`", Code: unauthorized,
		})
	default:
		s.mux.ServeHTTP(w, r)
	}
}

// foreign says why a request is not from this machine's user or from our own page, or returns "".
//
// A site that points its name at 127.0.0.1 still sends that name as Host. The port is
// not compared with ours, so that a tunnel may forward from another.
func foreign(r *http.Request) string {
	if host := (&url.URL{Host: r.Host}).Hostname(); !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, strings.ToLower(host)) {
		return "this server answers only to the host names 127.0.0.1 and localhost"
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	// Browsers send no Origin for an image or a link. A link to the page itself is welcome.
	if origin != "" && !strings.EqualFold(origin, "http://"+r.Host) || r.URL.Path != "/" && (site == "cross-site" || site == "same-site") {
		return "this server answers only its own page"
	}
	return ""
}
