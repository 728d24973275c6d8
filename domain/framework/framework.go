// Package framework says, as rows of data, how frameworks join an application's
// code: which call offers a route, which asks for one, what is mounted under what.
// Package application applies the rows.
//
// A row names a symbol as the code imports it, and applies to whatever is bound to
// that symbol, however it is spelled. Calling the symbol T gives a value of the
// type T, whose members are T.name, and a class that extends T has them too.
// docs/applications.md describes the rows for users, who can write their own.
package framework

// Framework is a group of rows with one way of treating paths.
type Framework struct {
	Name string
	// Family is that of the languages whose code the rows are about.
	Family string
	// Requires lists packages, of which a manifest above a file must require one for the Files rows to apply to it.
	Requires string
	// Standard is set where the rows are about a language's own library, and never about a namesake that the repository declares.
	Standard bool

	// Concatenates is set where a prefix and a path are joined as they are, with no slash put between them.
	Concatenates bool
	// TrimsSlash is set where a slash at the end of a route means nothing.
	TrimsSlash bool
	// IgnoresCase is set where a route takes its path in capitals and in small letters alike.
	IgnoresCase bool
	// Specific is set where the most specific route takes a request, and not the one that is registered first.
	Specific bool
	// Formats is set where a route also takes its path with an extension, as in /items.json.
	Formats bool

	Rows []Row
}

// Kind is a kind of key.
type Kind string

// The kinds.
const (
	Route       Kind = "route"
	Event       Kind = "event"
	Job         Kind = "job"
	Template    Kind = "template"
	Tag         Kind = "tag" // a tag, a filter or a function that templates can use
	Fixture     Kind = "fixture"
	Variable    Kind = "env"
	Setting     Kind = "setting"
	Translation Kind = "translation"
)

// Kinds lists them all.
var Kinds = []Kind{Route, Event, Job, Template, Tag, Fixture, Variable, Setting, Translation}

// Row is one thing that a framework does. It has one of On, Extends, Reads and Files.
//
// A list of names is parted by spaces, and a{b,c} stands for ab and ac. T.* stands for the members of T that no row names. The
// fields from Gives on are operands: see Operand.
type Row struct {
	// On lists the functions, types, decorators and annotations whose calls the row is about.
	On string
	// Extends lists types. The row is about each class that derives from one, whose type arguments are the arguments.
	Extends string
	// Reads lists values. The row is about each use of a member of one, as in process.env.PORT.
	Reads string
	// Files lists patterns of paths, whose * and ** are the arguments. The row is about each
	// file that fits or, with Declares, about each of its top-level declarations with one of those names.
	// That name and its value are the arguments "name" and "declared". A pattern that starts
	// with ./ is from the folder of the manifest that Requires the framework.
	Files, Declares string
	// Variables is set on a row about each constant of Files, or each field of a class that Extends. Its one argument is "name".
	Variables bool

	// Is lists the library's types or functions whose rows those of On have as well.
	Is string
	// Has lists members that the types of On are known to have, for a class that inherits them.
	Has string

	// Offers and Asks say that the code offers a Key of a kind, or asks for one.
	Offers, Asks Kind
	// Replaces is set on a mount whose Key and Name, where given, take the place of those that the mounted router has set.
	Replaces bool
	// Verbs is set on a route whose Handler, if it is a class, answers with its members get, post and so on.
	Verbs bool
	// Subtree is set on a route whose path, if it ends in a slash or the row has no Key, takes all below it too.
	Subtree bool
	// Skips is set on a row whose Through is taken away, and not added.
	Skips bool
	// Members is set on a row about Files or Extends that is about each of their methods, inherited ones too.
	Members bool
	// NoSlash is set on a row that Sets a router to leave out the slash at the end of its routes.
	NoSlash bool
	// BeforeTests is set on a row that Runs a function before each test that has it in scope, and not on behalf of the site.
	BeforeTests bool
	// Inherited is set on a decoration that holds for each class that derives from the one it is in, unless
	// that has its own. That class is then $class, and it or its version of the method is $subject.
	Inherited bool
	// Link is set on an ask that only names a route or a template, as a link does.
	Link bool
	// Quiet is set on an ask that most often has no offer, as a model's save has no listener. It is then not counted.
	Quiet bool

	// Defines names a table, in which Key then stands for Handler, as an alias does for middleware: see the filter "defined".
	Defines string
	// Fields are operands that the call's result has under names: {$result.path}. Of several rows, the first that has
	// a field gives it. One that none has is that of the block around the call, which is how nested groups add up.
	// In the Key of a route, [name] stands for the row's field of that name.
	Fields map[string]string
	// Each is a list or a record. Where it is there, the row applies once for each element, which is $each.
	Each string
	// Only and Except choose, by name, among the handlers of a class that a row Wraps. On a row that Sets a prefix, Except is the paths that do not take it.
	Only, Except string

	// Gives is the call's result: an operand, or the name of its type. On a decorator, it is the type of what is decorated.
	Gives string
	// Passes is a function that the framework calls with the result of the call, as a group of routes does.
	Passes string
	// With is the list of arguments, or the only one, that Passes is called with in the place of that result.
	With string
	// Mounts is the routers that go under Router, with the prefixes Key and Name.
	Mounts string
	// Sets is a router, a route, a handler or a client that takes the prefixes Key and Name, or Method, or Through.
	Sets string
	// Wraps is a router whose routes, or those of them below Key, pass Through.
	Wraps string
	// Runs is functions that the framework calls on behalf of the code at the site.
	Runs string

	// Key is a path, a name, a symbol or an object. A list gives one end for each.
	Key string
	// Else is what an ask means where nothing offers its Key. Of a list, the first that is offered counts.
	Else string
	// Method is one or several of HTTP's. Without one, a route takes any.
	Method string
	// Name is that by which code can ask for a route.
	Name string
	// Handler is what runs for the key.
	Handler string
	// Router is what an offer or a mount goes under, or the client that asks.
	Router string
	// Through is the middleware and the dependencies that a request passes.
	Through string
	// Version is what a row that Sets puts for <version> in the prefixes above. The nearest to the handler counts.
	Version string
	// Follows is the condition on which the client of a request goes on to where it is redirected.
	Follows string
	// If and Unless are conditions: an operand holds when it is there, and is not false or empty.
	If, Unless string
}
