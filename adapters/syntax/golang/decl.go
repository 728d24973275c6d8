package golang

import (
	"go/ast"
	"go/token"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/golang"
)

func (w *walker) decl(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		w.function(decl)
	case *ast.GenDecl:
		var repeated facts.ExprID // the value that a constant with none takes from the one before
		for _, spec := range decl.Specs {
			var whole ast.Node = spec
			if !decl.Lparen.IsValid() {
				whole = decl
			}
			switch spec := spec.(type) {
			case *ast.ImportSpec:
				w.importSpec(spec)
			case *ast.TypeSpec:
				w.typeSpec(spec, whole, doc(spec.Doc, decl.Doc, spec.Comment))
			case *ast.ValueSpec:
				repeated = w.valueSpec(decl, spec, whole, repeated)
			}
		}
	}
}

func (w *walker) declare(name *ast.Ident, kind domain.Kind, whole ast.Node, signature, doc string, flags facts.Flags) facts.DeclID {
	if name.IsExported() {
		flags |= facts.Exported
	}
	return w.Declare(facts.Decl{
		Name: name.Name, Kind: kind, Flags: flags, Span: w.span(whole), NameSpan: w.span(name),
		Signature: language.Signature(signature), Doc: doc,
	})
}

// local is the flag of a type declared at the node at hand.
func (w *walker) local() facts.Flags {
	if w.bodies > 0 {
		return facts.Local
	}
	return 0
}

func (w *walker) function(decl *ast.FuncDecl) {
	id := w.declare(decl.Name, domain.KindFunction, decl, w.source(decl.Pos(), decl.Type.End()), doc(decl.Doc), 0)
	d := w.Decl(id)
	w.Enter(id)
	defer w.Leave()
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		w.receiver(d, decl.Recv.List[0])
	} else if w.Header.Test && isTestName(d.Name) {
		d.Flags |= facts.Test
	}
	w.typeParams(decl.Type.TypeParams)
	var returned facts.ExprID
	d.Params, d.Type, returned = w.withBody(decl.Type, decl.Body, true)
	d.Value = w.Like(0, returned)
}

func isTestName(name string) bool {
	for _, prefix := range []string{"Test", "Benchmark", "Fuzz", "Example"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return rest == "" || rest[0] < 'a' || rest[0] > 'z'
		}
	}
	return false
}

func (w *walker) receiver(method *facts.Decl, field *ast.Field) {
	owner, params := typeName(field.Type)
	if owner == nil {
		return
	}
	method.Kind, method.Owner = domain.KindMethod, owner.Name
	self := w.Instance(w.Use(w.span(owner), w.Name(owner.Name, 0)))
	for i, param := range params {
		w.bind(param, w.Custom(rules.OpTypeParameter, self, i))
	}
	if !w.plain {
		self = w.Itself(self)
	}
	for _, name := range field.Names {
		w.bind(name, self)
	}
}

// typeName takes *pkg.Name[A, B] apart into its name and arguments.
func typeName(t ast.Expr) (*ast.Ident, []ast.Expr) {
	var args []ast.Expr
	for {
		switch e := t.(type) {
		case *ast.Ident:
			return e, args
		case *ast.SelectorExpr:
			return e.Sel, args
		case *ast.StarExpr:
			t = e.X
		case *ast.ParenExpr:
			t = e.X
		case *ast.IndexExpr:
			t, args = e.X, []ast.Expr{e.Index}
		case *ast.IndexListExpr:
			t, args = e.X, e.Indices
		default:
			return nil, nil
		}
	}
}

