package web

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/domain"
)

const (
	tokenFile = "serve-token"
	// launchLifetime is how long a browser may take to start.
	launchLifetime = 2 * time.Minute
	// unauthorized is the code of a request without a valid token.
	unauthorized domain.Code = "unauthorized"
)

var tokenForm = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// LoadToken returns the token that a data directory keeps. It makes a new one if
// there is none, or if other users could read the old one.
func LoadToken(dataDir string) (string, error) {
	token, err := loadToken(filepath.Join(dataDir, tokenFile))
	if err != nil && domain.CodeOf(err) == domain.Internal {
		err = domain.Errorf(domain.Unavailable, "cannot keep the server's token: %w; set JARVIS_DATA_DIR to a folder that can be written", err)
	}
	return token, err
}

func loadToken(path string) (_ string, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := unix.Flock(int(file.Fd()), unix.LOCK_EX); err != nil { // two servers may start at once
		return "", err
	}
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(file, 100))
	switch token := strings.TrimSpace(string(text)); {
	case err != nil:
		return "", err
	case token != "" && !tokenForm.MatchString(token):
		return "", datadir.Foreign(path)
	case token != "" && info.Mode().Perm()&0o077 == 0:
		return token, nil
	}
	if err := errors.Join(file.Chmod(0o600), file.Truncate(0)); err != nil {
		return "", err
	}
	token := rand.Text()
	_, err = file.WriteAt([]byte(token+"\n"), 0)
	return token, err
}

// launchToken stands in for the token in the address that a browser is started with,
// since every user of the machine can read a program's arguments.
type launchToken struct {
	text    string
	expires time.Time
}

// LaunchToken returns a token that is good until a page trades it for the lasting one, and for two minutes at most.
func (s *Server) LaunchToken() string {
	launch := &launchToken{rand.Text(), time.Now().Add(launchLifetime)}
	s.launch.Store(launch)
	return launch.text
}

// authorized reports whether a request holds a token. No cookie is used, since a
// browser would send it to every other port of this machine too.
func (s *Server) authorized(r *http.Request) bool {
	given := r.URL.Query().Get("token")
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		given = token
	}
	matches := func(token string) bool {
		return token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
	}
	if matches(s.options.Token) {
		return true
	}
	launch := s.launch.Load()
	if launch == nil || !matches(launch.text) || time.Now().After(launch.expires) {
		return false
	}
	sockets, _ := os.ReadFile("/proc/net/tcp") // only Linux has it
	sockets6, _ := os.ReadFile("/proc/net/tcp6")
	return !ofAnotherUser(string(sockets)+string(sockets6), r.RemoteAddr, os.Getuid()) &&
		(r.URL.Path != "/api/token" || s.launch.CompareAndSwap(launch, nil))
}

// ofAnotherUser reports whether Linux's table of sockets shows that a client's port belongs
// to another user. Root does not count: it can read the token anyway, and relays for WSL.
func ofAnotherUser(sockets, client string, user int) bool {
	const localAddress, owner = 1, 7 // columns
	address, _ := netip.ParseAddrPort(client)
	port := fmt.Sprintf(":%04X", address.Port())
	for line := range strings.Lines(sockets) {
		if fields := strings.Fields(line); len(fields) > owner && strings.HasSuffix(fields[localAddress], port) &&
			fields[owner] != "0" && fields[owner] != strconv.Itoa(user) {
			return true
		}
	}
	return false
}
