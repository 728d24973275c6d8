package kotlin

func isModifier(word []byte) bool {
	switch string(word) {
	case "abstract", "actual", "annotation", "companion", "const", "crossinline", "data", "enum", "expect", "external", "final", "infix",
		"inline", "inner", "internal", "lateinit", "noinline", "open", "operator", "override", "private", "protected", "public", "sealed",
		"suspend", "tailrec", "value", "vararg":
		return true
	}
	return false
}

// word mends a keyword, a name or a number. A name that the grammar would take for a keyword gets another first letter.
func (m *mender) word(t token, in *bracket) {
	word := m.text[t.start:t.end]
	if m.keyword(t, in) {
		return
	}
	switch {
	case isModifier(word):
		if m.isName(t) {
			word[0] = '_'
		} else if t.first && m.beforeConstructor(in) {
			m.join(t)
		}
	case word[0] == 'e': // the scanner ends a statement before any such word but else
		word[0] = '_'
	case word[0] == 'i' && len(word) > 2 && (m.byteAt(t.start-1) == '!' || word[1] == 'n' && word[2] <= '_' || m.has(t.start, "import")):
		word[0] = '_'
	case m.has(t.start, "0b"), m.has(t.start, "0B"):
		word[1] = 'x'
	}
}

// isName reports whether the word of a modifier, which has just been read, is a name here.
func (m *mender) isName(t token) bool {
	next := m.peek()
	if c := m.byteAt(next.start); !isWordByte(c) {
		return c != '@' && c != '`' && !m.is(t, "suspend")
	}
	return m.is(next, "is") || m.is(next, "as") || m.is(next, "in") || m.is(next, "to") || next.first && !m.startsDeclaration(next) && !t.first
}

// beforeConstructor reports whether this is the head of a class, before the keyword of its primary constructor.
func (m *mender) beforeConstructor(in *bracket) bool {
	const maxTokens = 40
	if in.awaits != members || in.constructed {
		return false
	}
	ahead, depth := m.lexer, 0
	for range maxTokens {
		switch t := ahead.next(); {
		case m.is(t, "("):
			depth++
		case m.is(t, ")"):
			depth--
		case depth == 0 && m.is(t, "constructor"):
			return true
		case depth == 0 && (m.is(t, "fun") || m.is(t, "val") || m.is(t, "var") || m.is(t, "class") || m.is(t, "{") || m.is(t, "}")):
			return false
		}
	}
	return false
}

// keyword reports whether a word is one, and notes or mends what it starts.
func (m *mender) keyword(t token, in *bracket) bool {
	switch string(m.text[t.start:t.end]) {
	case "else", "import":
	case "class", "object", "interface":
		if !m.is(m.prev, ":") {
			in.awaits, in.delegate, in.constructed = members, 0, !m.is(t, "class")
		}
		if m.is(m.prev, "fun") {
			m.blank(m.prev.start, m.prev.end)
		}
	case "fun", "val", "var", "typealias", "init":
		in.awaits, in.typed = plain, true
	case "when":
		in.awaits = entries
	case "constructor":
		if in.awaits == members && !in.constructed {
			m.join(t)
		} else {
			in.awaits = plain
		}
	case "is":
		in.tests = in.tests || t.first && in.role == entries
	case "if":
		if in.tests && !m.is(m.prev, ">") { // a guard
			copy(m.text[t.start:], ", ")
		}
	case "in":
		if t.first && in.role == entries {
			m.blank(t.start, t.end)
		}
	default:
		return m.continuation(t, in)
	}
	return true
}

// continuation joins to the line before one that starts with a word that no statement can start with.
func (m *mender) continuation(t token, in *bracket) bool {
	switch string(m.text[t.start:t.end]) {
	case "as":
	case "catch", "finally":
		if !m.is(m.prev, "}") {
			return false
		}
	case "by", "where":
		next := m.peek()
		if next.first || !isWordByte(m.byteAt(next.start)) || m.is(m.prev, ".") {
			return false
		}
		if in.awaits == members && m.is(t, "by") {
			in.delegate = t.start
		}
	default:
		return false
	}
	if t.first {
		m.join(t)
	}
	return true
}
