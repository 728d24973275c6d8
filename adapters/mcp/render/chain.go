package render

import (
	"slices"
	"strings"

	"jarvis/app/navigate"
)

// chainVerbs words a line of a chain, by side and certainty.
var chainVerbs = [...][navigate.Unknown + 1]string{
	navigate.Above: {navigate.Sure: "is called by", navigate.Possible: "is possibly called by"},
	navigate.Below: {"calls", "possibly calls", "uses from libraries", "has unresolved calls of"},
}

// Chain renders callers and callees by name, one line for each symbol, side and certainty.
func Chain(c *navigate.Chain) Reply {
	return Reply{
		Page: c.Page, Entries: len(c.Links),
		text: func(w *writer, f Frame) {
			for _, side := range []navigate.Side{navigate.Above, navigate.Below} {
				links := slices.DeleteFunc(slices.Clone(c.Links[:f.Shown]), func(l navigate.Link) bool { return l.Side != side })
				switch {
				case side == navigate.Below && c.NoBody:
					w.linef("%s has no body that jarvis has parsed, so its calls are not known", c.Name)
				case c.Totals[side] > 0 || f.Offset > 0:
				case slices.ContainsFunc(links, func(l navigate.Link) bool { return l.Certainty == navigate.Possible }),
					side == navigate.Above && c.Mentions.Total+c.Mentions.Unread > 0:
					w.linef("%s %s: nothing for certain", c.Name, chainVerbs[side][navigate.Sure])
				default:
					w.linef("%s %s: nothing", c.Name, chainVerbs[side][navigate.Sure])
				}
				w.chainLines(links)
			}
			w.mentions(c.Mentions)
			w.close(f, c.Freshness, c.Notes...)
		},
	}
}

func (w *writer) chainLines(links []navigate.Link) {
	var heads []navigate.Link
	names := map[navigate.Link][]string{}
	for _, link := range links {
		head := link
		if head.Name = ""; names[head] == nil {
			heads = append(heads, head)
		}
		names[head] = append(names[head], link.Name)
	}
	for _, head := range heads {
		w.linef("%s%s %s: %s", strings.Repeat("  ", head.Depth-1), head.Of, chainVerbs[head.Side][head.Certainty], strings.Join(names[head], ", "))
	}
}
