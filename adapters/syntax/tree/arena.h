// An arena serves the allocations of tree-sitter on one thread, and frees them all at once.

#include <stddef.h>

enum { ARENA_WORN = 1, ARENA_FULL };

// arena_install routes the runtime's allocations through here. Outside an arena they go to malloc.
void arena_install(void);
// arena_begin opens the calling thread's arena. The flag that it returns becomes ARENA_WORN once it has served
// more than a number of blocks, and ARENA_FULL once it holds more than a number of bytes.
const size_t *arena_begin(size_t blocks, size_t bytes);
// arena_end frees all that was allocated since arena_begin.
void arena_end(void);
