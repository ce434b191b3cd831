/* A YAML file as a tree of texts, lists and maps. libyaml does the parsing. */
#pragma once

#include "bench/core/base/failure.h"
#include "bench/core/base/range.h"

enum { LARGEST_DOCUMENT = 4 << 20 };

typedef enum { NODE_NULL, NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

/* An alias is not a node of its own: it stands for the node that it names. So a walk through the
 * tree may meet a node many times, though never inside that node itself. */
typedef struct {
    NodeKind kind;
    char *text;         /* of a text; else NULL */
    bool is_plain;      /* a text that has no quotes, and is no block of lines */
    GPtrArray *items;   /* a list's, or a map's values; else NULL */
    GPtrArray *keys;    /* a map's, in the file's order; else NULL */
    GHashTable *by_key; /* a map's values again, by their keys */
    const char *path;   /* of its file; this and the line are for messages */
    size_t line;
} Node;

typedef struct {
    char *path;
    const Node *root; /* NULL if the file has nothing but comments */
    GPtrArray *nodes;
} Document;

/* `path` is the name by which messages refer to the text. NULL after a failure. */
Document *document_parse(const GString *text, const char *path, GError **error);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* The functions below take NULL for a node that is not there. */

/* NULL unless the node is a map with that key. */
const Node *node_get(const Node *map, const char *key);

/* Like node_get, but a key with an empty value also gives NULL. */
const Node *node_value(const Node *map, const char *key);

/* NULL unless the node is a text. */
const char *node_text(const Node *node);

/* The number of items in a list or a map, and 0 for any other node. */
guint node_count(const Node *node);

static inline const Node *node_item(const Node *node, guint index) {
    return g_ptr_array_index(node->items, index);
}

static inline const char *node_key(const Node *map, guint index) {
    return g_ptr_array_index(map->keys, index);
}

/* Fails with the node's file and line. */
bool node_refuse(const Node *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Refuses a node of any other kind, unless it is empty. `name` is what the message calls it. */
bool node_expect(const Node *node, NodeKind kind, const char *name, GError **error);

/* Each replaces its result only if the map has a value under the key. */
bool node_read_text(const Node *map, const char *key, const char **text, GError **error);
bool node_read_number(const Node *map, const char *key, NumberRange range, double *number,
                      GError **error);

/* A list's texts, or one text split at white space. NULL after a failure. */
GStrv node_words(const Node *node, const char *name, GError **error);

/* The words of a text, between any white space. */
GStrv split_at_spaces(const char *text);
