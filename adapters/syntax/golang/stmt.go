package golang

import (
	"go/ast"
	"go/token"

	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/golang"
)

func (w *walker) body(block *ast.BlockStmt) {
	if block != nil {
		w.bodies++
		w.stmts(block.List...)
		w.bodies--
	}
}

func (w *walker) bind(name ast.Expr, value facts.ExprID) {
	if ident, ok := name.(*ast.Ident); ok && ident.Name != "_" {
		delete(w.borrowed, scopedName{w.Scope(), ident.Name})
		w.Bind(facts.Variable{Name: ident.Name, Value: value})
	}
}

func (w *walker) stmts(list ...ast.Stmt) {
	for _, s := range list {
		w.stmt(s)
	}
}

func (w *walker) stmt(s ast.Stmt) {
	switch s := s.(type) {
	case nil:
	case *ast.ExprStmt:
		w.expr(s.X)
	case *ast.AssignStmt:
		w.assign(s)
	case *ast.ReturnStmt:
		w.returnStmt(s)
	case *ast.DeclStmt:
		w.decl(s.Decl)
	case *ast.IncDecStmt:
		w.expr(s.X)
	case *ast.SendStmt:
		w.expr(s.Chan)
		w.expr(s.Value)
	case *ast.GoStmt:
		w.expr(s.Call)
	case *ast.DeferStmt:
		w.expr(s.Call)
	case *ast.LabeledStmt:
		w.stmt(s.Stmt)
	default:
		w.Open()
		w.scoped(s)
		w.Close()
	}
}

// scoped walks a statement that has a scope of its own.
func (w *walker) scoped(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.BlockStmt:
		w.stmts(s.List...)
	case *ast.IfStmt:
		w.stmt(s.Init)
		w.expr(s.Cond)
		w.stmts(s.Body, s.Else)
	case *ast.ForStmt:
		w.stmt(s.Init)
		w.expr(s.Cond)
		w.stmts(s.Post, s.Body)
	case *ast.RangeStmt:
		w.rangeClause(s)
		w.stmt(s.Body)
	case *ast.SwitchStmt:
		w.stmt(s.Init)
		w.expr(s.Tag)
		w.stmt(s.Body)
	case *ast.TypeSwitchStmt:
		w.stmt(s.Init)
		w.typeSwitch(s)
	case *ast.SelectStmt:
		w.stmt(s.Body)
	case *ast.CaseClause:
		w.exprs(s.List)
		w.stmts(s.Body...)
	case *ast.CommClause:
		w.stmt(s.Comm)
		w.stmts(s.Body...)
	}
}

func (w *walker) assign(s *ast.AssignStmt) {
	var places []facts.ExprID
	if s.Tok != token.DEFINE {
		places = w.exprs(s.Lhs)
	}
	for i, value := range w.spread(s.Rhs, len(s.Lhs)) {
		source := s.Rhs[min(i, len(s.Rhs)-1)]
		switch s.Tok {
		case token.ASSIGN:
			w.store(s.Lhs[i], source, places[i], value)
		case token.ADD_ASSIGN:
			if _, isName := s.Lhs[i].(*ast.Ident); isName {
				w.store(s.Lhs[i], source, places[i], w.Joined(0, places[i], value))
			}
		case token.DEFINE:
			w.define(s.Lhs[i], value)
		default:
		}
	}
}

// define is :=, which assigns to a variable that its scope has already. That keeps its type.
func (w *walker) define(target ast.Expr, value facts.ExprID) {
	name, ok := target.(*ast.Ident)
	if !ok {
		return
	}
	if v, scope, bound := w.Lookup(name.Name, 0); bound && scope == w.Scope() && w.borrowed[scopedName{scope, name.Name}] == nil {
		w.reassign(v, scope, value)
	} else {
		w.bind(name, value)
	}
}

// spread walks the right side of an assignment to n names, and returns the value of each.
func (w *walker) spread(right []ast.Expr, n int) []facts.ExprID {
	values := w.exprs(right)
	if len(values) == n {
		return values
	}
	each := make([]facts.ExprID, n)
	for i := range each {
		if len(values) == 1 {
			each[i] = w.nth(right[0], values[0], i)
		}
	}
	return each
}

// nth is one of the several values of an expression: a call's results, or a value and "ok".
func (w *walker) nth(e ast.Expr, value facts.ExprID, n int) facts.ExprID {
	if _, isCall := ast.Unparen(e).(*ast.CallExpr); isCall {
		return w.At(value, n)
	}
	if n == 0 {
		return value
	}
	return w.Builtin("bool")
}

func (w *walker) localSpec(spec *ast.ValueSpec, repeated facts.ExprID) facts.ExprID {
	declaredType := w.typ(spec.Type)
	for i, value := range w.spread(spec.Values, len(spec.Names)) {
		switch {
		case len(spec.Values) > 0 && spec.Type != nil:
			repeated = w.Like(declaredType, value)
		case len(spec.Values) > 0:
			repeated = value
		case w.Peek(declaredType).Name == "slice":
			repeated = w.List(declaredType)
		case spec.Type != nil:
			repeated, w.unset[declaredType] = declaredType, true
		}
		w.bind(spec.Names[i], repeated)
	}
	return repeated
}

func (w *walker) rangeClause(s *ast.RangeStmt) {
	over := w.expr(s.X)
	if s.Tok != token.DEFINE {
		w.expr(s.Key)
		w.expr(s.Value)
		return
	}
	var each [2]facts.ExprID
	if !w.plain {
		each = w.each(over)
	}
	for i, name := range []ast.Expr{s.Key, s.Value} {
		yielded := w.Param(w.Param(over, 0), i)
		w.bind(name, w.Like(w.First(w.Argument(over, rules.Container, i), yielded), each[i]))
	}
}

func (w *walker) typeSwitch(s *ast.TypeSwitchStmt) {
	var name ast.Expr
	var subject facts.ExprID
	if assign, ok := s.Assign.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
		name, subject = assign.Lhs[0], w.expr(assign.Rhs[0])
	} else {
		w.stmt(s.Assign)
	}
	for _, stmt := range s.Body.List {
		clause, ok := stmt.(*ast.CaseClause)
		if !ok {
			continue
		}
		w.Open()
		value := subject
		for _, t := range clause.List {
			if narrowed := w.typ(t); len(clause.List) == 1 {
				value = narrowed
			}
		}
		w.bind(name, value)
		w.stmts(clause.Body...)
		w.Close()
	}
}
