#include "arena.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

// A small block is cut from a chunk, after a word that holds its size. A large one is a chunk of its own.
enum { GRAIN = 16, WORD = sizeof(size_t), LARGE = 1024, CHUNK = 64 << 10 };

typedef struct chunk {
  struct chunk *prev, *next;
  size_t unused, size; // size is the word before a large block, and all four keep blocks aligned
} chunk;

static _Thread_local struct {
  bool open;
  size_t budget, spent; // the blocks that are left, and the flag that a limit was passed
  size_t held, room;    // the bytes in all chunks, and their limit
  chunk *chunks;
  char *at, *end;
  void *spare[LARGE / GRAIN + 1]; // freed small blocks by size, each holding the next
} arena;

static void *checked(void *memory) {
  if (!memory) abort(); // as the runtime's own allocator does
  return memory;
}

static void *attach(chunk *c, size_t size) {
  *c = (chunk){.next = arena.chunks, .size = size};
  if (c->next) c->next->prev = c;
  arena.chunks = c;
  if ((arena.held += size) > arena.room) arena.spent = ARENA_FULL;
  return c + 1;
}

static chunk *detach(void *block) {
  chunk *c = (chunk *)block - 1;
  arena.held -= c->size;
  if (c->next) c->next->prev = c->prev;
  *(c->prev ? &c->prev->next : &arena.chunks) = c->next;
  return c;
}

static size_t size_of(void *block) { return ((size_t *)block)[-1]; }

static void *allocate(size_t size) {
  if (!arena.open) return checked(malloc(size ? size : 1));
  if (arena.budget-- == 0) arena.spent = ARENA_WORN;
  if (size > LARGE - WORD) return attach(checked(malloc(sizeof(chunk) + size)), size);

  size_t grains = (size + WORD + GRAIN - 1) / GRAIN, step = grains * GRAIN;
  void *block = arena.spare[grains];
  if (block) {
    arena.spare[grains] = *(void **)block;
    return block;
  }
  if ((size_t)(arena.end - arena.at) < step) {
    char *start = attach(checked(malloc(sizeof(chunk) + CHUNK)), CHUNK);
    arena.at = start + GRAIN - WORD, arena.end = start + CHUNK;
  }
  *(size_t *)arena.at = step - WORD;
  block = arena.at + WORD;
  arena.at += step;
  return block;
}

static void release(void *block) {
  if (!arena.open || !block) {
    free(block);
  } else if (size_of(block) > LARGE - WORD) {
    free(detach(block));
  } else {
    void **spare = &arena.spare[(size_of(block) + WORD) / GRAIN];
    *(void **)block = *spare;
    *spare = block;
  }
}

static void *allocate_zeroed(size_t count, size_t size) { return memset(allocate(count * size), 0, count * size); }

static void *resize(void *block, size_t size) {
  if (!block) return allocate(size);
  if (!arena.open) return checked(realloc(block, size ? size : 1));
  if (size <= size_of(block)) return block;
  if (size_of(block) > LARGE - WORD) return attach(checked(realloc(detach(block), sizeof(chunk) + size)), size);
  void *larger = memcpy(allocate(size), block, size_of(block));
  release(block);
  return larger;
}

void arena_install(void) { ts_set_allocator(allocate, allocate_zeroed, resize, release); }

const size_t *arena_begin(size_t blocks, size_t bytes) {
  arena.open = true, arena.budget = blocks, arena.room = bytes;
  return &arena.spent;
}

void arena_end(void) {
  while (arena.chunks) free(detach(arena.chunks + 1));
  memset(&arena, 0, sizeof arena);
}
