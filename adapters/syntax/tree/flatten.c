#include "flatten.h"

#include <stdlib.h>

#include "arena.h"
#include "scanner.h"

// A subtree, in whichever of its two forms.
typedef struct {
  uint32_t padding, size;
  uint16_t symbol;
  bool visible, named, extra, missing;
  const ts_heap_subtree *parent_of_visible; // itself, if anything visible lies below it
} subtree;

static inline subtree unpack(ts_subtree s) {
  if (s.token.packed) {
    return (subtree){s.token.padding, s.token.size, s.token.symbol, s.token.visible, s.token.named, s.token.extra, s.token.missing, NULL};
  }
  const ts_heap_subtree *h = s.heap;
  return (subtree){h->padding.bytes, h->size.bytes, h->symbol, h->visible, h->named, h->extra, h->missing,
                   h->child_count && h->visible_children ? h : NULL};
}

// A frame is a subtree whose children are being copied. A hidden one hands them to the node around it.
typedef struct {
  const ts_subtree *next, *end;
  uint32_t at;       // where the padding of the next child starts
  uint32_t position; // of the next child in the production, which leaves out extras
  uint32_t depth;
  uint16_t production;
  uint8_t field; // that a hidden subtree gives to its children
  int32_t node;  // that gets the children
} frame;

static inline uint8_t field_at(const grammar *g, const frame *f) {
  if (!g->field_count) return 0;
  const struct field_entry *entry = g->fields + g->fields_of_production[f->production].first;
  for (uint16_t left = g->fields_of_production[f->production].count; left; left--, entry++) {
    if (!entry->inherited && entry->child == f->position) return (uint8_t)entry->field;
  }
  return f->field;
}

// flatten reads the subtrees directly, since the runtime's cursor takes a fifth as long as the parse.
static bool flatten(const grammar *g, const ts_subtree *root, uint32_t capacity, uint32_t max_depth, flat_tree *out) {
  size_t room = 256, top = 0;
  frame *stack = malloc(room * sizeof(frame));
  if (!stack) return false;
  flat_node *nodes = out->nodes;
  int32_t prev = 0;
  stack[0] = (frame){.next = root, .end = root + 1};
  for (out->count = 1; out->count < capacity;) {
    frame *f = &stack[top];
    if (f->next == f->end) {
      if (top-- == 0) break;
      if (stack[top].node != f->node) prev = f->node;
      continue;
    }
    subtree s = unpack(*f->next++);
    frame inner = {.at = f->at, .depth = f->depth, .node = f->node};
    uint16_t alias = 0;
    f->at += s.padding + s.size;
    if (!s.extra && top) {
      if (f->production) alias = g->aliases[f->production * g->alias_length + f->position];
      inner.field = field_at(g, f);
      f->position++;
    }

    if (s.visible || alias || !top) {
      int32_t at = (int32_t)out->count++;
      uint16_t symbol = alias ? alias : s.symbol;
      nodes[at] = (flat_node){
          .start = (int32_t)(f->at - s.size), .end = (int32_t)f->at, .parent = f->node, .prev = prev,
          .symbol = symbol >= ERROR_SYMBOL - 1 ? symbol : g->public_symbols[symbol], .field = inner.field,
          .flags = ((alias ? g->symbols[alias].named : s.named) ? FLAT_NAMED : 0) | (s.extra ? FLAT_EXTRA : 0) | (s.missing ? FLAT_MISSING : 0),
      };
      if (prev) nodes[prev].next = at;
      else if (f->node) nodes[f->node].flags |= FLAT_PARENT;
      if (f->depth == max_depth) nodes[at].flags |= FLAT_CUT, out->damaged = true, s.parent_of_visible = NULL;
      prev = s.parent_of_visible ? 0 : at;
      inner.node = at, inner.field = 0, inner.depth++;
    }
    if (!s.parent_of_visible) continue;

    inner.end = (const ts_subtree *)s.parent_of_visible;
    inner.next = inner.end - s.parent_of_visible->child_count;
    inner.production = s.parent_of_visible->production;
    if (++top == room) {
      frame *larger = realloc(stack, (room *= 2) * sizeof(frame));
      if (!larger) return free(stack), false;
      stack = larger;
    }
    stack[top] = inner;
  }
  free(stack);
  return true;
}

flat_tree flat_parse(const void *language, const char *text, uint32_t length, flat_limits limits) {
  flat_tree out = {0};
  grammar bounded = bound_scanner(language, &out.damaged);
  const size_t *spent = arena_begin(limits.blocks, limits.bytes);
  void *parser = ts_parser_new();
  ts_parser_set_cancellation_flag(parser, spent);
  ts_parser_set_timeout_micros(parser, limits.micros);
  void *tree = ts_parser_set_language(parser, &bounded) ? ts_parser_parse_string(parser, NULL, text, length) : NULL;
  if (!tree) out.spent = (uint8_t)*spent;
  ts_parser_delete(parser); // a scanner's own state may come from malloc
  if (tree) {
    ts_node root = ts_tree_root_node(tree);
    uint32_t capacity = ts_node_descendant_count(root) + 1;
    out.damaged |= ts_node_has_error(root);
    out.nodes = calloc(capacity, sizeof(flat_node));
    if (out.nodes && !flatten(&bounded, root.subtree, capacity, limits.depth, &out)) free(out.nodes), out.nodes = NULL;
  }
  arena_end(); // frees the tree
  return out;
}
