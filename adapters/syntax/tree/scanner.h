#include "runtime.h"

// bound_scanner returns a copy of a language, for the calling thread's next parse, whose scanner forgets
// a state of over 255 bytes. Some keep lengths in one byte, or write past the runtime's buffer, and
// either ends the process. No real file needs such a state. *forgot is set when it happens.
grammar bound_scanner(const void *language, bool *forgot);
