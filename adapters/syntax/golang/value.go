package golang

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/domain/facts"
)

// This file keeps what expressions are as values, from which an application's routes and keys are read.

var standardRoots = strings.Fields(`C archive arena bufio builtin bytes cmp compress container context crypto database debug embed encoding errors expvar flag
	fmt go hash html image index internal io iter log maps math mime net os path plugin reflect regexp runtime simd slices sort strconv
	strings structs sync syscall testing text time unicode unique unsafe weak`)

// isPlain reports whether a file can be taken to hold no router, client or template: it imports only other parts of the
// standard library, and spells out no route. Of such a file only strings are kept, which keeps the index of a library small.
func isPlain(file *ast.File, text string) bool {
	return !spellsRoute(text) && !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		imported := strings.Trim(spec.Path.Value, "\"`")
		root, _, _ := strings.Cut(imported, "/")
		return !slices.Contains(standardRoots, root) || strings.HasPrefix(imported, "net/http") || strings.HasSuffix(imported, "/template")
	})
}

// spellsRoute reports whether a text has a path after a method, as in Get("/items" or "GET", "/items" or "GET /items".
func spellsRoute(text string) bool {
	for _, mark := range []string{`"/`, ` /`} {
		for before, rest, found := strings.Cut(text, mark); found; before, rest, found = strings.Cut(rest, mark) {
			before = strings.TrimRight(before[max(len(before)-16, 0):], `(", `)
			word := before[strings.LastIndexAny(before, `."`)+1:]
			if slices.ContainsFunc(routeWords, func(known string) bool { return strings.EqualFold(known, word) }) {
				return true
			}
		}
	}
	return false
}

var routeWords = strings.Fields("get post put patch delete any handle handlefunc route group mount")

// stringLiteral keeps the text of a string, unless that is prose.
func (w *walker) stringLiteral(e *ast.BasicLit) facts.ExprID {
	typed := w.Builtin("string")
	if isProse(e) {
		return typed
	}
	text, err := strconv.Unquote(e.Value)
	if err != nil {
		return typed
	}
	return w.Text(typed, text)
}

func isProse(e ast.Expr) bool {
	literal, ok := e.(*ast.BasicLit)
	return ok && literal.Kind == token.STRING && (len(literal.Value) > 256 || strings.Count(literal.Value, " ") > 1)
}

// like is Like for a type that may be a name, which has to keep the meaning that it has here.
func (w *walker) like(typed, value facts.ExprID) facts.ExprID {
	if w.Peek(typed).Op == facts.OpName {
		typed = w.First(typed)
	}
	if value == 0 {
		value = w.Union()
	}
	return w.Like(typed, value)
}

// shape is the expression of a type, without the Instance around a predeclared one.
func (w *walker) shape(typed facts.ExprID) facts.Expr {
	e := w.Peek(typed)
	if e.Op == facts.OpInstance && w.Peek(e.X).Op == facts.OpBuiltin {
		return w.Peek(e.X)
	}
	return e
}

func (w *walker) isString(typed facts.ExprID) bool {
	e := w.shape(typed)
	return e.Op == facts.OpBuiltin && e.Name == "string"
}

// mayMatter reports whether a value of a type may be a key, a router or a handler, or hold one.
func (w *walker) mayMatter(typed facts.ExprID) bool {
	switch e := w.shape(typed); {
	case w.plain:
		return w.isString(typed)
	case e.Op == facts.OpBuiltin && len(e.Args) > 0:
		return w.mayMatter(e.Args[len(e.Args)-1])
	case e.Op == facts.OpBuiltin:
		return e.Name == "string" || e.Name == "any"
	case e.Op == facts.OpInstance:
		named := w.Peek(e.X)
		return named.Op != facts.OpMember || !slices.Contains([]string{"testing", "context", "time", "io"}, w.Peek(named.X).Name)
	default:
		return e.Op != facts.OpNothing
	}
}

// isSite reports whether a call may hand something to a framework, or to a function that does.
func (w *walker) isSite(e *ast.CallExpr, args []facts.ExprID) bool {
	if name, ok := e.Fun.(*ast.Ident); ok && (len(args) == 0 || slices.Contains(builtinFunctions, name.Name)) {
		return false
	}
	if isIn(textPackages, e.Fun) {
		return false
	}
	if !w.plain {
		return len(args) == 0 || !isProse(e.Args[0]) || slices.ContainsFunc(e.Args[1:], func(arg ast.Expr) bool {
			_, isLiteral := arg.(*ast.BasicLit)
			return isLiteral
		})
	}
	called, _ := typeName(e.Fun)
	return len(args) > 0 && called != nil && (strings.Contains(called.Name, "env") || strings.Contains(called.Name, "Env")) ||
		slices.ContainsFunc(e.Args, looksLikeKey) || len(args) > 0 && len(args) < 3 && called == e.Fun && w.mayBeConstant(args[0])
}

