package convention

// SQL is the conventions of SQL, of which only the declarations are read.
var SQL = register(Language{
	Name: "sql", Family: "sql",
	Names: Names{Unread: true},
	Text:  Text{Line: []string{"--"}, Open: "/*", Close: "*/", LongStrings: true},
})
