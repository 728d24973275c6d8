package convention

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Bases has all the members of some of the libraries' types, by the last word of the type's name. A member
// is true if a concrete subtype must declare it. Under "" are those that any type may have.
type Bases map[string]map[string]bool

// bases reads rows of "Type OtherType: member required!", which semicolons part.
func bases(rows string) Bases {
	all := Bases{}
	for row := range strings.SplitSeq(rows, ";") {
		types, names, _ := strings.Cut(row, ":")
		members := map[string]bool{}
		for _, name := range strings.Fields(names) {
			members[strings.TrimSuffix(name, "!")] = strings.HasSuffix(name, "!")
		}
		for _, name := range strings.Fields(types) {
			all[strings.TrimPrefix(name, "*")] = members
		}
	}
	return all
}

// MayHave reports whether a library's type may give its subtypes a member.
func (b Bases) MayHave(base, member string) bool {
	members, known := b[base]
	_, has := members[member]
	return has || !known && base != ""
}

var (
	goBases = bases(`Mutex: Lock Unlock TryLock; RWMutex: Lock Unlock TryLock RLock RUnlock TryRLock RLocker; Once: Do; WaitGroup: Add Done Wait Go;
		error: Error; Stringer: String; Closer: Close; Context: Deadline Done Err Value; Handler: ServeHTTP Enabled Handle WithAttrs WithGroup`)
	jvmBases = bases(`*: copy apply unapply component1 component2 component3; Serializable Cloneable RandomAccess; Comparable: compareTo!; Runnable: run!; Callable: call!;
		AutoCloseable Closeable: close! use; Supplier: get!;
		Throwable Exception RuntimeException IllegalArgumentException IllegalStateException IOException: getMessage getLocalizedMessage getCause initCause
			printStackTrace fillInStackTrace getStackTrace setStackTrace addSuppressed getSuppressed message localizedMessage cause stackTrace suppressed
			suppressedExceptions stackTraceToString`)
	csharpBases = bases(`*: Deconstruct MemberwiseClone ReferenceEquals HasFlag CompareTo; IDisposable: Dispose!; IAsyncDisposable: DisposeAsync! ConfigureAwait;
		ICloneable: Clone!; IComparable: CompareTo!; IEquatable: Equals!; INotifyPropertyChanged: PropertyChanged;
		Exception: Message InnerException StackTrace Data Source HelpLink HResult TargetSite GetBaseException GetObjectData`)
	pythonBases = bases(`ABC: register; Generic Protocol; Exception BaseException ValueError RuntimeError: args add_note with_traceback; Enum: name value mro;
		NamedTuple: count index _asdict _replace _make _fields _field_defaults`)
	scriptBases = bases("Error: name message stack cause captureStackTrace")
	phpBases    = bases("Exception RuntimeException: getMessage getCode getFile getLine getTrace getTraceAsString getPrevious message code file line")
	rubyBases   = bases(`*: to_s inspect hash eql? equal? == === =~ dup clone freeze frozen? display then tap itself class name new method methods send
			respond_to? nil? is_a? kind_of? instance_of? to_enum enum_for to_json as_json to_param to_query to_yaml blank? present? presence try with in? deep_dup;
		Comparable: < <= == > >= between? clamp`)
	rustBases = bases(`Copy Eq Send Sync Unpin; Clone: clone! clone_from; Default: default!; Drop: drop!; Debug: fmt!; Display: fmt! to_string; From: from!; TryFrom: try_from!;
		FromStr: from_str!; AsRef: as_ref!; Borrow: borrow!; Deref: deref!; DerefMut: deref_mut!; PartialEq: eq! ne; PartialOrd: partial_cmp! lt le gt ge; Ord: cmp! max min clamp;
		Hash: hash! hash_slice; Error: source description cause provide; Serialize: serialize!; Deserialize: deserialize!;
		Read: read read_vectored read_to_end read_to_string read_exact by_ref bytes chain take; Seek: seek rewind stream_position seek_relative;
		Write: write write_vectored write_all write_fmt write_str write_char flush by_ref; BufRead: fill_buf consume read_until skip_until read_line split lines`)
	swiftBases = bases(`*: init self rawValue hash hashValue; Sendable Equatable Hashable Decodable; Codable Encodable: encode; Identifiable: id;
		CaseIterable: allCases; CustomStringConvertible: description!; Error: localizedDescription`)
)

// rustGlobals are the names of the standard prelude that some code imports all the same.
var rustGlobals = words(`Copy Send Sync Sized Unpin Debug Hash Fn FnMut FnOnce Future IntoFuture drop size_of size_of_val align_of align_of_val`)

// goTakes is Calls.Takes for Go.
var goTakes = map[string][]string{
	"fmt.Fprint": {"io.Writer"}, "fmt.Fprintf": {"io.Writer"}, "fmt.Fprintln": {"io.Writer"}, "io.WriteString": {"io.Writer"}, "io.Copy": {"io.Writer", "io.Reader"},
	"io.ReadAll": {"io.Reader"}, "bufio.NewReader": {"io.Reader"}, "bufio.NewScanner": {"io.Reader"}, "bufio.NewWriter": {"io.Writer"}, "log.New": {"io.Writer"},
	"encoding/json.NewEncoder": {"io.Writer"}, "encoding/json.NewDecoder": {"io.Reader"}, "sort.Sort": {"sort.Interface"}, "sort.Stable": {"sort.Interface"},
	"errors.Is": {"error", "error"}, "errors.As": {"error"}, "net/http/httptest.NewServer": {"net/http.Handler"},
	"net/http.Handle": {"", "net/http.Handler"}, "net/http.ServeMux.Handle": {"", "net/http.Handler"}, "net/http.ListenAndServe": {"", "net/http.Handler"},
}

// isRequiredProperty tells a member of a TypeScript type that has a plain name, and no question mark after it.
func isRequiredProperty(d *facts.Decl) bool {
	_, rest, named := strings.Cut(" "+d.Signature, " "+d.Name)
	rest = strings.TrimSpace(rest)
	return named && rest != "" && strings.ContainsAny(rest[:1], ":(<") && d.Kind != domain.KindConstructor && !d.Flags.Has(facts.Static|facts.Hidden) && d.Name != "new"
}

// memberwiseParam is the parameter that a stored property gives to the initializer which Swift writes for a struct.
func memberwiseParam(owner, field *facts.Decl) (facts.Param, bool) {
	param, written := facts.Param{Name: field.Name, Mode: facts.ByName}, strings.Fields(field.Signature)
	constant, preset := slices.Contains(written, "let"), field.Value != 0 || slices.Contains(written, "=")
	if preset || len(field.Decorators) > 0 || !constant && strings.TrimRight(field.Signature, "?!") != field.Signature {
		param.Mode |= facts.Optional
	}
	return param, owner.Kind == domain.KindStruct && field.Kind == domain.KindField && !field.Flags.Has(facts.Static) && (!constant || !preset)
}
