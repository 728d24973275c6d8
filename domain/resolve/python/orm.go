package python

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// What the ORMs of Django and SQLAlchemy hand back. Their symbols stay a library's, under the names that
// frameworks' rows know. A manager, a query or its result is "rows": a value whose one type argument is the
// model, be its class the library's or the repository's. A method's type argument is its receiver.

// How many rows a relation leads to.
const (
	One = iota
	Many
	OneOrMany
)

// UserModel is the name under which a file offers a class that extends one of Django's abstract users.
const UserModel = "<user>"

const (
	djangoManager = "django.db.models.Model.objects"
	djangoUser    = "django.contrib.auth.models.User"
)

// outcome is what a call gives.
type outcome uint8

const (
	sameRows outcome = iota + 1
	oneRow
	rowList
	rowAndFlag
	rowsByKey
	rowsClass
	awaited outcome = 1 << 7
)

func outcomes(lists map[outcome]string) map[string]outcome {
	all := map[string]outcome{}
	for o, names := range lists {
		for name := range strings.FieldsSeq(names) {
			all[name] = o
		}
	}
	return all
}

// orm has the names of one library, each by its last part.
type orm struct {
	rows map[string]bool // the classes of rows, and the members that give a model's
	// methods are those of rows, and functions take a model or rows first.
	methods, functions map[string]outcome
}

var django = &orm{
	rows: domain.WordSet("objects _default_manager _base_manager Manager BaseManager RelatedManager BaseUserManager UserManager QuerySet"),
	methods: outcomes(map[outcome]string{
		sameRows: `all filter exclude annotate alias order_by reverse distinct none union intersection difference select_related
			prefetch_related extra defer only using select_for_update raw iterator aiterator get_queryset db_manager as_manager`,
		oneRow:               "get create first last earliest latest get_by_natural_key create_user create_superuser",
		oneRow | awaited:     "aget acreate afirst alast aearliest alatest",
		rowAndFlag:           "get_or_create update_or_create",
		rowAndFlag | awaited: "aget_or_create aupdate_or_create",
		rowList:              "bulk_create",
		rowsByKey:            "in_bulk",
	}),
	functions: outcomes(map[outcome]string{
		oneRow: "get_object_or_404", oneRow | awaited: "aget_object_or_404", rowList: "get_list_or_404", rowsClass: "from_queryset",
	}),
}

var alchemy = &orm{
	rows: domain.WordSet("query Query BaseQuery Select ScalarResult DynamicMapped WriteOnlyMapped"),
	methods: outcomes(map[outcome]string{
		sameRows: `filter filter_by where join outerjoin options order_by group_by having limit offset distinct select_from union
			with_for_update populate_existing execution_options yield_per params scalars unique select`,
		oneRow:  "get get_or_404 first first_or_404 one one_or_none one_or_404 scalar scalar_one scalar_one_or_none",
		rowList: "all fetchall",
	}),
	functions: outcomes(map[outcome]string{
		sameRows: "query select execute exec scalars", oneRow: "get get_one get_or_404 first_or_404 one_or_404 scalar merge",
	}),
}

var orms = map[string]*orm{"django": django, "rest_framework": django, "sqlalchemy": alchemy, "flask_sqlalchemy": alchemy, "sqlmodel": alchemy}

// modelMethods are the methods of the views, forms and serializers that are about one model.
var modelMethods = outcomes(map[outcome]string{oneRow: "save get_object", sameRows: "get_queryset"})

// ormOf returns the library that a value is from, or nil, and the last part of its name.
func ormOf(v *resolve.Value) (*orm, string) {
	if v.Form != resolve.External {
		return nil, ""
	}
	top, _, _ := strings.Cut(v.Name, ".")
	return orms[top], v.Name[strings.LastIndexByte(v.Name, '.')+1:]
}

// lineage is a library's value alone, or the ancestors of an instance of the repository's.
func lineage(s *resolve.Session, v *resolve.Value) []*resolve.Value {
	if v.Form == resolve.Instance && isOurs(v) {
		return s.Ancestors(v)
	}
	return []*resolve.Value{v}
}

