package python

import (
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// relations are the fields that lead from one model of an ORM to another, by how the names of their classes end.
var relations = []struct {
	maker, target, reverse string
	// suffix follows the model's name in that of a reverse field that is given none. It is "+" where there is no such field.
	suffix      string
	forth, back int
}{
	{"ForeignKey", "to", "related_name", "_set", rules.One, rules.Many},
	{"OneToOneField", "to", "related_name", "", rules.One, rules.One},
	{"ManyToManyField", "to", "related_name", "_set", rules.Many, rules.Many},
	{"relationship", "argument", "backref", "+", rules.OneOrMany, rules.OneOrMany},
}

// offerModel lets other files find a class that may be a model by its name alone, as the strings in relations do.
func (w *walker) offerModel(id facts.DeclID, bases tree.Node) {
	if d := w.Decl(id); d.Parent == 0 && len(d.Bases) > 0 && strings.Contains(w.Header.Path, "model") {
		d.Flags |= facts.Shared
	}
	for base := range bases.Children() {
		if origin := w.origin(base); strings.HasPrefix(origin, "django.") && oneOf(lastName(base), "AbstractUser", "AbstractBaseUser") {
			w.offer(rules.UserModel, base, w.Ref(id), nil)
		}
	}
}

// offer declares a value that any file can find by a name, and that is no symbol.
func (w *walker) offer(name string, at tree.Node, value facts.ExprID, on []facts.ExprID) {
	span := domain.Span{Start: w.span(at).Start, End: w.span(at).Start}
	w.Declare(facts.Decl{Name: name, Kind: domain.KindVariable, Flags: facts.Hidden | facts.Shared, Span: span, NameSpan: span, Value: value, Bases: on})
}

// relation gives the value of a class's field, and declares its reverse, if the call that it is assigned makes a relation.
func (w *walker) relation(field facts.DeclID, call tree.Node, value facts.ExprID) facts.ExprID {
	if call.Kind() != "call" || w.frame.kind != classFrame {
		return value
	}
	for _, r := range relations {
		if !strings.HasSuffix(lastName(call.Child(0)), r.maker) {
			continue
		}
		class := w.Decl(field).Parent
		target, reverse := call.Child(1).Child(0), strings.ToLower(w.Decl(class).Name)+r.suffix
		for arg := range call.Child(1).Children() {
			switch given := arg.Field("value"); arg.Field("name").Text() {
			case r.target:
				target = given
			case r.reverse:
				if given.Kind() == "call" { // backref("name", lazy="dynamic")
					given = given.Child(1).Child(0)
				}
				reverse = content(given).Text()
			}
		}
		model := w.model(class, target)
		if model == 0 {
			break
		}
		if identifier.MatchString(reverse) {
			w.offer(reverse, call, w.Custom(rules.OpRelated, w.Ref(class), r.back), []facts.ExprID{w.Custom(rules.OpRelated, model, rules.One)})
		}
		return w.Like(w.Custom(rules.OpRelated, model, r.forth), value)
	}
	return value
}

// model is the class that a relation names, in code or in a string such as "self" or "shop.Item".
func (w *walker) model(class facts.DeclID, n tree.Node) facts.ExprID {
	switch text := content(n).Text(); {
	case text == "self":
		return w.Ref(class)
	case text != "":
		return w.Custom(rules.OpModel, w.Ref(class), 0, w.Named(text, 0))
	case n.Kind() == "attribute":
		return w.Member(w.model(class, n.Child(0)), lastName(n), 0)
	case n.Kind() == "identifier":
		return w.Name(n.Text(), 0)
	}
	return 0
}
