package convention

// Templates name the members of the family that renders them. They declare nothing that could be dead.
var _ = templates(map[string]string{
	"jinja": "python", "twig": "php", "blade": "php", "erb": "ruby", "razor": "dotnet",
	"angular": "js", "gotemplate": "go", "thymeleaf": "jvm", "html": "data",
})

func templates(families map[string]string) (all []*Language) {
	for name, family := range families {
		all = append(all, register(Language{Name: name, Family: family, Template: true}))
	}
	return all
}