// rowsAncestor returns the library's class of rows that a value is or extends, or nil.
func rowsAncestor(s *resolve.Session, v *resolve.Value) *resolve.Value {
	for _, a := range lineage(s, v) {
		if lib, class := ormOf(a); lib != nil && lib.rows[class] {
			return a
		}
	}
	return nil
}

// modelOf returns one of some rows, or nil if the value is no rows of a known model.
func modelOf(s *resolve.Session, v *resolve.Value) *resolve.Value {
	if a := rowsAncestor(s, v); a != nil {
		for _, model := range [...]*resolve.Value{v.Arg(0), a.Arg(0)} {
			if model != resolve.Unknown && !model.IsParameter() {
				return model
			}
		}
	}
	return nil
}

// rowsOf gives rows their model.
func rowsOf(rows, model *resolve.Value) *resolve.Value {
	if rows.Form == resolve.External {
		return resolve.ExternalOf(rows.Name, model)
	}
	return resolve.InstanceOf(rows.Symbol(), model)
}

// isModel reports whether a library's class is a model, or the base of models.
func isModel(v *resolve.Value) bool {
	lib, class := ormOf(v)
	return lib != nil && (slices.Contains([]string{"Model", "SQLModel", "DeclarativeBase"}, class) || strings.HasSuffix(class, "User"))
}

