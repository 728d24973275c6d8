package template

import (
	"path"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// jinja is also Django's language, which has the same marks and fewer forms. So has Twig.
var (
	jinja = &Dialect{Name: "jinja", Family: "python", marks: jinjaMarks, read: readJinja}
	twig  = &Dialect{Name: "twig", Family: "php", marks: jinjaMarks, read: readJinja}

	jinjaMarks   = []delimiter{{"{#", "#}", comment}, {"{{", "}}", output}, {"{%", "%}", statement}}
	jinjaGrammar = &grammar{operators: domain.WordSet("and or not in is if else"), name: jinjaName}
)

// jinjaCalls has the tags and the functions whose first argument is a key.
var jinjaCalls = map[string]string{
	"extends": framework.Include, "include": framework.Include, "import": framework.Include, "from": framework.Include, "embed": framework.Include,
	"url": framework.NamedRoute, "url_for": framework.NamedRoute, "path": framework.NamedRoute,
	"trans": framework.Translate, "translate": framework.Translate, "_": framework.Translate, "gettext": framework.Translate,
}

var (
	// unreadBlocks are the tags whose content is no template.
	unreadBlocks = domain.WordSet("comment raw verbatim")
	builtinTags  = domain.WordSet("if elif else for empty block with set load macro call autoescape spaceless csrf_token static blocktrans blocktranslate")
	// builtinValues have no members of the repository's.
	builtinValues = domain.WordSet("loop forloop block")
)

func readJinja(r *reader) {
	unread := "" // the tag that ends what is being passed over
	for i := range r.pieces {
		piece := &r.pieces[i]
		p := r.parser(jinjaGrammar, piece.from, piece.to)
		_ = p.take("-") || p.take("+") || p.take("~")
		if piece.kind == output && unread == "" {
			if value := append(p.list(0), 0)[0]; r.Peek(value).Op == facts.OpCall {
				piece.value = value
			}
		}
		if piece.kind != statement {
			continue
		}
		switch name, start := p.word(); {
		case unread != "":
			if name == unread {
				unread = ""
			}
		case unreadBlocks[name]:
			unread = "end" + name
		case jinjaCalls[name] != "":
			piece.value = p.jinjaCall(name, start, 0)
		case name != "" && !strings.HasPrefix(name, "end"):
			if !builtinTags[name] {
				r.useTag(name, start)
			}
			p.list(0)
		}
	}
}

// jinjaCall reads the arguments of one of jinjaCalls.
func (p *parser) jinjaCall(name string, start int, closer byte) facts.ExprID {
	first, _ := p.literal(p.at, len(p.code))
	function, args := jinjaCalls[name], append(p.list(closer), 0)
	switch {
	case function == framework.Translate && first == hole: // Jinja's trans is a block
		return 0
	case function == framework.Include && strings.HasPrefix(first, "."):
		args[0] = p.key(path.Join(path.Dir(below(p.Header.Path, "templates")), first))
	}
	return p.call(function, span(start, start+len(name)), args[0])
}

// jinjaName takes a name for one of the context, unless it is called.
func jinjaName(p *parser, name string, start int) facts.ExprID {
	switch rest := p.code[p.at:]; {
	case builtinValues[name] && strings.HasPrefix(rest, "."):
		p.at = wordEnd(p.code, p.at+1)
	case !strings.HasPrefix(rest, "("):
	case jinjaCalls[name] != "":
		p.at++
		return p.jinjaCall(name, start, ')')
	default:
		p.useTag(name, start)
	}
	return 0
}
