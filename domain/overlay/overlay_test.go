package overlay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/overlay"
	"jarvis/domain/overlay/overlaytest"
	"jarvis/domain/resolve"
)

// own is the start of the project's symbols.
const own = "scip-typescript npm shop 1.0 `a.ts`/"

func build(t *testing.T, w *overlaytest.World, indexes ...*domain.CompilerIndex) []domain.CompilerRun {
	if len(indexes) == 0 {
		indexes = append(indexes, w.Index())
	}
	overlays, runs, err := overlay.Build(w, w, indexes)
	require.NoError(t, err)
	w.Overlays = overlays
	return runs
}

func linked(w *overlaytest.World, f *overlaytest.File) *domain.Links {
	links := &domain.Links{Refs: slices.Clone(f.Refs)}
	outline, _ := w.Outline(f.Path)
	overlay.Apply(links, w.Overlays[f.Path], f.Hash, outline, []byte(f.Content), overlay.Exists(w))
	return links
}

// said lists a file's references after Apply.
func said(w *overlaytest.World, f *overlaytest.File) (lines []string) {
	for _, ref := range linked(w, f).Refs {
		via := [...]string{"", " spelled", " implied"}[ref.Via]
		lines = append(lines, fmt.Sprintf("%s %s %s %s%s", f.Content[ref.Span.Start:ref.Span.End], ref.Confidence, ref.Role, ref.Target, via))
	}
	return lines
}

// shop has a function, and a call of it that the resolver cannot bind.
func shop() (w *overlaytest.World, a, b *overlaytest.File) {
	w = &overlaytest.World{}
	a, b = w.Add("a.ts", "function total() {}"), w.Add("b.ts", "cart.total()")
	a.Declare("total", "total", domain.KindFunction)
	a.Define("total", own+"total().")
	b.Resolve("total", domain.RoleCall, "")
	b.Use("total", own+"total().")
	return w, a, b
}

func TestABindingCountsOnlyWhileItHolds(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(a, b *overlaytest.File)
		want string
	}{
		"nothing changed":             {func(_, _ *overlaytest.File) {}, "total exact call a.ts::total"},
		"the target's body changed":   {func(a, _ *overlaytest.File) { a.Hash[0]++ }, "total exact call a.ts::total"},
		"the file changed":            {func(_, b *overlaytest.File) { b.Hash[0]++ }, "total possible call "},
		"the target is gone":          {func(a, _ *overlaytest.File) { a.Facts.Decls[1].ID = "sum" }, "total possible call "},
		"the resolver's answer moved": {func(_, b *overlaytest.File) { b.Refs = nil; b.Resolve("total", domain.RoleCall, "c.ts::total") }, "total resolved call c.ts::total"},
	} {
		t.Run(name, func(t *testing.T) {
			w, a, b := shop()
			build(t, w)
			c.edit(a, b)
			assert.Equal(t, []string{c.want}, said(w, b))
			assert.Same(t, w.Overlays["b.ts"], linked(w, b).Overlay)
		})
	}
}

func TestAFileIsLinkedAgainWhenATargetGoesOrReturns(t *testing.T) {
	w, a, b := shop()
	build(t, w)
	assert.Equal(t, []string{"total exact definition a.ts::total"}, said(w, a))
	assert.Contains(t, linked(w, a).Keys(), domain.SCIPKey(own+"total()."))
	assert.Contains(t, linked(w, b).Asked, resolve.DeclKey("a.ts::total"))
	a.Facts.Decls = a.Facts.Decls[:1]
	assert.Contains(t, linked(w, b).Asked, resolve.DeclKey("a.ts::total"))
}

