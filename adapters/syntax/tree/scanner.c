#include "scanner.h"

#include <stddef.h>
#include <string.h>

enum { MAX_STATE = 255, RUNTIME_BUFFER = 1024 };

static _Thread_local unsigned (*unbounded)(void *, char *);
static _Thread_local bool *forgotten;

static unsigned serialize(void *scanner, char *buffer) {
  _Alignas(16) char roomy[2 * RUNTIME_BUFFER];
  unsigned size = unbounded(scanner, roomy);
  if (size > MAX_STATE) *forgotten = true, size = 0;
  memcpy(buffer, roomy, size);
  return size;
}

grammar bound_scanner(const void *language, bool *forgot) {
  forgotten = forgot;
  grammar copy = {0};
  memcpy(&copy, language, *(const uint32_t *)language < 14 ? offsetof(grammar, primary_states) : sizeof copy);
  if ((unbounded = copy.serialize)) copy.serialize = serialize;
  return copy;
}
