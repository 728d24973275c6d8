package mcp

import "strings"

// Command is a tool as people use it at a shell.
type Command struct {
	// Use is the command's name, then what it takes for the tool's first parameter: <needed> or
	// [optional], with "..." after it if that may be several words.
	Use                  string
	Short, Long, Example string
	// Map is set on a command about a whole repository, which the help lists apart.
	Map bool
	// Fixed are arguments that the command always passes.
	Fixed map[string]any
	// Exclusive are pairs of flags that cannot be given together.
	Exclusive [][2]string

	// Commands fills these in from the tool's row.
	Tool, Argument string
	Flags          []Flag
}

// Flag is a parameter as a command takes it.
type Flag struct {
	Parameter, Name, Short, Help string
	// Default is a string, an int, a bool or a []string, and so gives the flag's type.
	Default any
}

var zeroValues = map[valueType]any{typeString: "", typeInteger: 0, typeBoolean: false, typeStrings: []string(nil)}

// Commands returns the command of each tool that has one.
func Commands() (commands []Command) {
	for _, t := range table {
		if t.command == nil {
			continue
		}
		c := *t.command
		c.Tool, c.Argument = t.name, t.params[0].name
		for _, p := range t.params {
			if p.fallback == nil {
				p.fallback = zeroValues[p.typ]
			}
			if p.flag != "" {
				c.Flags = append(c.Flags, Flag{p.name, strings.ReplaceAll(p.name, "_", "-"), p.short, p.flag, p.fallback})
			}
		}
		commands = append(commands, c)
	}
	return commands
}
