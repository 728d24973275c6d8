#include <stdbool.h>
#include <stdint.h>

enum { FLAT_NAMED = 1, FLAT_EXTRA = 2, FLAT_MISSING = 4, FLAT_CUT = 8, FLAT_PARENT = 16 };

// One node of a tree laid out in pre-order. Links are indexes; 0 is no node.
typedef struct {
  int32_t start, end;
  int32_t parent, prev, next;
  uint16_t symbol;
  uint8_t field, flags;
} flat_node;

typedef struct {
  flat_node *nodes; // to be freed by the caller; NULL if the parse was given up
  uint32_t count;
  bool damaged; // whether there is an error, a missing token or a cut anywhere
  uint8_t spent; // the arena's flag, if that ended the parse
} flat_tree;

// Past its time, its memory or its number of allocations a parse is given up, and past its depth the tree is cut.
typedef struct {
  uint64_t micros, blocks, bytes;
  uint32_t depth;
} flat_limits;

flat_tree flat_parse(const void *language, const char *text, uint32_t length, flat_limits limits);

uint32_t ts_language_symbol_count(const void *);
const char *ts_language_symbol_name(const void *, uint16_t);
uint32_t ts_language_field_count(const void *);
const char *ts_language_field_name_for_id(const void *, uint16_t);
