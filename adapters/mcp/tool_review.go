package mcp

import (
	"context"

	"jarvis/adapters/mcp/render"
	"jarvis/domain"
)

var reviewChange = tool{
	name: "reviewChange",
	description: "After editing, instead of grepping for each changed name: the symbols changed since base (e.g. main), what that broke or left" +
		" dead, the callers affected, and the command for just the tests that reach it. What is marked possible is not sure.",
	groups: []string{groupCore, groupJarvis},
	params: textParams(
		param{name: "base", typ: typeString, about: "Git ref; default HEAD"}, budgetParam,
		param{name: "why", typ: typeBoolean, about: "Show each test's way to the change"},
		param{name: "fail", typ: typeBoolean, unlisted: true}, param{name: "sarif", typ: typeBoolean, unlisted: true},
	),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		report, err := uses.Reviewer.Review(ctx, args.repo(), args.text("base"))
		if err != nil {
			return render.Reply{}, err
		}
		reply := render.Review(report, args.room(), args.flag("why"))
		if args.flag("sarif") && !args.wantsText() {
			reply = render.ReviewSARIF(report)
		}
		if n := report.SurelyBroken(); n > 0 && args.flag("fail") {
			reply.Objection = "the change breaks " + domain.Count(n, "place")
		}
		return reply, nil
	},
}
