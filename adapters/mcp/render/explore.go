package render

import (
	"jarvis/app/explore"
	"jarvis/domain/tokenbudget"
)

// Explored renders an exploration within room bytes.
func Explored(r *explore.Result, room int) Reply {
	return Reply{Absent: r.Missing != "", text: func(w *writer, f Frame) {
		var closing writer
		closing.close(f, r.Freshness, r.Notes...)
		if r.Missing != "" {
			w.linef("%s", r.Missing)
		}
		w.linef("# %s", r.Root)
		w.WriteString(tokenbudget.Fit(r.Sections, room-w.Len()-closing.Len()))
		w.WriteString(closing.String())
	}}
}
