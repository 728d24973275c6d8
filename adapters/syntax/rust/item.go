package rust

import (
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/rust"
)

func (w *walker) items(list tree.Node) {
	for n := range list.Children() {
		switch {
		case w.item(n):
		case n.Kind() == "macro_invocation":
			w.itemMacro(n)
		case n.Kind() == "expression_statement", n.Kind() == "ERROR":
			w.items(n)
		default:
			w.expr(n, 0)
		}
	}
}

// item walks n if it is an item.
func (w *walker) item(n tree.Node) bool {
	switch n.Kind() {
	case "function_item", "function_signature_item":
		w.function(n)
	case "struct_item", "union_item":
		w.structure(n)
	case "enum_item":
		w.enum(n)
	case "trait_item":
		w.trait(n)
	case "impl_item":
		w.impl(n)
	case "type_item", "associated_type":
		w.alias(n)
	case "const_item", "static_item":
		w.constant(n)
	case "mod_item":
		w.module(n)
	case "foreign_mod_item":
		w.items(n.Field("body"))
	case "use_declaration":
		w.useTree(n.Field("argument"), 0, "")
	case "extern_crate_declaration":
		w.externCrate(n)
	case "macro_definition":
		w.macroRules(n)
	case "attribute_item", "inner_attribute_item":
		w.attribute(n.Child(0))
	default:
		return false
	}
	return true
}

func attributes(n tree.Node) []tree.Node {
	var found []tree.Node
	for n = n.Prev(); n.Kind() == "attribute_item" || n.IsComment(); n = n.Prev() {
		if !n.IsComment() {
			found = append(found, n.Child(0))
		}
	}
	slices.Reverse(found)
	return found
}

// decorators names an item's attributes, with those that a cfg_attr gives it in some builds.
func decorators(n tree.Node) []string {
	var names []string
	for _, attribute := range attributes(n) {
		names = append(names, attribute.Child(0).Text())
		if attribute.Child(0).Text() != "cfg_attr" {
			continue
		}
		for token := range attribute.Field("arguments").Children() {
			if token.Prev().Text() != "," {
				continue
			}
			path := token.Text()
			for ; token.Next().Text() == "::"; token = token.Next().Next() {
				path += "::" + token.Next().Next().Text()
			}
			names = append(names, path)
		}
	}
	return names
}

// attribute records the code that an attribute names. A derive may be the repository's own macro.
func (w *walker) attribute(n tree.Node) {
	w.namesInStrings(n.Child(0).Text(), n.Field("arguments"))
	switch n.Child(0).Text() {
	case "allow", "warn", "deny", "forbid", "expect", "cfg", "cfg_attr", "doc":
	case "derive":
		for token := range n.Field("arguments").Children() {
			if token.Kind() == "identifier" && token.Next().Text() != "::" && token.Prev().Text() != "::" {
				w.use(token, w.Name(name(token), facts.Macros))
			}
		}
	default:
		w.paths(n.Field("arguments"))
	}
}

// declare declares the item n, or gives 0 if it has no name yet.
func (w *walker) declare(n tree.Node, kind domain.Kind, space facts.Space) facts.DeclID {
	ident := n.Field("name")
	if name(ident) == "" {
		return 0
	}
	head := n.Text()
	if body := n.Field("body"); body.OK() && body.Kind() != "ordered_field_declaration_list" {
		head = head[:body.Span().Start-n.Span().Start]
	} else if n.Field("value").OK() || kind == domain.KindMacro {
		head, _, _ = strings.Cut(head, "\n")
	}
	comments := slices.DeleteFunc(n.Comments("attribute_item"), func(c string) bool {
		return !strings.HasPrefix(c, "///") && !strings.HasPrefix(c, "/**")
	})
	d := facts.Decl{
		Name: name(ident), Kind: kind, Space: space, Span: w.span(n), NameSpan: w.span(ident),
		Signature: language.Signature(head), Doc: language.Doc(comments...), Decorators: decorators(n),
	}
	holder := w.Decl(w.Current())
	if n.Find("visibility_modifier").Text() == "pub" || holder.Kind == domain.KindExtension && len(holder.Bases) > 0 ||
		(holder.Kind == domain.KindInterface || holder.Kind == domain.KindEnum) && holder.Flags.Has(facts.Exported) {
		d.Flags |= facts.Exported
	}
	if w.inBody {
		d.Flags |= facts.Local
	}
	for _, attribute := range attributes(n) {
		d.Flags |= attributeFlags(attribute)
	}
	if w.instance != nil {
		w.instance.place(&d, !slices.Contains(templateKinds, n.Kind()))
	}
	return w.Declare(d)
}

