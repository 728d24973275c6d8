package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// smallHeap is the size below which no garbage is collected. An index or a run of questions makes
// much garbage beside little live data, and by default would collect after every few files.
const smallHeap = 64 << 20

// collectLate keeps the collector's goal at smallHeap or more, for the rest of the process. A large heap is not affected.
func collectLate() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	const least = 4 << 20 // which the runtime scales by the same percentage
	debug.SetGCPercent(max(100, int(100*smallHeap/max(live[0].Value.Uint64(), least))-100))
	runtime.AddCleanup(new([64]byte), func(struct{}) { collectLate() }, struct{}{}) // after the next collection
}
