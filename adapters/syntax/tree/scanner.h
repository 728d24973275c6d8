#include <stdbool.h>
#include <stdint.h>

// The layout of a TSLanguage, versions 13 and 14, with only the fields named that are used here.
typedef struct {
  uint32_t version, counts[8];
  uint16_t alias_length;
  const void *tables_and_lexers[15];
  uint16_t keyword;
  const void *scanner_start[5];
  unsigned (*serialize)(void *, char *);
  const void *deserialize;
  const void *primary_states; // since version 14
} grammar;

// bound_scanner returns a copy of a language, for the calling thread's next parse, whose scanner forgets
// a state of over 255 bytes. Some keep lengths in one byte, or write past the runtime's buffer, and
// either ends the process. No real file needs such a state. *forgot is set when it happens.
grammar bound_scanner(const void *language, bool *forgot);
