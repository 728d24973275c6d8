package framework

// Data is the family of the files that hold no code: settings, translations and plain pages.
const Data = "data"

// Templates and data files have no calls for rows to be about. What they say is recorded as calls of these functions.
const (
	Include    = "<include>"   // asks for the first of its arguments that is a template
	Component  = "<component>" // asks for a template that may well be a library's
	Define     = "<define>"    // offers a template under a name
	UseTag     = "<tag>"       // asks for a tag, a filter or a function
	Request    = "<request>"   // asks for a URL, with a method
	Follow     = "<follow>"    // links to a URL, with a method
	NamedRoute = "<route>"     // links to a route by its name, and gives its URL
	Translate  = "<translate>" // asks for a translation
	Getenv     = "<getenv>"    // asks for an environment variable
)

// Setter names the function by which a data file sets a key of a kind.
func Setter(kind Kind) string { return "<set-" + string(kind) + ">" }
