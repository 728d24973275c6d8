package secret

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"slices"
)

// digit is a character of base64, which JSON may have escaped.
const digit = `(?:[A-Za-z0-9+/=]|\\+/|\\+u00(?:2[BbFf]|3[Dd]))`

var (
	// armour matches the lines around a key in PEM, OpenSSH, SSH2, PGP, OpenVPN and PuTTY. The first or second group is set at its start.
	armour = regexp.MustCompile(`-{3,} ?(?:(BEGIN)|END)[^\n-]{0,40}?(?:PRIVATE KEY|SECRET KEY|Static key)[ A-Z0-9]{0,6}-{3,}|(Private-Lines: \d+)|Private-MAC:`)
	// boundary matches a quote, in the first group, or the end of a line, be it real or escaped.
	boundary = regexp.MustCompile("(\\\\*[\"'`])|\r|\n|\\\\+(?:[nr]|u000[AaDd])|&#(?:1[03]|x[AaDd]);|<br ?/?>")
	// row matches a line of a key, perhaps in a comment, a diff or a continued string. The group is its content.
	row = regexp.MustCompile(`^(?:[\s#*>;/-]|\\+t)*((?:` + digit + `|[_-])*)[\s\\]*$`)
	// header matches the other lines that a key may have.
	header = regexp.MustCompile(`^[\s#*>;/]*(?:Proc-Type|DEK-Info|Version|Comment|Hash|Charset|Subject):`)
	// longRun is too long to be a word.
	longRun = regexp.MustCompile(digit + `{40,}`)
	// wrapped matches PEM that is encoded in base64 once more, as Kubernetes stores it.
	wrapped = regexp.MustCompile(wrappedStart + `[A-Za-z0-9+/]{38,}(?:\r?\n[ \t]*[A-Za-z0-9+/]{40,})*=*`)
	// ageKey matches a key of age or SOPS, which is one word. The group is its secret part.
	ageKey = regexp.MustCompile(`AGE-SECRET-KEY-(?:PQ-)?1([0-9A-Z]{58,})`)
	// webKey matches a private member of a JSON Web Key, in JSON or in code. The group is its value.
	webKey = regexp.MustCompile(`\b(?:[dkpq]|d[pq]|qi)\\*["']?\s*(?::|=>?)\s*\\*["']([\w-]{22,})`)
	// loneRow matches a line that holds a full row of a key and no other word.
	loneRow = regexp.MustCompile(`^[^A-Za-z0-9]*?([A-Za-z0-9+/]{64,76})(?:\\[nr]|[^A-Za-z0-9])*$`)
	letter  = regexp.MustCompile(`[A-Za-z]`)
)

// wrappedStart is "-----BEGIN" in base64.
const wrappedStart = "LS0tLS1CRUdJTi"

// BlankKeys returns a text in which each character of a private key is an x. Quotes, escapes
// and code between the key's lines stay, so the text parses as before and no position moves.
func BlankKeys(text []byte) []byte {
	if !slices.ContainsFunc([]string{"PRIVATE KEY", "SECRET KEY", "Static key", "Private-Lines", "AGE-SECRET-KEY-", "kty", wrappedStart}, func(hint string) bool { return bytes.Contains(text, []byte(hint)) }) {
		return text
	}
	text = bytes.Clone(text)
	marks := armour.FindAllSubmatchIndex(text, -1)
	begins := func(i int) bool { return marks[i][2] >= 0 || marks[i][4] >= 0 }
	for i, mark := range marks {
		switch {
		case !begins(i):
		case i+1 < len(marks):
			blankBody(text[mark[1]:marks[i+1][0]], !begins(i+1))
		default:
			blankBody(text[mark[1]:], false)
		}
	}
	keys := ageKey.FindAllSubmatch(text, -1)
	if bytes.Contains(text, []byte("kty")) {
		keys = append(keys, webKey.FindAllSubmatch(text, -1)...)
	}
	for _, key := range keys {
		blank(key[1])
	}
	for _, run := range wrapped.FindAll(text, -1) {
		if start, _ := base64.StdEncoding.DecodeString(string(run[:52])); armour.Match(start) { // the run is all base64
			blank(run)
		}
	}
	return text
}

// BlankLine is BlankKeys for one line without those around it. It takes any full row of base64 for a key's.
func BlankLine(line []byte) []byte {
	line = bytes.Clone(BlankKeys(line))
	if row := loneRow.FindSubmatch(line); row != nil && len(bytes.Trim(row[1], "0123456789abcdefABCDEF")) > 0 { // not a hash
		blank(row[1])
	}
	return line
}

// blankBody blanks what follows the start of a key, up to its end if it is closed. Code that
// reads or writes keys spells both marks too, so it stops at the first text that no key has.
func blankBody(body []byte, closed bool) {
	const shortestWord = 6
	var (
		quoted  = true // the mark is in a string or in plain text, and each quote leaves or enters one
		code    bool   // a name came between two strings
		inKey   bool   // a line of the key was found
		stopped bool
	)
	for len(body) > 0 && (closed || !stopped) {
		piece, quote := body, false
		if at := boundary.FindSubmatchIndex(body); at != nil {
			piece, body, quote = body[:at[0]], body[at[1]:], at[2] >= 0
		} else {
			body = nil
		}
		long := blankRuns(piece)
		quoted = quoted || long // an apostrophe may have passed for a quote
		switch line := row.FindSubmatch(piece); {
		case !quoted:
			code = code || letter.Match(piece)
			stopped = stopped || !closed && code
		case long:
			inKey, stopped = true, false
			blank(piece[bytes.LastIndexAny(bytes.TrimRight(piece, " \t\\"), " \t")+1:]) // the last line, where spaces part the lines
		case stopped || header.Match(piece) || line != nil && len(line[1]) == 0:
		case line != nil && (inKey || len(line[1]) >= shortestWord && (!quote || closed && !code)):
			blank(line[1])
			stopped = !closed
		default:
			stopped = true
		}
		quoted = quoted != quote
	}
}

// blankRuns blanks, in place, the long runs of base64 in a line, and reports whether there were any.
func blankRuns(line []byte) (found bool) {
	for _, run := range longRun.FindAll(line, -1) {
		if bytes.ContainsAny(run, "0123456789+=") { // a long name has none of these
			blank(run)
			found = true
		}
	}
	return found
}

// blank leaves the slashes that may start a comment, the backslashes that may continue a line, and white space.
func blank(run []byte) {
	run = bytes.TrimRight(bytes.TrimLeft(run, "/"), " \t\\")
	for i, c := range run {
		if c > ' ' {
			run[i] = 'x'
		}
	}
}