func fields(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

func (w *walker) typeParams(list *ast.FieldList) {
	for _, field := range fields(list) {
		var params []*facts.Decl
		for _, name := range field.Names {
			params = append(params, w.TypeParameter(name.Name, w.span(name)))
		}
		bound := w.typ(field.Type)
		for _, param := range params {
			param.Bases = []facts.ExprID{bound}
		}
	}
}

// signature walks the parameters and results of a function that has no body.
func (w *walker) signature(t *ast.FuncType) (params []facts.Param, result facts.ExprID) {
	return w.params(t.Params), w.resultOf(w.params(t.Results))
}

func (w *walker) resultOf(results []facts.Param) facts.ExprID {
	switch len(results) {
	case 0:
		return w.Nothing()
	case 1:
		return results[0].Type
	}
	return w.Tuple(language.ParamTypes(results)...)
}

func (w *walker) params(list *ast.FieldList) []facts.Param {
	var params []facts.Param
	for _, field := range fields(list) {
		var p facts.Param
		if rest, ok := field.Type.(*ast.Ellipsis); ok {
			p.Type, p.Mode = w.typ(rest.Elt), facts.Variadic
		} else {
			p.Type = w.typ(field.Type)
		}
		if len(field.Names) == 0 {
			params = append(params, p)
		}
		for _, name := range field.Names {
			p.Name = name.Name
			params = append(params, p)
		}
	}
	return params
}

// bindParams binds parameters or results. Those that are passed have the values of their callers.
func (w *walker) bindParams(params []facts.Param, passed bool) {
	for i, p := range params {
		if p.Name == "" {
			continue
		}
		value := p.Type
		if p.Mode&facts.Variadic != 0 {
			value = w.Builtin("slice", value)
		}
		switch {
		case !passed:
			w.unset[value] = true
		case !w.mayMatter(value):
		case p.Mode&facts.Variadic != 0:
			value = w.Rest(value, i, false)
		default:
			value = w.Parameter(value, i, p.Name, 0)
		}
		w.Bind(facts.Variable{Name: p.Name, Value: value})
	}
}

func (w *walker) typeSpec(spec *ast.TypeSpec, whole ast.Node, doc string) {
	kind, head := domain.KindType, spec.End()
	switch t := spec.Type.(type) {
	case *ast.StructType:
		kind, head = domain.KindStruct, t.Pos()+token.Pos(len("struct"))
	case *ast.InterfaceType:
		kind, head = domain.KindInterface, t.Pos()+token.Pos(len("interface"))
	default:
		if spec.Assign.IsValid() {
			kind = domain.KindAlias
		}
	}
	id := w.declare(spec.Name, kind, whole, "type "+w.source(spec.Pos(), head), doc, w.local())
	w.Enter(id)
	defer w.Leave()
	w.typeParams(spec.TypeParams)
	switch t := spec.Type.(type) {
	case *ast.StructType:
		w.structFields(t, 0)
	case *ast.InterfaceType:
		w.interfaceMethods(t)
	default:
		w.Decl(id).Type = w.typ(t)
	}
}

func (w *walker) structFields(t *ast.StructType, flags facts.Flags) {
	for _, field := range fields(t.Fields) {
		if len(field.Names) == 0 {
			w.embedded(field, flags)
		}
		var shared facts.ExprID
		for i, name := range field.Names {
			id := w.declare(name, domain.KindField, field, name.Name+" "+w.typeText(field.Type),
				doc(field.Doc, field.Comment), flags|callable(field.Type))
			if i == 0 {
				w.Enter(id)
				shared = w.typ(field.Type)
				w.tag(field.Tag)
				w.Leave()
			}
			w.Decl(id).Type = shared
		}
	}
}

// typeText is a type's source, without the members of a literal one.
func (w *walker) typeText(t ast.Expr) string {
	if t == nil {
		return ""
	}
	text, _, _ := strings.Cut(w.source(t.Pos(), t.End()), "{\n")
	text, _, _ = strings.Cut(text, "{\r\n")
	return text
}

// embedded makes a field with no name a base, and a field named after its type.
func (w *walker) embedded(field *ast.Field, flags facts.Flags) {
	base := w.typ(field.Type)
	w.Base(base)
	if name, _ := typeName(field.Type); name != nil {
		id := w.declare(name, domain.KindField, field, w.typeText(field.Type), doc(field.Doc, field.Comment), flags|facts.Embedded)
		w.Decl(id).Type = base
	}
}

func (w *walker) interfaceMethods(t *ast.InterfaceType) {
	for _, field := range fields(t.Methods) {
		signature, isMethod := field.Type.(*ast.FuncType)
		if !isMethod || len(field.Names) == 0 {
			w.embedded(field, facts.Hidden)
			continue
		}
		id := w.declare(field.Names[0], domain.KindMethod, field, w.source(field.Pos(), field.End()),
			doc(field.Doc, field.Comment), facts.Abstract)
		w.Enter(id)
		w.Decl(id).Params, w.Decl(id).Type = w.signature(signature)
		w.Leave()
	}
}

func callable(e ast.Expr) facts.Flags {
	switch e.(type) {
	case *ast.FuncType, *ast.FuncLit:
		return facts.Callable
	}
	return 0
}

// valueSpec declares variables or constants, and returns what a following constant would repeat.
func (w *walker) valueSpec(decl *ast.GenDecl, spec *ast.ValueSpec, whole ast.Node, repeated facts.ExprID) facts.ExprID {
	if w.bodies > 0 {
		return w.localSpec(spec, repeated)
	}
	kind := domain.KindVariable
	if decl.Tok == token.CONST {
		kind = domain.KindConstant
	}
	var declaredType, all facts.ExprID
	for i, name := range spec.Names {
		var value ast.Expr
		if i < len(spec.Values) {
			value = spec.Values[i]
		}
		flags := callable(spec.Type) | callable(value)
		if name.Name == "_" {
			flags = facts.Hidden
		}
		id := w.declare(name, kind, whole, w.valueSignature(decl.Tok, name, spec.Type, value), doc(spec.Doc, spec.Comment, decl.Doc), flags)
		d := w.Decl(id)
		w.Enter(id)
		if i == 0 {
			declaredType = w.typ(spec.Type)
		}
		switch d.Type = declaredType; {
		case len(spec.Values) == 0:
			d.Value = repeated
		case len(spec.Values) == len(spec.Names):
			d.Value = w.expr(value)
		default:
			if i == 0 {
				all = w.expr(value)
			}
			d.Value = w.nth(spec.Values[0], all, i)
		}
		if w.plain && !w.isString(d.Value) && w.Peek(d.Value).Op != facts.OpName {
			d.Value = w.like(d.Value, 0)
		}
		w.Leave()
		repeated = w.First(d.Type, d.Value)
	}
	return repeated
}

func (w *walker) valueSignature(keyword token.Token, name *ast.Ident, t, value ast.Expr) string {
	signature := keyword.String() + " " + name.Name + " " + w.typeText(t)
	if value != nil {
		first, _, _ := strings.Cut(w.source(value.Pos(), value.End()), "\n")
		signature += " = " + domain.Clip(first, 80)
	}
	return signature
}