func (w *walker) mayBeConstant(value facts.ExprID) bool {
	e := w.Peek(value)
	_, _, local := w.Lookup(e.Name, 0)
	return e.Op == facts.OpName && !local
}

// looksLikeKey reports whether an expression is a string that is spelled like a path, an environment variable or a dotted setting.
func looksLikeKey(e ast.Expr) bool {
	literal, ok := e.(*ast.BasicLit)
	return ok && literal.Kind == token.STRING && len(literal.Value) < 100 && keySyntax.MatchString(literal.Value)
}

var keySyntax = regexp.MustCompile(`^"(?:/\S*|[A-Z][A-Z\d_]+|[a-z_]+(?:\.[a-z]\w*)+)"$`)

var builtinFunctions = strings.Fields("append cap clear close copy delete len make max min new panic print println")

// textPackages are those of the standard library that only work on the strings that they are given.
const textPackages = "strings strconv bytes fmt errors regexp path filepath utf8"

// callbackName names a handler that is passed to a call after some arguments, or gives "".
func (w *walker) callbackName(e *ast.CallExpr, callee facts.ExprID, before []facts.ExprID) string {
	if name := w.CallbackName(callee, before); name != "" {
		return name
	}
	selected, ok := e.Fun.(*ast.SelectorExpr)
	if !ok || len(before) == 0 {
		return ""
	}
	switch key := e.Args[0].(type) {
	case *ast.BasicLit:
		if !isProse(key) {
			return strings.TrimSpace(selected.Sel.Name + " " + strings.Trim(key.Value, "\"`"))
		}
	case *ast.Ident, *ast.SelectorExpr:
		if name, _ := typeName(key); len(before) == 1 && name != nil {
			return selected.Sel.Name + " " + name.Name
		}
	}
	return ""
}

// handlerIn returns the function literal that an argument is or wraps, if that takes a request or a router's context.
func handlerIn(arg ast.Expr) *ast.FuncLit {
	switch e := arg.(type) {
	case *ast.CallExpr:
		if len(e.Args) > 0 {
			return handlerIn(e.Args[len(e.Args)-1])
		}
	case *ast.FuncLit:
		for _, field := range fields(e.Type.Params) {
			name, _ := typeName(field.Type)
			if name == nil {
				continue
			}
			if name.Name == "ResponseWriter" || e.Type.Params.NumFields() == 1 && (name.Name == "Context" || name.Name == "Ctx") && !isIn("context", field.Type) {
				return e
			}
		}
	}
	return nil
}

// isIn reports whether an expression is a name in one of some packages.
func isIn(packages string, e ast.Expr) bool {
	selected, ok := e.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	owner, ok := selected.X.(*ast.Ident)
	return ok && strings.Contains(" "+packages+" ", " "+owner.Name+" ")
}

func (w *walker) functionLiteral(e *ast.FuncLit) facts.ExprID {
	if !w.plain {
		w.OpenLambda(w.span(e), w.callbacks[e])
	}
	w.Open()
	params, result, returned := w.withBody(e.Type, e.Body, !w.plain)
	w.Close()
	typed := w.Func(result, language.ParamTypes(params)...)
	if w.plain {
		return typed
	}
	return w.CloseLambda(typed, returned)
}

// frame is what is known of the function at hand.
type frame struct {
	// named is the name of its first result, if that has one.
	named   string
	returns []facts.ExprID
}

// withBody walks a function, and also returns the value of its first result. Passed is set where its callers can be found.
func (w *walker) withBody(t *ast.FuncType, body *ast.BlockStmt, passed bool) (params []facts.Param, result, returned facts.ExprID) {
	params, results := w.params(t.Params), w.params(t.Results)
	w.bindParams(params, passed)
	w.bindParams(results, false)
	outer := w.frame
	if w.frame = (frame{}); len(results) > 0 {
		w.frame.named = results[0].Name
	}
	w.body(body)
	if len(results) > 0 && w.mayMatter(results[0].Type) {
		returned = w.First(w.Union(w.frame.returns...), results[0].Type)
	}
	w.frame = outer
	return params, w.resultOf(results), returned
}

func (w *walker) returnStmt(s *ast.ReturnStmt) {
	values := w.exprs(s.Results)
	switch {
	case len(values) == 0 && w.frame.named != "":
		w.frame.returns = append(w.frame.returns, w.Name(w.frame.named, 0))
	case len(values) > 1 && w.source(s.Results[0].Pos(), s.Results[0].End()) == `""`: // beside an error
	case len(values) > 0:
		w.frame.returns = append(w.frame.returns, values[0])
	}
}