func TestSilenceLeavesTheResolversBinding(t *testing.T) {
	w := &overlaytest.World{}
	f := w.Add("b.ts", "import {gone} from 'x'; gone(); quiet(); again(); other(); const {part} = m; part(); let v; o.leak()")
	f.Resolve("gone", domain.RoleImport, "a.ts::gone")
	f.Define("gone", "local 0") // an import that the compiler could not follow
	f.Resolve("gone 2", domain.RoleCall, "a.ts::gone")
	f.Use("gone 2", "local 0")
	f.Resolve("quiet", domain.RoleCall, "a.ts::quiet")
	f.Resolve("again", domain.RoleCall, "a.ts::again")
	f.DefineModule(own)
	f.Use("again", own+"again().") // the project's, and defined nowhere
	f.Resolve("other", domain.RoleCall, "a.ts::other")
	f.Use("other", "local 1") // defined nowhere
	f.Resolve("part", domain.RoleReference, "a.ts::part")
	f.Define("part", "local 2")
	f.Resolve("part 2", domain.RoleCall, "a.ts::part")
	f.Use("part 2", "local 2")
	f.Define("v", "local 3")
	f.Resolve("leak", domain.RoleCall, "a.ts::leak")
	f.Use("leak", "local 3") // another file's number
	build(t, w)
	assert.Equal(t, f.Refs, linked(w, f).Refs[1:])
}

func TestWhatIsNoProjectSymbolIsTakenFromIt(t *testing.T) {
	w := &overlaytest.World{}
	f := w.Add("a.ts", "function run(arg) { let cb; cb(); arg(); path.join(); fs.read(); function inner() {} inner() }")
	f.Declare("run", "run", domain.KindFunction)
	f.Declare("arg", "run.arg", domain.KindVariable).Flags = facts.Hidden
	f.Declare("inner", "run.inner", domain.KindFunction).Span = f.Span("inner() {}")
	f.Define("arg", own+"run().(arg)")
	f.Define("cb", "local 0")
	f.Define("inner", "local 1")
	for place, symbol := range map[string]string{
		"cb 2": "local 0", "arg 2": own + "run().(arg)", "inner 2": "local 1",
		"join": "scip-python python python-stdlib 3.11 posixpath/join().", "read": "scip-typescript npm @types/node 20 `fs.d.ts`/Reader#read().",
	} {
		f.Use(place, symbol)
	}
	f.Resolve("cb 2", domain.RoleCall, "x.ts::cb")
	f.Resolve("join", domain.RoleCall, "lib:os.path.join")
	f.Resolve("read", domain.RoleCall, "x.ts::read")
	build(t, w)
	assert.Equal(t, []string{
		"arg exact definition scip:" + own + "run().(arg)",
		"cb exact call lib:",
		"arg exact call scip:" + own + "run().(arg)",
		"join exact call lib:os.path.join",
		"read exact call lib:node.Reader.read",
		"inner exact definition a.ts::run.inner",
		"inner exact call a.ts::run.inner",
	}, said(w, f))
	refs := linked(w, f).Refs
	assert.EqualValues(t, 1, refs[len(refs)-1].From, "the caller comes from our outline where we saw no use")
}

func TestAConstructionReachesClassAndConstructor(t *testing.T) {
	w := &overlaytest.World{}
	a, b := w.Add("a.ts", "class Cart { constructor() {} }"), w.Add("b.ts", "new Cart(); new Cart(); new x.Cart()")
	a.Declare("Cart", "Cart", domain.KindClass)
	a.Declare("constructor", "Cart.constructor", domain.KindConstructor)
	a.Define("Cart", own+"Cart#")
	a.Define("constructor", own+"Cart#`<constructor>`().")
	for _, place := range []string{"Cart", "Cart 2"} {
		b.Resolve(place, domain.RoleCall, "a.ts::Cart.constructor")
		b.Resolve(place, domain.RoleCall, "a.ts::Cart").Via = domain.Spelled
	}
	b.Resolve("Cart 3", domain.RoleCall, "")
	b.Use("Cart", own+"Cart#`<constructor>`().")
	b.Use("Cart 2", own+"Cart#")
	b.Use("Cart 3", own+"Cart#`<constructor>`().")
	build(t, w)
	assert.Equal(t, []string{
		"Cart exact call a.ts::Cart.constructor", "Cart resolved call a.ts::Cart spelled",
		"Cart exact call a.ts::Cart", "Cart resolved call a.ts::Cart.constructor implied",
		"Cart exact call a.ts::Cart.constructor", "Cart resolved call a.ts::Cart spelled",
	}, said(w, b))
}

