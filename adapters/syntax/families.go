package syntax

import (
	"jarvis/adapters/syntax/bash"
	"jarvis/adapters/syntax/cfamily"
	"jarvis/adapters/syntax/csharp"
	"jarvis/adapters/syntax/datafile"
	"jarvis/adapters/syntax/golang"
	"jarvis/adapters/syntax/jvm"
	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/php"
	"jarvis/adapters/syntax/python"
	"jarvis/adapters/syntax/ruby"
	"jarvis/adapters/syntax/rust"
	"jarvis/adapters/syntax/sql"
	"jarvis/adapters/syntax/swift"
	"jarvis/adapters/syntax/typescript"
)

var families = []*language.Family{
	bash.Family,
	cfamily.Family,
	csharp.Family,
	datafile.Family,
	golang.Family,
	jvm.Family,
	php.Family,
	python.Family,
	ruby.Family,
	rust.Family,
	sql.Family,
	swift.Family,
	typescript.Family,
}