// scopedName is a variable of one scope.
type scopedName struct {
	scope facts.Scope
	name  string
}

// outerVariable is one that an inner block assigns to, with the value that it has after that block.
type outerVariable struct {
	scopedName
	value facts.ExprID
}

// store notes that a variable or a field is given another value. It keeps its type.
func (w *walker) store(target, source ast.Expr, place, value facts.ExprID) {
	name, isName := target.(*ast.Ident)
	if isName {
		if v, scope, local := w.Lookup(name.Name, 0); local {
			w.reassign(v, scope, value)
			return
		}
	}
	if _, isField := target.(*ast.SelectorExpr); (isName || isField) && !w.plain && w.isWorthStoring(source, value) {
		w.Store(place, value)
	}
}

// isWorthStoring leaves out plain data, which a field most often holds.
func (w *walker) isWorthStoring(source ast.Expr, value facts.ExprID) bool {
	if literal, ok := source.(*ast.BasicLit); ok {
		return strings.Contains(literal.Value, "/")
	}
	return w.mayMatter(value)
}

func (w *walker) reassign(v facts.Variable, scope facts.Scope, value facts.ExprID) {
	if e := w.shape(v.Value); v.Symbol || v.Name == "err" || e.Op == facts.OpBuiltin && len(e.Args) == 0 && e.Name != "string" && e.Name != "any" {
		return
	}
	// A block that assigns to an outer variable may not run. In it the variable has the new value, and after it either.
	here := scopedName{w.Scope(), v.Name}
	if scope != here.scope {
		w.borrowed[here] = &outerVariable{scopedName{scope, v.Name}, v.Value}
	}
	for outer := w.borrowed[here]; outer != nil; outer = w.borrowed[outer.scopedName] {
		before, either := outer.value, value
		if !w.unset[before] {
			either = w.Union(before, value)
		}
		outer.value = w.like(v.Value, either)
		w.BindIn(outer.scope, facts.Variable{Name: v.Name, Value: outer.value})
	}
	w.Bind(facts.Variable{Name: v.Name, Value: w.like(v.Value, value)})
}

// each returns the values of a loop's two variables.
func (w *walker) each(over facts.ExprID) [2]facts.ExprID {
	element := w.Element(0, over)
	part := func(label string) facts.ExprID { return w.Index(0, element, w.Text(0, label)) }
	return [2]facts.ExprID{part(keyLabel), w.First(part(valueLabel), element)}
}

// A map is kept as a list of records with these two fields, since a loop does not show whether it is over a map or a slice.
const (
	keyLabel   = "_key"
	valueLabel = "_value"
)

// literalValue is a composite literal of the type t, with the value that its walked elements give it.
func (w *walker) literalValue(e *ast.CompositeLit, t facts.ExprID, items []facts.ExprID) facts.ExprID {
	isListed := func(element ast.Expr) bool {
		switch element := element.(type) {
		case *ast.KeyValueExpr:
			_, isField := element.Key.(*ast.Ident)
			return !isField
		case *ast.CompositeLit:
			return true
		}
		return false
	}
	typed := w.Peek(t)
	if e.Type == nil || typed.Op != facts.OpInstance || len(e.Elts) > 0 && isListed(e.Elts[0]) && isListed(e.Elts[len(e.Elts)-1]) {
		if !w.mayMatter(t) {
			return t
		}
		return w.List(t, items...)
	}
	if imported, ok := e.Type.(*ast.SelectorExpr); ok {
		return w.Like(t, w.Invocation(w.span(imported.Sel), typed.X, items...))
	}
	return w.Like(t, w.Add(facts.Expr{Op: facts.OpCall, X: typed.X, Args: items}))
}

var variableTag = regexp.MustCompile(`\b(\w+):"([A-Z][A-Z\d_]+)[,"]`)

// tag keeps each part of a field's tag that is spelled like an environment variable, as a call of reflect.StructTag.KEY.
func (w *walker) tag(tag *ast.BasicLit) {
	if tag == nil {
		return
	}
	for _, m := range variableTag.FindAllStringSubmatchIndex(tag.Value, -1) {
		span := w.between(tag.Pos()+token.Pos(m[4]), tag.Pos()+token.Pos(m[5]))
		w.Invocation(span, w.Library("reflect.StructTag."+tag.Value[m[2]:m[3]]), w.Text(0, tag.Value[m[4]:m[5]]))
	}
}