func TestImportsKeepTheirRoleWhereSpansDiffer(t *testing.T) {
	w, a, _ := shop()
	a.DefineModule(own)
	c := w.Add("c.ts", "import {total as sum} from './a'; sum()")
	c.Resolve("total", domain.RoleImport, "a.ts::total")
	c.Resolve("./a", domain.RoleImport, "a.ts")
	c.Use("total as sum", own+"total().")
	c.Use("'./a'", own)
	c.Use("sum 2", own+"total().")
	for _, imported := range []string{"", "index.scip"} {
		index := w.Index()
		index.Imported = imported
		build(t, w, index)
		assert.Equal(t, []string{"total exact import a.ts::total", "'./a' exact import a.ts", "sum exact call a.ts::total"}, said(w, c))
	}
}

func TestAPythonModuleIsDoubtedOnlyInAnImport(t *testing.T) {
	const json = "scip-python python shop 0 json/__init__:"
	w := &overlaytest.World{}
	w.Add("json.py", "").DefineModule(json)
	f := w.Add("pkg/a.py", "from . import json; other.loads")
	f.Resolve("json", domain.RoleImport, "pkg/json.py")
	f.Use("json", json)
	f.Resolve("other", domain.RoleReference, "other.py")
	f.Use("other", json)
	build(t, w)
	assert.Equal(t, []string{"json resolved import pkg/json.py", "other exact reference json.py"}, said(w, f))
}

func TestProjectsAreJoinedAndPreferTheirOwn(t *testing.T) {
	w, a, b := shop()
	copied := w.Add("copy/a.ts", "function total() {} total()")
	copied.Declare("total", "total", domain.KindFunction)
	copied.Define("total", own+"total().")
	copied.Use("total 2", own+"total().")
	b.Document.Occurrences[0].Symbol = "scip-typescript npm shop 0.0.0 `a.ts`/total()."

	build(t, w, w.Index(a), w.Index(b))
	assert.Equal(t, []string{"total exact call a.ts::total"}, said(w, b))
	assert.Equal(t, own+"total().", w.Overlays["b.ts"].Bindings[0].Symbol)

	build(t, w, w.Index(a), w.Index(b), w.Index(copied))
	assert.Equal(t, []string{"total possible call "}, said(w, b), "two other projects define it")
	assert.Equal(t, "total exact call copy/a.ts::total", said(w, copied)[1])
}

func TestAGoInterfacesMethodIsJoinedAcrossModules(t *testing.T) {
	w, a, b := shop()
	a.Document.Occurrences[0].Symbol = "scip-go gomod shop 0 shop/Cart#total."
	b.Document.Occurrences[0].Symbol = "scip-go gomod shop . shop/Cart#total()."
	build(t, w, w.Index(a), w.Index(b))
	assert.Equal(t, []string{"total exact call a.ts::total"}, said(w, b))
}

func TestAFileThatWeDoNotParseHasExactReferences(t *testing.T) {
	w := &overlaytest.World{}
	f := w.Add("k.cc", "void turn() {}\nint main() { turn(); }")
	f.Facts, f.Language = nil, ""
	const turn = "cxx . . $ turn(49f6)."
	f.Define("turn", turn)
	f.Use("turn 2", turn)
	build(t, w)
	assert.Equal(t, []string{"turn exact definition scip:" + turn, "turn exact call scip:" + turn}, said(w, f))
	assert.Contains(t, linked(w, f).Asked, domain.NameKey("turn"))
}

