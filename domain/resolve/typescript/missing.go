package typescript

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Undeclared gives a meaning to a name that the file neither declares nor imports.
func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	switch {
	case from.Builtin() || name == Awaited:
		return s.Builtin(name)
	case strings.HasPrefix(name, ComponentOf):
		return componentOf(s, name)
	case name == "React":
		return s.Library("react")
	case !isHostGlobal(name):
		if v := autoImported(s, from.Outline(), name); v != nil {
			return v
		}
		return global(s, name, space)
	case space == 0 && from.Outline().Language == "javascript":
		// A comment may well say Document or Node of a type that it has not imported.
		return global(s, name, space)
	}
	// A repository that declares a host's namespace is all that is known of that. An interface only adds to the host's.
	if v := global(s, name, space); v != nil && v.Form == resolve.Declared && v.Symbol().Decl().Kind == domain.KindModule && name != "NodeJS" && name != "JSX" {
		return v
	}
	return s.Builtin(name)
}

// global finds what a script or a `declare global` block declares, or nil.
func global(s *resolve.Session, name string, space facts.Space) *resolve.Value {
	if v := ambient(s, Global, name, space); v != nil {
		return v
	}
	return s.Find(&resolve.Value{Form: resolve.Package, Name: Global}, name, space)
}

// ambient finds a member in the repository's extensions of a module or an interface, or nil.
func ambient(s *resolve.Session, of, name string, space facts.Space) *resolve.Value {
	for _, block := range s.Extensions(Augments + of) {
		if v := s.Find(s.Eval(block, block.Decl().Type), name, space); v != nil && (v.Form != resolve.Declared || !v.Symbol().Builtin()) {
			return v
		}
	}
	return nil
}

func (hooks) MissingMember(s *resolve.Session, from *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	switch {
	case isLiteral(receiver):
		return s.Member(s.Builtin("String"), name, space)
	case isDeferred(receiver):
		return s.Member(forced(s, receiver), name, space)
	case isModule(receiver):
		return inCommonJS(s, receiver, name, space)
	case receiver.Form == resolve.External && receiver.Name == nuxtImports && from != nil:
		return autoImported(s, from, name)
	case receiver.Form == resolve.External:
		return inLibrary(s, receiver, name, space)
	case receiver.Form == resolve.Instance:
		if v := inInstance(s, receiver, name, space); v != nil {
			return v
		}
	case receiver.Form == resolve.Declared && !receiver.Symbol().Builtin():
		// What a module exports beside its one value is a member of that value.
		file := resolve.Declaration(receiver.Symbol().File())
		if whole := required(s, file); whole.Form == resolve.Declared && whole.Symbol() == receiver.Symbol() {
			if v := s.Find(file, name, space); v != nil {
				return v
			}
		}
	}
	return inFunction(s, receiver, name)
}

// inCommonJS reads a module whose exports are one value, or that is imported as if they were.
func inCommonJS(s *resolve.Session, module *resolve.Value, name string, space facts.Space) *resolve.Value {
	whole := required(s, module)
	switch {
	case name == Default && (whole != module || module.Symbol().Outline().Language != "typescript" || module.Symbol().Builtin()):
		return whole
	case whole != module:
		return s.Member(whole, name, space)
	}
	return nil
}

func inLibrary(s *resolve.Session, library *resolve.Value, name string, space facts.Space) *resolve.Value {
	owner := library.Name[strings.LastIndexByte(library.Name, '.')+1:]
	switch owner {
	case "":
		return nil
	case "window", "self", "globalThis", "global", "Window":
		if v := ambient(s, "Window", name, space); v != nil || isHostGlobal(name) {
			return v
		}
		return known(global(s, name, space)) // any script may have put it there
	}
	if v := ambient(s, owner, name, space); v != nil {
		return v
	}
	if v := ambient(s, library.Name, name, space); v != nil || name != Default {
		return v
	}
	if v := ambient(s, library.Name, Exports, 0); v != nil {
		return v
	}
	return library
}