func attributeFlags(attribute tree.Node) facts.Flags {
	path := attribute.Child(0).Text()
	switch path[strings.LastIndexByte(path, ':')+1:] {
	case "test", "bench", "rstest", "test_case", "quickcheck":
		return facts.Test
	case "cfg":
		return facts.Merges // namesakes for different configurations are one symbol
	case "macro_export":
		return facts.Exported
	}
	return 0
}

// within walks the inside of a declaration, where items are its members.
func (w *walker) within(id facts.DeclID, walk func(d *facts.Decl)) {
	if id == 0 {
		return
	}
	inBody, self := w.inBody, w.self
	w.inBody = false
	w.Enter(id)
	walk(w.Decl(id))
	w.Leave()
	w.inBody, w.self = inBody, self
}

func (w *walker) isMember() bool {
	kind := w.Decl(w.Current()).Kind
	return kind == domain.KindExtension || kind == domain.KindInterface
}

func (w *walker) function(n tree.Node) {
	kind, space := domain.KindFunction, facts.Values
	if w.isMember() {
		kind, space = domain.KindMethod, facts.Values|facts.Methods
	} else if slices.ContainsFunc(attributes(n), func(a tree.Node) bool { return strings.HasPrefix(a.Text(), "proc_macro") }) {
		space |= facts.Macros
	}
	id := w.declare(n, kind, space)
	for _, attribute := range attributes(n) {
		if id != 0 && w.instance == nil {
			w.decorate(id, attribute)
		}
	}
	w.within(id, func(d *facts.Decl) {
		w.generics(n)
		takesSelf := w.parameters(n.Field("parameters"), d)
		if kind == domain.KindMethod && !takesSelf {
			d.Flags, d.Space = d.Flags|facts.Static, facts.Values
		}
		if d.Type = w.Nothing(); n.Field("return_type").OK() {
			d.Type = w.typ(n.Field("return_type"))
		}
		if body := n.Field("body"); body.OK() && w.instance == nil {
			outer := w.returns
			w.returns = nil
			last := w.expr(body, d.Type)
			if n.Field("return_type").OK() {
				d.Value = w.Like(0, w.Union(append(w.returns, last)...))
			}
			w.returns = outer
		} else if kind == domain.KindMethod && !body.OK() {
			d.Flags |= facts.Abstract
		}
	})
}

func (w *walker) parameters(list tree.Node, d *facts.Decl) (takesSelf bool) {
	for p := range list.Children() {
		switch pattern := p.Field("pattern"); {
		case p.Kind() == "self_parameter":
			takesSelf = true
			w.bind("self", w.self)
		case pattern.Kind() == "self":
			takesSelf = true
			w.bind("self", w.typ(p.Field("type")))
		case p.Kind() == "parameter":
			t := w.typ(p.Field("type"))
			w.pattern(pattern, w.Parameter(t, len(d.Params), pattern.Text(), 0))
			d.Params = append(d.Params, facts.Param{Name: pattern.Text(), Type: t})
		}
	}
	return takesSelf
}

func (w *walker) structure(n tree.Node) {
	space := facts.Types
	if n.Field("body").Kind() != "field_declaration_list" {
		space |= facts.Values
	}
	id := w.declare(n, domain.KindStruct, space)
	w.within(id, func(*facts.Decl) {
		w.generics(n)
		w.self = w.Self(id)
		w.fields(n.Field("body"))
	})
}

// fields declares the fields of a struct or a variant, and returns the types of those that have no names.
func (w *walker) fields(list tree.Node) (positional []facts.ExprID) {
	for field := range list.Children() {
		if field.Kind() == "field_declaration" {
			w.within(w.declare(field, domain.KindField, rules.Fields), func(d *facts.Decl) {
				if d.Type = w.typ(field.Field("type")); field.Field("type").Kind() == "function_type" {
					d.Flags |= facts.Callable
				}
			})
		} else if field.Kind() == "attribute_item" {
			w.attribute(field.Child(0))
		} else if field.FieldName() == "type" {
			t := w.typ(field)
			w.Declare(facts.Decl{
				Name: strconv.Itoa(len(positional)), Kind: domain.KindField, Space: rules.Fields, Flags: facts.Hidden,
				Span: w.span(field), NameSpan: w.span(field), Type: t,
			})
			positional = append(positional, t)
		}
	}
	return positional
}