func TestColumnsAreConvertedOnce(t *testing.T) {
	const line = `s = "🐝é"; hum()`
	for name, c := range map[string]struct {
		indexer, before string
		unit            domain.ColumnUnit
		line, column    int32
	}{
		"bytes by name":        {indexer: "scip-go", column: 14},
		"UTF-16 by name":       {indexer: "scip-python", column: 11},
		"stated over the name": {indexer: "scip-go", unit: domain.CodePoints, column: 10},
		"found by trial":       {indexer: "another", column: 11},
		"a mark in bytes":      {indexer: "scip-go", column: 17},
		"a mark in UTF-16":     {indexer: "scip-python", column: 12},
		"CRLF and a form feed": {indexer: "scip-python", before: "a\fb\r\n", line: 1, column: 11},
		"a lone CR":            {indexer: "scip-python", before: "a\rb\n", line: 2, column: 11},
		"a line separator":     {indexer: "scip-typescript", before: "'\u2028'\n", line: 2, column: 11},
	} {
		t.Run(name, func(t *testing.T) {
			w := &overlaytest.World{}
			f := w.Add("a", c.before+line)
			f.Document.Columns = c.unit
			f.Document.Occurrences = []domain.Occurrence{{Symbol: "x . bee 1 hum().", Line: c.line, Column: c.column, EndLine: c.line, EndColumn: c.column + 3}}
			index := w.Index()
			index.Job.Indexer = c.indexer
			build(t, w, index)
			assert.Equal(t, []string{"hum exact call lib:hum"}, said(w, f))
		})
	}
}

func TestAnImportedDocumentMustSpellItsNames(t *testing.T) {
	for _, edited := range []string{"\ncart.total()", "carts.total()", "cart.sum()", "cart.tally()", ""} {
		w, _, b := shop()
		index := w.Index()
		index.Imported, b.Content = "old.scip", edited
		runs := build(t, w, index)
		assert.NotContains(t, w.Overlays, "b.ts", edited)
		assert.Equal(t, 1, runs[0].Files)
		assert.Equal(t, "old.scip does not match the text of 1 of its 2 files (b.ts, for one)", runs[0].Problem)
	}
}

func TestOperatorsAreNoSignOfAnEdit(t *testing.T) {
	w := &overlaytest.World{}
	f := w.Add("a.rs", "total() == 1")
	f.Use("total", "x . std 1 total().")
	f.Use("==", "x . std 1 eq().")
	f.Use(" ", "x . std 1 eq().")
	index := w.Index()
	index.Imported = "rust.scip"
	assert.Empty(t, build(t, w, index)[0].Problem)
	assert.Equal(t, []string{"total exact call lib:total"}, said(w, f))
}

func TestArgumentsAfterANameMakeACall(t *testing.T) {
	for text, want := range map[string]domain.Role{
		"f()": domain.RoleCall, "f ()": domain.RoleCall, "f?.()": domain.RoleCall, "f!()": domain.RoleCall, "f[int]()": domain.RoleCall,
		"f<A, B<C>>()": domain.RoleCall, "f<>()": domain.RoleCall, "f::<T>()": domain.RoleCall, "f[a[0]]()": domain.RoleCall,
		"f": domain.RoleReference, "f<X> x = new G<>()": domain.RoleReference, "new T<f<X>>()": domain.RoleReference,
		"f<X> g<Y>()": domain.RoleReference, "f<a && b>(c)": domain.RoleReference, "f\n()": domain.RoleReference, "f<": domain.RoleReference,
	} {
		w := &overlaytest.World{}
		f := w.Add("a", text)
		f.Use("f", "x . std 1 f().")
		build(t, w)
		assert.Equal(t, want, linked(w, f).Refs[0].Role, text)
	}
}