func inInstance(s *resolve.Session, instance *resolve.Value, name string, space facts.Space) *resolve.Value {
	for i, a := range s.Ancestors(instance) {
		var v *resolve.Value
		switch {
		case isDeferred(a):
			v = s.Find(forced(s, a), name, space)
		case a.Form == resolve.External && a.Name != "":
			v = ambient(s, a.Name[strings.LastIndexByte(a.Name, '.')+1:], name, space)
		case a.Form == resolve.Instance && (a.Symbol().Decl().Kind == domain.KindInterface || a.Symbol().Decl().Kind == domain.KindClass):
			v = ambient(s, a.Symbol().Decl().Name, name, space)
		}
		if v == nil && i > 0 {
			v = s.Find(a, name, space) // a base that was a type parameter, or a module that was spread
		}
		if v != nil {
			return v
		}
	}
	if entry := s.Find(instance, Index, facts.Values); entry != nil {
		return s.Read(entry)
	}
	if instance.Is("Object") {
		return resolve.Unknown
	}
	return nil
}

// inFunction gives the members that every function has.
func inFunction(s *resolve.Session, f *resolve.Value, name string) *resolve.Value {
	if !slices.Contains([]string{"call", "apply", "bind", "name", "length"}, name) {
		return nil
	}
	signature := s.Signature(f)
	switch {
	case signature == nil:
		return nil
	case name == "bind":
		return resolve.FuncOf(f)
	case name == "call" || name == "apply":
		return resolve.FuncOf(signature.Result)
	}
	return s.Builtin("")
}

// hostGlobals are what the language, browsers, servers and test runners declare, beyond the prelude.
var hostGlobals = domain.WordSet(`AbortController AbortSignal AggregateError ArrayBuffer ArrayBufferLike ArrayBufferView Atomics Audio
BigInt BigInt64Array BigUint64Array Blob BodyInit BroadcastChannel Buffer BufferEncoding BufferSource Bun CSS Cache
CanvasRenderingContext2D Capitalize ChildNode CryptoKey DataTransfer DataView Date Deno Document DocumentFragment Element Error
ErrorOptions EvalError Event EventListener EventSource EventTarget File FileList FileReader Float32Array Float64Array FontFace
FormData Function Headers HeadersInit Image ImageData Infinity Int16Array Int32Array Int8Array IntersectionObserver Intl JSX
Location Lowercase Math MessageChannel MessagePort MutationObserver NaN Node NodeJS NodeList NodeListOf Path2D PropertyDescriptor
PropertyKey Range RangeError ReadableStream ReferenceError Reflect RegExp RegExpExecArray RegExpMatchArray Request RequestInit
ResizeObserver Response ResponseInit Selection ShadowRoot SharedArrayBuffer Storage Symbol SyntaxError TemplateStringsArray Text
TextDecoder TextEncoder TransformStream TypeError URIError URL URLSearchParams Uint16Array Uint32Array Uint8Array
Uint8ClampedArray Uncapitalize Uppercase WebAssembly WebSocket Window Worker WritableStream XMLHttpRequest __dirname __filename
addEventListener after afterAll afterEach alert atob before beforeAll beforeEach btoa caches cancelAnimationFrame clearImmediate
clearInterval clearTimeout confirm console crypto customElements cy decodeURI decodeURIComponent describe devicePixelRatio
dispatchEvent document encodeURI encodeURIComponent eval expect fetch getComputedStyle getSelection global globalThis history
indexedDB innerHeight innerWidth isFinite isNaN it jest localStorage location matchMedia module navigator parseFloat parseInt
performance postMessage process prompt queueMicrotask removeEventListener requestAnimationFrame requestIdleCallback require
scrollTo self sessionStorage setImmediate setInterval setTimeout test undefined vi window`)

func isHostGlobal(name string) bool {
	return hostGlobals[name] || slices.ContainsFunc(hostPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		strings.HasSuffix(name, "Event") && hostEvents[strings.TrimSuffix(name, "Event")]
}

var (
	hostPrefixes = []string{"HTML", "SVG", "DOM", "IDB", "WebGL", "RTC", "CSSStyle"}
	hostEvents   = domain.WordSet("Animation Clipboard Close Composition Custom Drag Error Focus Input Keyboard Message Mouse " +
		"Pointer Progress Storage Submit Touch Transition UI Wheel")
)