func (w *walker) enum(n tree.Node) {
	id := w.declare(n, domain.KindEnum, facts.Types)
	w.within(id, func(*facts.Decl) {
		w.generics(n)
		w.self = w.Instance(w.Ref(id), w.Decl(id).TypeParams...)
		for variant := range n.Field("body").Children() {
			if w.item(variant) { // an attribute
				continue
			}
			w.within(w.declare(variant, domain.KindEnumMember, facts.Types|facts.Values), func(d *facts.Decl) {
				d.Type = w.self
				if positional := w.fields(variant.Field("body")); len(positional) > 0 {
					d.Type = w.Func(w.self, positional...)
				}
				w.expr(variant.Field("value"), 0)
			})
		}
	})
}

func (w *walker) trait(n tree.Node) {
	id := w.declare(n, domain.KindInterface, facts.Types)
	w.within(id, func(*facts.Decl) {
		w.self = w.Self(id)
		w.generics(n)
		for _, bound := range w.bounds(n.Field("bounds")) {
			w.Base(bound)
		}
		w.items(n.Field("body"))
		for method := range n.Field("body").Children() {
			if strings.HasPrefix(method.Kind(), "function_") {
				w.mark(rules.MethodMark+name(method.Field("name")), w.span(method), 0, 0)
			}
		}
	})
}

// mark leaves something for the rules to find by its name from any file.
func (w *walker) mark(name string, span domain.Span, flags facts.Flags, value facts.ExprID) {
	w.Declare(facts.Decl{Name: name, Kind: domain.KindExtension, Flags: facts.Hidden | flags, Span: span, NameSpan: span, Type: value})
}

func (w *walker) impl(n tree.Node) {
	t, body := n.Field("type"), n.Field("body")
	id := w.Declare(facts.Decl{
		Name: typeName(t), Kind: domain.KindExtension, Flags: facts.Hidden, Span: w.span(n), NameSpan: w.span(t),
		Signature: language.Signature(strings.TrimSuffix(n.Text(), body.Text())), Decorators: decorators(n),
	})
	w.within(id, func(d *facts.Decl) {
		w.self = w.Self(id)
		w.generics(n)
		if v, _, bound := w.Lookup(d.Name, facts.Types); bound && (!v.Symbol || w.isTypeParameter(v.Value)) {
			d.Name = rules.Blanket
		}
		d.Type = w.typ(t)
		trait := n.Field("trait")
		if trait.OK() && !n.Find("!").OK() {
			w.Base(w.typ(trait))
		}
		w.items(body)
		// The prelude's traits take as an argument what the block gives as an associated type.
		if given := w.associated[slot{id, takesAssociated[typeName(trait)]}]; given != 0 && len(d.Bases) > 0 {
			d.Bases[0] = w.Instance(w.Peek(d.Bases[0]).X, given)
		}
	})
}

func (w *walker) isTypeParameter(e facts.ExprID) bool {
	ref := w.Peek(e)
	return ref.Op == facts.OpDecl && w.Decl(facts.DeclID(ref.N)).Kind == domain.KindTypeParameter
}

func (w *walker) alias(n tree.Node) {
	w.within(w.declare(n, domain.KindAlias, facts.Types), func(d *facts.Decl) {
		w.generics(n)
		if d.Type, d.Bases = w.typ(n.Field("type")), w.bounds(n.Field("bounds")); n.Kind() == "associated_type" {
			d.Flags |= facts.Abstract
		}
		w.associated[slot{d.Parent, d.Name}] = d.Type
	})
}

func (w *walker) constant(n tree.Node) {
	kind := domain.KindConstant
	if n.Kind() == "static_item" {
		kind = domain.KindVariable
	}
	w.within(w.declare(n, kind, facts.Values), func(d *facts.Decl) {
		if d.Type = w.typ(n.Field("type")); n.Field("type").Kind() == "function_type" {
			d.Flags |= facts.Callable
		}
		if d.Name == "_" {
			d.Flags |= facts.Hidden
		}
		d.Value = w.Like(0, w.expr(n.Field("value"), d.Type))
	})
}
