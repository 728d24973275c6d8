#include "flatten.h"

#include <stdlib.h>

#include "arena.h"
#include "scanner.h"

// The runtime is linked in by the Go binding, whose headers cgo cannot reach
// from here. These declarations follow its ABI.
typedef struct { uint32_t context[4]; const void *id, *tree; } ts_node;
typedef struct { const void *tree, *id; uint32_t context[3]; } ts_cursor;

void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_timeout_micros(void *, uint64_t);
void ts_parser_set_cancellation_flag(void *, const size_t *);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
ts_node ts_tree_root_node(const void *);
uint16_t ts_node_symbol(ts_node);
uint32_t ts_node_start_byte(ts_node);
uint32_t ts_node_end_byte(ts_node);
uint32_t ts_node_descendant_count(ts_node);
bool ts_node_is_named(ts_node);
bool ts_node_is_extra(ts_node);
bool ts_node_is_missing(ts_node);
bool ts_node_has_error(ts_node);
ts_cursor ts_tree_cursor_new(ts_node);
void ts_tree_cursor_delete(ts_cursor *);
ts_node ts_tree_cursor_current_node(const ts_cursor *);
uint16_t ts_tree_cursor_current_field_id(const ts_cursor *);
bool ts_tree_cursor_goto_first_child(ts_cursor *);
bool ts_tree_cursor_goto_next_sibling(ts_cursor *);
bool ts_tree_cursor_goto_parent(ts_cursor *);

static flat_node describe(const ts_cursor *cursor, int32_t parent, int32_t prev) {
  ts_node node = ts_tree_cursor_current_node(cursor);
  return (flat_node){
      .start = (int32_t)ts_node_start_byte(node),
      .end = (int32_t)ts_node_end_byte(node),
      .parent = parent,
      .prev = prev,
      .symbol = ts_node_symbol(node),
      .field = (uint8_t)ts_tree_cursor_current_field_id(cursor),
      .flags = (ts_node_is_named(node) ? FLAT_NAMED : 0) | (ts_node_is_extra(node) ? FLAT_EXTRA : 0) |
               (ts_node_is_missing(node) ? FLAT_MISSING : 0),
  };
}

static void flatten(ts_node root, uint32_t capacity, uint32_t max_depth, flat_tree *out) {
  ts_cursor cursor = ts_tree_cursor_new(root);
  flat_node *nodes = out->nodes;
  int32_t parent = 0, prev = 0;
  uint32_t depth = 0;
  for (out->count = 1; out->count < capacity;) {
    int32_t at = (int32_t)out->count++;
    nodes[at] = describe(&cursor, parent, prev);
    if (prev) nodes[prev].next = at;
    else if (parent) nodes[parent].flags |= FLAT_PARENT;

    if (depth == max_depth) {
      nodes[at].flags |= FLAT_CUT;
      out->damaged = true;
    } else if (ts_tree_cursor_goto_first_child(&cursor)) {
      depth++, parent = at, prev = 0;
      continue;
    }
    for (prev = at; !ts_tree_cursor_goto_next_sibling(&cursor); depth--) {
      if (!ts_tree_cursor_goto_parent(&cursor)) goto done;
      prev = parent, parent = nodes[parent].parent;
    }
  }
done:
  ts_tree_cursor_delete(&cursor);
}

flat_tree flat_parse(const void *language, const char *text, uint32_t length, flat_limits limits) {
  flat_tree out = {0};
  grammar bounded = bound_scanner(language, &out.damaged);
  const size_t *spent = arena_begin(limits.blocks);
  void *parser = ts_parser_new();
  ts_parser_set_cancellation_flag(parser, spent);
  ts_parser_set_timeout_micros(parser, limits.micros);
  void *tree = ts_parser_set_language(parser, &bounded) ? ts_parser_parse_string(parser, NULL, text, length) : NULL;
  out.stuck = !tree && *spent;
  ts_parser_delete(parser); // a scanner's own state may come from malloc
  if (tree) {
    ts_node root = ts_tree_root_node(tree);
    uint32_t capacity = ts_node_descendant_count(root) + 1;
    out.damaged |= ts_node_has_error(root);
    if ((out.nodes = calloc(capacity, sizeof(flat_node)))) flatten(root, capacity, limits.depth, &out);
  }
  arena_end(); // frees the tree
  return out;
}
