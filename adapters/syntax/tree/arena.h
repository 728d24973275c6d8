// An arena serves the allocations of tree-sitter on one thread, and frees them all at once.

#include <stddef.h>

// arena_install routes the runtime's allocations through here. Outside an arena they go to malloc.
void arena_install(void);
// arena_begin opens the calling thread's arena. The flag that it returns is raised once it has served more than a number of blocks.
const size_t *arena_begin(size_t blocks);
// arena_end frees all that was allocated since arena_begin.
void arena_end(void);