// ormMember gives a member that comes from an ORM, or nil.
func ormMember(s *resolve.Session, receiver *resolve.Value, name string) *resolve.Value {
	if isType(receiver) {
		receiver = s.Instance(receiver)
	}
	for _, a := range lineage(s, receiver) {
		lib, class := ormOf(a)
		var found *resolve.Value
		switch {
		case lib == nil:
		case lib.rows[class] && lib.methods[name] != 0, lib.functions[name] != 0 && (a == receiver || lib.rows[class]):
			found = resolve.ExternalOf(a.Name+"."+name, receiver)
		case isModel(a) && lib.rows[name]:
			found = resolve.ExternalOf(a.Name+"."+name, receiver)
		case isModel(a):
			found = reverse(s, receiver, name)
		case name == "user" && strings.HasSuffix(strings.ToLower(class), "request"):
			found = s.Instance(userModel(s))
		case a != receiver && (modelMethods[name] != 0 || name == "instance" || name == "object"):
			if rows := subject(s, receiver); rows != nil && modelMethods[name] != 0 {
				found = resolve.ExternalOf(a.Name+"."+name, rows)
			} else if rows != nil {
				found = modelOf(s, rows)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// subject returns the rows that a view, a form or a serializer is about, or nil.
func subject(s *resolve.Session, v *resolve.Value) *resolve.Value {
	for _, holder := range [...]*resolve.Value{v, s.Find(v, "Meta", 0)} {
		for _, name := range [...]string{"queryset", "model"} {
			if holder == nil {
				break
			}
			if member := s.Find(holder, name, 0); member != nil {
				if rows := asRows(s, s.Read(member), djangoManager); rows != nil {
					return rows
				}
			}
		}
	}
	return nil
}

// asRows returns the rows that a value is, or those of the model that it is, under a name of the library's. It may be nil.
func asRows(s *resolve.Session, v *resolve.Value, name string) *resolve.Value {
	switch {
	case modelOf(s, v) != nil:
		return v
	case isType(v) && !v.Symbol().Builtin(), isModel(v):
		return resolve.ExternalOf(name, s.Instance(v))
	}
	return nil
}

func (hooks) LibraryResult(s *resolve.Session, callee *resolve.Value, args func() []*resolve.Value) *resolve.Value {
	lib, name := ormOf(callee)
	if lib == nil {
		return nil
	}
	if name == "get_user_model" {
		return userModel(s)
	}
	rows, gives := callee.Arg(0), lib.methods[name]|modelMethods[name]
	if gives == 0 || rowsAncestor(s, rows) == nil {
		if gives = lib.functions[name]; gives == 0 {
			return nil
		}
		given := args()
		switch {
		case len(given) == 0, len(given) > 1 && gives == sameRows && isType(given[1]):
			return nil
		case gives == rowsClass && isOurs(rows):
			return resolve.UnionOf(s.TypeOf(rows), given[0])
		case gives == rowsClass:
			return given[0]
		}
		if rows = asRows(s, given[0], "sqlalchemy.orm.Query"); rows == nil {
			return nil
		}
		if strings.Contains(callee.Name, "AsyncSession.") {
			gives |= awaited
		}
	}
	return result(s, rows, gives)
}

func result(s *resolve.Session, rows *resolve.Value, gives outcome) *resolve.Value {
	model := modelOf(s, rows)
	switch {
	case gives&awaited != 0:
		return s.Builtin("Coroutine", resolve.Unknown, resolve.Unknown, result(s, rows, gives&^awaited))
	case gives == sameRows:
		return rows
	case model == nil:
		return resolve.Unknown
	case gives == rowList:
		return s.Builtin("list", model)
	case gives == rowAndFlag:
		return resolve.TupleOf(model, s.Builtin("bool"))
	case gives == rowsByKey:
		return s.Builtin("dict", resolve.Unknown, model)
	}
	return model
}

// ReduceType takes SQLAlchemy's Mapped[T] for the T that an instance has.
func (hooks) ReduceType(_ *resolve.Session, v *resolve.Value) *resolve.Value {
	if lib, class := ormOf(v); lib == alchemy && class == "Mapped" {
		return v.Arg(0)
	}
	return nil
}

// related is the value of a field that leads to a model.
func related(s *resolve.Session, class *resolve.Value, count int) *resolve.Value {
	if class.Form == resolve.External && strings.HasSuffix(class.Name, ".AUTH_USER_MODEL") {
		class = userModel(s)
	}
	if !isType(class) && !isModel(class) {
		return resolve.Unknown
	}
	switch model := s.Instance(class); count {
	case Many:
		if own := s.Find(class, "objects", 0); own != nil && modelOf(s, s.Read(own)) != nil {
			return s.Read(own)
		}
		return resolve.ExternalOf(djangoManager, model)
	case OneOrMany:
		return resolve.UnionOf(model, resolve.ExternalOf("sqlalchemy.orm.Query", model))
	default:
		return model
	}
}

func anyFile(string) bool { return true }

// reverse gives the field that another model's relation adds to this one, or nil.
func reverse(s *resolve.Session, model *resolve.Value, name string) *resolve.Value {
	for _, field := range s.Shared("", name, anyFile) {
		if d := field.Decl(); d.Flags.Has(facts.Hidden) && len(d.Bases) > 0 && isA(s, model, s.Eval(field, d.Bases[0])) {
			return s.Eval(field, d.Value)
		}
	}
	return nil
}

// userModel is the class of Django's users: the repository's own, if it has just one.
func userModel(s *resolve.Session) *resolve.Value {
	switch own := s.Shared("", UserModel, anyFile); len(own) {
	case 0:
		return librarySymbol(djangoUser)
	case 1:
		return s.Eval(own[0], own[0].Decl().Value)
	}
	return resolve.Unknown
}

// namedModel finds the class that a text such as "Item" or "shop.Item" names: in the file, or else the one in the application.
func namedModel(s *resolve.Session, from resolve.Symbol, text string) *resolve.Value {
	label, name := path.Split(strings.ReplaceAll(text, ".", "/"))
	if text == "auth.User" {
		return librarySymbol(djangoUser)
	}
	if own := s.Find(resolve.Declaration(from.File()), name, 0); label == "" && own != nil && isType(own) {
		return own
	}
	classes := slices.DeleteFunc(s.Shared("", name, func(file string) bool { return strings.Contains("/"+file, "/"+label) }),
		func(y resolve.Symbol) bool { return y.Decl().Kind != domain.KindClass })
	if len(classes) > 1 {
		classes = slices.DeleteFunc(classes, func(y resolve.Symbol) bool { return path.Dir(y.Outline().Path) != path.Dir(from.Outline().Path) })
	}
	if len(classes) != 1 {
		return resolve.Unknown
	}
	return resolve.Declaration(classes...)
}
