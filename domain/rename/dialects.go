package rename

import (
	"strings"
	"unicode"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// dialect is what a rename has to know of a family of languages.
type dialect struct {
	// sigils may stand before a name and are no part of it. Letters may be in a name, and endings at its end.
	sigils, letters, endings string
	// keywordMembers is set where a member may be named as a keyword is.
	keywordMembers bool
	// shorthand is set where { a } stands for { a: a }.
	shorthand bool
	// ownFields is set where a field hides an inherited one, and does not override it.
	ownFields bool
	// shapes is set where any value with the right members fits a type.
	shapes bool
}

var dialects = map[string]dialect{
	"js":     {letters: "$", keywordMembers: true, shorthand: true, shapes: true},
	"rust":   {shorthand: true},
	"go":     {ownFields: true},
	"jvm":    {letters: "$"},
	"c":      {ownFields: true},
	"dotnet": {ownFields: true},
	"php":    {sigils: "$", keywordMembers: true},
	"ruby":   {endings: "?!"},
	"bash":   {letters: "-:."},
}

// filedByType are the languages in which a type is found by the name of its file.
var filedByType = domain.WordSet("java php")

const (
	commonKeywords = "if else for while return "
	classKeywords  = commonKeywords + "class do try catch true false "
	cKeywords      = classKeywords + "break continue switch case default const enum new this throw void "
	sizedKeywords  = cKeywords + "char double float int long short goto static volatile private protected public "
)

// keywords cannot be names. They are listed by language or else by family.
var keywords = map[string]convention.Words{
	"go": domain.WordSet(`if else for return _ break case chan const continue default defer fallthrough func go goto import interface map package
		range select struct switch type var`),
	"js": domain.WordSet(cKeywords + `arguments await debugger delete eval export extends finally function implements import in instanceof interface let
		null package private protected public static super typeof undefined var with yield`),
	"python": domain.WordSet(commonKeywords + `False None True and as assert async await break class continue def del elif except finally from global
		import in is lambda nonlocal not or pass raise try with yield`),
	"java": domain.WordSet(sizedKeywords + `_ abstract assert boolean byte extends final finally implements import instanceof interface native null
		package strictfp super synchronized throws transient`),
	"kotlin": domain.WordSet(commonKeywords + `as break class continue do false fun in interface is null object package super this throw true try
		typealias typeof val var when`),
	"scala": domain.WordSet(classKeywords + `abstract case def enum export extends final finally given implicit import lazy match new null object
		override package private protected sealed super then this throw trait type val var with yield`),
	"rust": domain.WordSet(commonKeywords + `_ Self abstract as async await become box break const continue crate do dyn enum extern false final fn impl
		in let loop macro match mod move mut override priv pub ref self static struct super trait true try type typeof unsafe unsized use virtual where yield`),
	"c": domain.WordSet(sizedKeywords + `auto bool delete explicit extern friend inline namespace nullptr operator register signed sizeof struct
		template typedef typename union unsigned using virtual`),
	"dotnet": domain.WordSet(sizedKeywords + `abstract as base bool byte checked decimal delegate event explicit extern finally fixed foreach implicit in
		interface internal is lock namespace null object operator out override params readonly ref sbyte sealed sizeof stackalloc string struct typeof uint
		ulong unchecked unsafe ushort using virtual`),
	"swift": domain.WordSet(classKeywords + `Self as break case continue default defer deinit enum extension fallthrough func guard import in init inout
		internal is let nil operator private protocol public repeat self static struct subscript super switch throw throws typealias var where`),
	"ruby": domain.WordSet(commonKeywords + `alias and begin break case class def do elsif end ensure false in module next nil not or redo rescue retry
		self super then true undef unless until when yield`),
	"php": domain.WordSet(classKeywords + `abstract and array as break callable case clone const continue declare default echo elseif empty eval exit
		extends final finally fn foreach function global goto implements include instanceof interface isset list match namespace new null or print private
		protected public readonly require static switch throw trait unset use var xor yield`),
	"bash": domain.WordSet(commonKeywords + "case do done elif esac fi function in select then time until"),
}

func isKeyword(in *facts.Outline, name string) bool {
	return keywords[in.Language][name] || keywords[in.Family][name]
}

func (d dialect) isName(name string) bool {
	if n := len(name); n > 1 && strings.Contains(d.endings, name[n-1:]) {
		name = name[:n-1]
	}
	for i, c := range name {
		if !isLetter(c) && !strings.ContainsRune(d.letters, c) || i == 0 && unicode.IsDigit(c) {
			return false
		}
	}
	return name != ""
}

func isLetter(c rune) bool {
	return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c)
}
