package mcp

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"jarvis/adapters/mcp/render"
)

// Uses are the use cases behind the tools, each of a type of its own.
type Uses []any

// Use returns the use case of type U, which some row has to name.
func Use[U any](uses Uses) U {
	for _, candidate := range uses {
		if use, ok := candidate.(U); ok {
			return use
		}
	}
	panic(fmt.Sprintf("no tool's constructor gives a %v", reflect.TypeFor[U]()))
}

// action is what a tool does, with the constructor of the use case that it does it with.
type action struct {
	constructor any
	run         func(context.Context, Uses, *arguments) (render.Reply, error)
}

// using makes an action. The constructor returns a U, and takes ports and other use cases.
func using[U any](constructor any, run func(context.Context, U, *arguments) (render.Reply, error)) action {
	return action{constructor, func(ctx context.Context, uses Uses, args *arguments) (render.Reply, error) {
		return run(ctx, Use[U](uses), args)
	}}
}

// Constructors returns what a container needs to build Uses: the constructors that the
// rows name, and one that takes all their results.
func Constructors() []any {
	byResult := map[reflect.Type]any{}
	var results []reflect.Type
	for _, t := range table {
		if result := reflect.TypeOf(t.action.constructor).Out(0); byResult[result] == nil {
			byResult[result], results = t.action.constructor, append(results, result)
		}
	}
	signature := reflect.FuncOf(results, []reflect.Type{reflect.TypeFor[Uses]()}, false)
	gather := reflect.MakeFunc(signature, func(built []reflect.Value) []reflect.Value {
		var uses Uses
		for _, use := range built {
			uses = append(uses, use.Interface())
		}
		return []reflect.Value{reflect.ValueOf(uses)}
	})
	return append(slices.Collect(maps.Values(byResult)), gather.Interface())
}
