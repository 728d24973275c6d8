package mcp

import (
	"context"

	"jarvis/adapters/mcp/render"
	"jarvis/app/blast"
	"jarvis/app/navigate"
	"jarvis/app/review"
	"jarvis/domain"
)

// changeTools say what a change touches.
var changeTools = []*tool{{
	name: "reviewChange",
	description: "After editing, instead of grepping for each changed name: the symbols changed since base (e.g. main), what that broke or left" +
		" dead, the callers affected, and the command for just the tests that reach it. What is marked possible is not sure.",
	groups: []string{groupCore, groupJarvis},
	params: textParams(
		param{name: "base", typ: typeString, about: "Git ref; default HEAD", flag: "the same as the argument"},
		budgetParam.withFlag("answer in about this many `tokens` (default 2500)"),
		param{name: "why", typ: typeBoolean, about: "Show each test's way to the change", flag: "show how each test gets to the change"},
		param{name: "fail", typ: typeBoolean, unlisted: true, flag: "exit with 1 if something is surely broken"},
		param{name: "sarif", typ: typeBoolean, unlisted: true, flag: "print what is broken or newly dead as SARIF 2.1.0"},
	),
	command: &Command{
		Use: "review [base]", Short: "Show what a change broke, and which tests to run",
		Long: `Compare the working tree with base (default HEAD; for a branch, the merge base), by
symbol: what changed, what is broken or newly dead, what is affected, and the
command that runs just the tests that reach it.`,
		Example:   "  jarvis review\n  jarvis review main --budget 8000\n  jarvis review origin/main --fail --sarif > review.sarif",
		Exclusive: [][2]string{{"json", "sarif"}},
	},
	action: using(review.New, func(ctx context.Context, reviewer *review.Reviewer, args *arguments) (render.Reply, error) {
		report, err := reviewer.Review(ctx, args.repo(), args.text("base"))
		if err != nil {
			return render.Reply{}, err
		}
		reply := render.Review(report, args.room(), args.flag("why"))
		if args.flag("sarif") {
			reply, args.values[formatParam.name] = render.ReviewSARIF(report), formatJSON
		}
		if n := report.SurelyBroken(); n > 0 && args.flag("fail") {
			reply.Objection = "the change breaks " + domain.Count(n, "place")
		}
		return reply, nil
	}),
}, {
	name: "blastRadius",
	description: "Which packages depend on a package (npm:@acme/ui), or which of their lines use a symbol. Unlike grep it covers all indexed " +
		"repositories.",
	groups: []string{groupJarvis},
	params: listParams(
		param{name: "symbol_or_package", typ: typeString, required: true},
		depthParam.withDefault(2),
	),
	action: using(blast.New, func(ctx context.Context, tracer *blast.Tracer, args *arguments) (render.Reply, error) {
		req := navigate.Request{Repo: args.repo(), Symbol: args.text("symbol_or_package"), Window: args.window()}
		return replying(render.Radius)(tracer.Radius(ctx, req, args.number(depthParam.name)))
	}),
}}
