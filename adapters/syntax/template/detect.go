package template

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"jarvis/domain/framework"
)

// page is HTML that is no template, and whose forms send requests.
var page = &Dialect{Name: "html", Family: framework.Data}

var byExtension = map[string]*Dialect{
	".jinja": jinja, ".jinja2": jinja, ".j2": jinja, ".djhtml": jinja, ".twig": twig,
	".gohtml": golang, ".erb": erb, ".cshtml": razor, ".razor": razor,
}

var (
	goAction        = regexp.MustCompile(`\{\{-? *(?:\$?\.[A-Z]|(?:define|template|block) +"|end *-?\}\}|/\*)`)
	pythonTag       = regexp.MustCompile(`\{%-? *(?:load|extends|url|csrf_token|macro|trans)\b`)
	angularBinding  = regexp.MustCompile(`[\])]="|\*ng[A-Z]|@(?:if|for|switch) *\(|<(?:ng-co|app-|router-outlet)`)
	foldersOfPython = []string{"/templates/", "/jinja2/", "/template/"}
)

// Of returns the dialect of a file, or nil if it is no template. Where the name leaves that open, the text and the folder tell.
func Of(file string, text []byte) *Dialect {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	has := func(mark string) bool { return bytes.Contains(text, []byte(mark)) }
	switch extension {
	case ".php":
		return when(strings.HasSuffix(name, ".blade.php"), blade)
	case ".tmpl", ".gotmpl":
		return when(goAction.Match(text), golang)
	case ".txt", ".xml", ".json", ".md", ".mjml", ".eml":
		if !inPythonFolder(file) {
			return nil
		}
	case ".html", ".htm":
	default:
		return byExtension[extension]
	}
	isPage, braces, tags := strings.HasPrefix(extension, ".htm"), has("{{"), has("{%")
	switch {
	case strings.HasSuffix(name, ".component.html"):
		return angular
	case tags && (inPythonFolder(file) || pythonTag.Match(text)):
		return jinja
	case braces && goAction.Match(text):
		return golang
	case isPage && !tags && strings.Contains("/"+file, "/src/") && !inPythonFolder(file) && (braces && strings.Contains(file, "/app/") || angularBinding.Match(text)):
		return angular
	case isPage && has(" th:"):
		return thymeleaf
	case braces && inPythonFolder(file) && !has("{{#"):
		return jinja
	}
	return when(isPage && (has(`action="/`) || has(" hx-")), page)
}

func inPythonFolder(file string) bool {
	for _, folder := range foldersOfPython {
		if strings.Contains(file, folder) || strings.HasPrefix(file, folder[1:]) {
			return true
		}
	}
	return false
}

func when(holds bool, d *Dialect) *Dialect {
	if !holds {
		return nil
	}
	return d
}