func TestAnIndexFromAnotherRootFindsItsFiles(t *testing.T) {
	for _, c := range []struct{ root, path, want string }{
		{"/ci/checkout/west", "src/a.ts", "west/src/a.ts"},
		{"/ci/checkout/east", "src/a.ts", "east/src/a.ts"},
		{"/ci", "checkout/west/src/a.ts", "west/src/a.ts"},
		{"/ci", "elsewhere/b.ts", ""},
	} {
		w := &overlaytest.World{}
		w.Add("aside/src/a.ts", "something else")
		w.Add("east/src/a.ts", "function total() {}")
		f := w.Add("west/src/a.ts", "function total() {}")
		f.Define("total", own+"total().")
		f.Document.Path = c.path
		index := w.Index(f)
		index.Imported, index.Root = "ci.scip", c.root
		runs := build(t, w, index)
		if c.want == "" {
			assert.Equal(t, "ci.scip names no file of this repository", runs[0].Problem)
			continue
		}
		assert.Len(t, w.Overlays, 1)
		assert.Contains(t, w.Overlays, c.want)
	}
}

func TestThinCoverageIsReportedAndKept(t *testing.T) {
	w, a, _ := shop()
	index := w.Index(a)
	index.Job.Files = []string{"a.ts", "b.ts", "c.ts"}
	runs := build(t, w, index)
	assert.Equal(t, "scip-typescript covered only 1 of 3 files (not b.ts, for one)", runs[0].Problem)
	assert.NotEmpty(t, runs[0].Recovery)
	assert.Contains(t, w.Overlays, "a.ts")
}

func TestAnIndexThatLostTheReferencesBetweenFilesIsReported(t *testing.T) {
	w, _, _ := shop()
	tests := w.Add("test.ts", strings.Repeat("total();", 30))
	tests.DefineModule(own)
	for i := range 30 {
		tests.Resolve(fmt.Sprint("total ", i+1), domain.RoleCall, "a.ts::total")
	}
	tests.Use("total", own+"total().")
	assert.Equal(t, "scip-typescript bound only 1 of the 30 references between files that jarvis found", build(t, w)[0].Problem)

	for i := range 10 {
		tests.Use(fmt.Sprint("total ", i+1), own+"total().")
	}
	assert.Empty(t, build(t, w)[0].Problem)
}

func TestDescribe(t *testing.T) {
	for symbol, want := range map[string]string{
		"scip-go gomod m 0 `ex.com/m`/Cart#Total().":   "{[ex.com/m] [Cart Total] method true}",
		"x . two  words 1 `a``b`/`<get>size`().":       "{[a`b] [size] property true}",
		"scip-python python p 0 `shop.cart`/__init__:": "{[] [shop.cart] module true}",
		own + "f().(arg)": "{[a.ts] [f arg] variable false}",
		own + "key12:":    "{[a.ts] [key] field false}",
		"local 4":         "{[] [] variable false}",
		"a b c d `open":   "{[] [] variable false}",
	} {
		assert.Equal(t, want, fmt.Sprint(overlay.Describe(symbol)), symbol)
	}
}

// Whatever an index says, its bindings lie within the text.
func FuzzBuild(f *testing.F) {
	f.Add("cart.total()", own+"total().", int32(0), int32(5), int32(0), int32(10))
	f.Add("🐝\r\n", "local 1", int32(0), int32(1), int32(7), int32(-1))
	f.Add("", "a b c d (", int32(0), int32(0), int32(0), int32(0))
	f.Fuzz(func(t *testing.T, text, symbol string, line, column, endLine, endColumn int32) {
		w := &overlaytest.World{}
		file := w.Add("a", text)
		file.Facts = nil
		for _, role := range []domain.Role{domain.RoleDefinition, domain.RoleReference} {
			file.Document.Occurrences = append(file.Document.Occurrences,
				domain.Occurrence{Symbol: symbol, Line: line, Column: column, EndLine: endLine, EndColumn: endColumn, Role: role})
		}
		index := w.Index()
		index.Imported = "any.scip"
		build(t, w, index)
		for _, ref := range linked(w, file).Refs {
			assert.True(t, domain.Span{End: int32(len(text))}.Contains(ref.Span))
		}
	})
}

