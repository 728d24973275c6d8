// The runtime is linked in by the Go binding, whose headers cgo cannot reach from here. These declarations
// follow its ABI on a little-endian machine, and a test holds what is read through them to the binding's own view.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ERROR_SYMBOL = 0xffff };

// A TSLanguage, versions 13 and 14.
typedef struct {
  uint32_t version, symbol_count, alias_count, token_count, external_token_count;
  uint32_t state_count, large_state_count, production_count, field_count;
  uint16_t alias_length;
  const uint16_t *table, *small_table;
  const uint32_t *small_table_offsets;
  const void *actions, *symbol_names, *field_names;
  const struct { uint16_t first, count; } *fields_of_production;
  const struct field_entry { uint16_t field; uint8_t child; bool inherited; } *fields;
  const struct { bool visible, named, supertype; } *symbols;
  const uint16_t *public_symbols, *alias_map, *aliases;
  const void *lexers[3];
  uint16_t keyword;
  const void *scanner_start[5];
  unsigned (*serialize)(void *, char *);
  const void *deserialize;
  const void *primary_states; // since version 14
} grammar;

typedef struct { uint32_t bytes, row, column; } ts_length;

// A subtree's children lie in an array just before it.
typedef struct {
  uint32_t references;
  ts_length padding, size;
  uint32_t lookahead, error_cost, child_count;
  uint16_t symbol, state;
  bool visible : 1, named : 1, extra : 1;
  bool fragile_left : 1, fragile_right : 1, changed : 1, external : 1, scanner_changed : 1, needs_column : 1;
  bool missing : 1;
  _Alignas(void *) uint32_t visible_children; // these only where there are children
  uint32_t named_children, visible_descendants;
  int32_t precedence;
  uint16_t repeat_depth, production;
} ts_heap_subtree;

// A small token is packed into the word that would point to it.
typedef union {
  struct {
    bool packed : 1, visible : 1, named : 1, extra : 1, changed : 1, missing : 1;
    uint8_t symbol;
    uint16_t state;
    uint8_t columns, rows, padding, size;
  } token;
  const ts_heap_subtree *heap;
} ts_subtree;

typedef struct {
  uint32_t context[4];
  const ts_subtree *subtree;
  const void *tree;
} ts_node;

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_timeout_micros(void *, uint64_t);
void ts_parser_set_cancellation_flag(void *, const size_t *);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
ts_node ts_tree_root_node(const void *);
uint32_t ts_node_descendant_count(ts_node);
bool ts_node_has_error(ts_node);
