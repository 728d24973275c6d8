package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"runtime/debug"
	"strings"

	"jarvis/adapters/mcp/render"
	"jarvis/domain"
	"jarvis/domain/page"
)

// budget is the size that an answer stays under when the caller sets no limit.
const budget = 10_000

// maxNamedRoots is how many of a client's other folders an answer names.
const maxNamedRoots = 5

// Answer is a tool's answer as a client gets it.
type Answer struct {
	Text string
	// Code is empty unless the answer tells of an error.
	Code domain.Code
	// Message is the bare error or, with no Code, the finding on which a command was told to fail.
	Message string
	// Misused is set when an argument is missing or does not fit its parameter.
	Misused bool
}

// IsError reports whether the call itself went wrong. The other codes are
// answers, and some clients hide the text of a result marked as an error.
func (a Answer) IsError() bool { return a.Code == domain.Invalid || a.Code == domain.Internal }

// Call runs one tool with a JSON object of arguments. Whatever goes wrong is in the answer.
func (s *Server) Call(ctx context.Context, name string, raw json.RawMessage) Answer {
	return s.call(ctx, name, raw, nil)
}

// call takes the client's checkouts besides the default one.
func (s *Server) call(ctx context.Context, name string, raw json.RawMessage, others []string) (answer Answer) {
	t := named(s.tools, name)
	if row := named(table, name); row != nil && row.commandOnly {
		t = row
	}
	if t == nil {
		args := &arguments{tool: &tool{params: []param{formatParam}}}
		return args.failure(domain.Errorf(domain.Invalid, "there is no tool %q; the tools are %s",
			domain.Clip(name, 60), strings.Join(namesOf(s.tools), ", ")))
	}
	args := &arguments{tool: t, advise: s.advise, values: map[string]any{}}
	defer func() {
		if cause := recover(); cause != nil {
			answer = args.failure(panicked(name, cause))
		}
	}()
	if err := args.read(raw); err != nil {
		answer = args.failure(err)
		answer.Misused = true
		return answer
	}
	if t.takes(repoParam.name) && args.repo() == "" {
		args.others = others
	}
	reply, err := s.run(ctx, args)
	if err != nil {
		return args.failure(err)
	}
	return args.answer(reply, Answer{Message: reply.Objection})
}

// run asks the default checkout and, for what is not there, the client's other ones in their order.
func (s *Server) run(ctx context.Context, args *arguments) (render.Reply, error) {
	absent := func(reply render.Reply, err error) bool {
		return reply.Absent || err != nil && (domain.CodeOf(err) == domain.NotFound || domain.CodeOf(err) == domain.Invalid)
	}
	reply, err := args.tool.action.run(ctx, s.uses, args)
	if len(args.others) == 0 {
		return reply, err
	}
	if !absent(reply, err) {
		args.notes = append(args.notes, "The client's other folders were not asked; pass one as repo: "+domain.SomeOf(args.others, maxNamedRoots)+".")
		return reply, err
	}
	for _, root := range args.others {
		there := *args
		there.values, there.others = maps.Clone(args.values), nil
		there.values[repoParam.name] = root
		if reply, err := args.tool.action.run(ctx, s.uses, &there); !absent(reply, err) {
			args.notes = append(args.notes, "This is of "+root+", the first of the client's folders to have it; pass that as repo to go on there.")
			return reply, err
		}
	}
	if domain.CodeOf(err) != domain.Invalid {
		args.notes = append(args.notes, "The client's other folders were asked too: "+domain.SomeOf(args.others, maxNamedRoots)+".")
	}
	return reply, err
}

// advise passes a piece of advice on, unless it is the name of a tool that the client lacks.
func (s *Server) advise(advice string) string {
	if t := named(table, advice); t != nil && named(s.tools, advice) == nil {
		return s.advise(t.fallback)
	}
	return advice
}

func panicked(what string, cause any) error {
	slog.Error("request panicked", "request", what, "cause", cause, "stack", string(debug.Stack()))
	return domain.Errorf(domain.Internal, "%s hit a bug in jarvis (%v); other requests still work, and the server's stderr has the trace to report", what, cause)
}

func (a *arguments) failure(err error) Answer {
	if errors.Is(err, context.Canceled) && domain.CodeOf(err) == domain.Internal {
		err = domain.Errorf(domain.Unavailable, "the request was cancelled before it was answered; ask again")
	}
	if domain.CodeOf(err) != domain.Ambiguous {
		a.cursor = nil // only candidates are a list that a cursor can point into
	}
	return a.answer(render.Failure(err), Answer{Code: domain.CodeOf(err), Message: err.Error()})
}

// answer renders as many of the reply's entries as the limit, or else the budget, allows.
func (a *arguments) answer(reply render.Reply, answer Answer) Answer {
	if a.cursor != nil {
		if err := a.cursor.Check(reply.Page); err != nil {
			return a.failure(err)
		}
	}
	for shown, room := reply.Entries, a.room(); ; {
		frame := render.Frame{Info: reply.Page, Shown: shown, Notes: a.notes}
		if end := reply.Page.Offset + shown; end < reply.Page.Total {
			frame.Next = page.Cursor{Offset: end, Query: a.query(), List: reply.Page.Digest}.String()
		}
		if a.wantsText() {
			answer.Text = reply.Text(frame)
		} else {
			answer.Text = reply.JSON(frame)
		}
		if len(answer.Text) < room || shown <= 1 || room == 0 {
			return answer
		}
		shown = max(1, min(shown-1, shown*room/len(answer.Text)))
	}
}