func TestSymbolsWithNoReadableNameAreJoinedByPosition(t *testing.T) {
	const (
		swift   = "scip-swift swiftpm Shop . "
		mangled = swift + "`s:4Shop4CartV5totalSiyF`."
		macro   = "cxx . . $ `a.swift:5:9`!"
	)
	for _, imported := range []string{"", "index.scip"} {
		w := &overlaytest.World{}
		a := w.Add("a.swift", "struct Cart {\n init() {}\n var size = 0\n func total() {} }\n#define MOST 1")
		b := w.Add("b.swift", "Cart().total(); c.size = MOST; print()")
		a.Declare("Cart", "Cart", domain.KindType)
		a.Declare("init", "Cart.init", domain.KindConstructor)
		a.Declare("size", "Cart.size", domain.KindField)
		a.Declare("total", "Cart.total", domain.KindMethod)
		a.Declare("MOST", "MOST", domain.KindMacro)
		for place, symbol := range map[string]string{"init": swift + "Cart#init().", "size": swift + "Cart#`size=`().", "total": mangled, "MOST": macro} {
			a.Define(place, symbol)
			b.Use(strings.Replace(place, "init", "Cart", 1), symbol)
		}
		b.Use("print", "scip-swift swift Swift 6.2 `s:s5print_9separator`.")
		index := w.Index()
		index.Imported = imported
		assert.Empty(t, build(t, w, index)[0].Problem)
		assert.ElementsMatch(t, []string{
			"Cart exact call a.swift::Cart.init", "Cart resolved call a.swift::Cart spelled", "total exact call a.swift::Cart.total",
			"size exact reference a.swift::Cart.size", "MOST exact reference a.swift::MOST",
		}, said(w, b))
	}
	assert.False(t, overlay.Describe(mangled).Nameable)
}

func TestACallerComesFromOurOwnSpans(t *testing.T) {
	w := &overlaytest.World{}
	f := w.Add("a.ts", "function one() {}\nfunction two() { one() }")
	f.Declare("one", "one", domain.KindFunction)
	f.Declare("two", "two", domain.KindFunction)
	f.Define("one", own+"one().")
	f.Use("one 2", own+"one().") // with no enclosing range, and unseen by the resolver
	build(t, w)
	call := linked(w, f).Refs[1]
	assert.Equal(t, domain.RoleCall, call.Role)
	assert.Equal(t, "two", f.Facts.Decls[call.From].ID)
}

func TestAKeyMayHoldAnyCharacter(t *testing.T) {
	for _, key := range []string{`'a"a'`, `"b'b"`, `'"c"'`, `'"'`, `"d 1"`, `e1`, `4`} {
		for _, descriptor := range []string{"`" + key + "0`:", "I#`" + key + "`."} {
			w := &overlaytest.World{}
			f := w.Add("a.ts", "o = {"+key+": 0}")
			f.Define(key, own+descriptor)
			index := w.Index()
			index.Imported = "index.scip"
			assert.Empty(t, build(t, w, index)[0].Problem, descriptor)
			assert.Equal(t, []string{key + " exact definition scip:" + own + descriptor}, said(w, f))
		}
	}
}

func TestARangeThatAnEncodingShiftsOntoAnotherNameIsDropped(t *testing.T) {
	w, a, _ := shop()
	c := w.Add("c.ts", "say('機能', total, other)\n"+strings.Repeat("total()\n", 9))
	c.Resolve("other", domain.RoleReference, "")
	c.Use("other", own+"total().") // where an indexer that counts other characters would put total
	for range 9 {
		c.Use("total", own+"total().")
	}
	build(t, w)
	assert.Contains(t, said(w, a), "total exact definition a.ts::total")
	assert.Contains(t, said(w, c), "other possible reference ")
	assert.Contains(t, said(w, c), "total exact reference a.ts::total")
}
