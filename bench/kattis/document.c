#include "bench/kattis/document.h"

#include <yaml.h>

#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"

/* libyaml takes quadratic time over deeply nested brackets, so a level too many is refused as soon
 * as it opens. A merge with `<<` copies keys, so each copy counts towards the limit on values. */
enum { DEEPEST = 64, MOST_VALUES = 200000 };

/* A list or a map whose end the parser has not reached yet. */
typedef struct {
    Node *node;
    char *anchor;
    const Node *key;    /* that waits for its value; or NULL */
    const Node *merged; /* the value of its key `<<`; or NULL */
} OpenNode;

typedef struct {
    Document *document;
    GHashTable *anchors;
    OpenNode open[DEEPEST];
    guint depth, values;
} DocumentBuilder;

static void free_node(gpointer item) {
    Node *node = item;
    g_free(node->text);
    g_clear_pointer(&node->items, g_ptr_array_unref);
    g_clear_pointer(&node->keys, g_ptr_array_unref);
    g_clear_pointer(&node->by_key, g_hash_table_unref);
    g_free(node);
}

void document_free(Document *document) {
    g_ptr_array_unref(document->nodes);
    g_free(document->path);
    g_free(document);
}

static Node *new_node(Document *document, NodeKind kind, const yaml_event_t *event) {
    Node *node = g_new(Node, 1);
    *node = (Node){.kind = kind, .path = document->path, .line = event->start_mark.line + 1};
    if (kind == NODE_LIST || kind == NODE_MAP) {
        node->items = g_ptr_array_new();
    }
    if (kind == NODE_MAP) {
        node->keys = g_ptr_array_new();
        node->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    }
    g_ptr_array_add(document->nodes, node);
    return node;
}

static bool count_values(DocumentBuilder *builder, const Node *at, guint more, GError **error) {
    builder->values += more;
    return builder->values <= MOST_VALUES ||
           node_refuse(at, error, "the file has over %d values", MOST_VALUES);
}

static void map_add(Node *map, const char *key, const Node *value) {
    g_ptr_array_add(map->keys, (gpointer)key);
    g_ptr_array_add(map->items, (gpointer)value);
    g_hash_table_insert(map->by_key, (gpointer)key, (gpointer)value);
}

static bool add_to_map(OpenNode *open, const Node *node, GError **error) {
    if (open->key == NULL) {
        open->key = node;
        return node->items == NULL || node_refuse(node, error, "a key must be a plain text");
    }
    const Node *key = g_steal_pointer(&open->key);
    const char *name = key->text != NULL ? key->text : "";
    if (strcmp(name, "<<") == 0) {
        open->merged = node;
    } else if (g_hash_table_contains(open->node->by_key, name)) {
        return node_refuse(key, error, "the key '%.60s' comes twice", name);
    } else {
        map_add(open->node, name, node);
    }
    return true;
}

/* Adds a finished node to the innermost open list or map, or makes it the root. */
static bool place(DocumentBuilder *builder, const Node *node, const char *anchor, GError **error) {
    if (anchor != NULL) {
        g_hash_table_insert(builder->anchors, g_strdup(anchor), (gpointer)node);
    }
    if (builder->depth == 0) {
        const bool is_first = builder->document->root == NULL;
        if (is_first) {
            builder->document->root = node;
        }
        return is_first || node->kind == NODE_NULL ||
               node_refuse(node, error, "a second document follows '---'");
    }
    OpenNode *open = &builder->open[builder->depth - 1];
    if (!count_values(builder, open->node, 1, error)) {
        return false;
    }
    if (open->node->kind == NODE_MAP) {
        return add_to_map(open, node, error);
    }
    g_ptr_array_add(open->node->items, (gpointer)node);
    return true;
}

static bool take_scalar(DocumentBuilder *builder, const yaml_event_t *event, GError **error) {
    const char *text = (const char *)event->data.scalar.value;
    const bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    const bool is_null = is_plain && g_strv_contains(WORDS("", "~", "null", "Null", "NULL"), text);
    Node *node = new_node(builder->document, is_null ? NODE_NULL : NODE_TEXT, event);
    node->text = is_null ? NULL : g_strdup(text);
    node->is_plain = is_plain;
    if (strlen(text) != event->data.scalar.length) {
        return node_refuse(node, error, "a text has a null byte");
    }
    return place(builder, node, (const char *)event->data.scalar.anchor, error);
}

static bool take_alias(DocumentBuilder *builder, const yaml_event_t *event, GError **error) {
    const char *anchor = (const char *)event->data.alias.anchor;
    const Node *node = g_hash_table_lookup(builder->anchors, anchor);
    if (node == NULL) {
        return node_refuse(new_node(builder->document, NODE_NULL, event), error,
                           "*%.60s names nothing that has ended before it", anchor);
    }
    return place(builder, node, NULL, error);
}

static bool begin(DocumentBuilder *builder, NodeKind kind, const yaml_event_t *event,
                  const yaml_char_t *anchor, GError **error) {
    Node *node = new_node(builder->document, kind, event);
    if (builder->depth == DEEPEST) {
        return node_refuse(node, error, "lists and maps lie over %d deep", DEEPEST);
    }
    builder->open[builder->depth++] = (OpenNode){.node = node, .anchor = g_strdup((char *)anchor)};
    return true;
}

/* The value of the key `<<` is a map or a list of maps. They supply the keys that `map` lacks. */
static bool merge(DocumentBuilder *builder, Node *map, const Node *merged, GError **error) {
    const guint count = merged->kind == NODE_LIST ? node_count(merged) : 1;
    for (guint m = 0; m < count; m++) {
        const Node *other = merged->kind == NODE_LIST ? node_item(merged, m) : merged;
        if (!node_expect(other, NODE_MAP, "<<", error) ||
            !count_values(builder, map, 1 + node_count(other), error)) {
            return false;
        }
        for (guint i = 0; i < node_count(other); i++) {
            if (node_get(map, node_key(other, i)) == NULL) {
                map_add(map, node_key(other, i), node_item(other, i));
            }
        }
    }
    return true;
}

static bool end(DocumentBuilder *builder, GError **error) {
    const OpenNode open = builder->open[--builder->depth];
    g_autofree char *anchor = open.anchor;
    return (open.merged == NULL || merge(builder, open.node, open.merged, error)) &&
           place(builder, open.node, anchor, error);
}

static bool take_event(DocumentBuilder *builder, const yaml_event_t *event, GError **error) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return take_scalar(builder, event, error);
    case YAML_ALIAS_EVENT:
        return take_alias(builder, event, error);
    case YAML_SEQUENCE_START_EVENT:
        return begin(builder, NODE_LIST, event, event->data.sequence_start.anchor, error);
    case YAML_MAPPING_START_EVENT:
        return begin(builder, NODE_MAP, event, event->data.mapping_start.anchor, error);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return end(builder, error);
    default:
        return true;
    }
}

static bool build(DocumentBuilder *builder, yaml_parser_t *parser, GError **error) {
    bool going = true;
    for (bool has_ended = false; going && !has_ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return failure(error, EXIT_USAGE, "%s:%zu: this is not YAML: %s",
                           builder->document->path, parser->problem_mark.line + 1, parser->problem);
        }
        going = take_event(builder, &event, error);
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    return going;
}

/* YAML 1.2 lets a key be left out, and BAPCtools writes a case without a name as `- : command`.
 * libyaml's parser knows only YAML 1.1, so each such key is written out as ''. Its scanner finds
 * them, which tells them from the same signs inside a text. Errors are left for the parser. */
static GString *with_empty_keys_written(const GString *text) {
    yaml_parser_t scanner;
    if (!pattern_found("- +:", text->str) || strlen(text->str) != text->len ||
        !yaml_parser_initialize(&scanner)) {
        return g_string_new_len(text->str, (gssize)text->len);
    }
    yaml_parser_set_input_string(&scanner, (const unsigned char *)text->str, text->len);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    const guint line_count = g_strv_length(lines);
    yaml_token_type_t previous = YAML_NO_TOKEN;
    yaml_token_t token;
    while (previous != YAML_STREAM_END_TOKEN && scanner.flow_level <= DEEPEST &&
           yaml_parser_scan(&scanner, &token)) {
        const yaml_mark_t at = token.start_mark;
        if (previous == YAML_BLOCK_MAPPING_START_TOKEN && token.type == YAML_VALUE_TOKEN &&
            at.line < line_count && strspn(lines[at.line], "- ") == at.column) {
            g_autofree char *line = lines[at.line];
            lines[at.line] = g_strdup_printf("%.*s''%s", (int)at.column, line, line + at.column);
        }
        previous = token.type;
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&scanner);
    g_autofree char *written = g_strjoinv("\n", lines);
    return g_string_new(written);
}

Document *document_parse(const GString *text, const char *path, GError **error) {
    g_autoptr(GString) written = with_empty_keys_written(text);
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        failure(error, EXIT_SYSTEM, "there is no memory to read %s", path);
        return NULL;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)written->str, written->len);
    g_autoptr(Document) document = g_new(Document, 1);
    *document = (Document){g_strdup(path), NULL, g_ptr_array_new_with_free_func(free_node)};
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    DocumentBuilder builder = {.document = document, .anchors = anchors};
    const bool built = build(&builder, &parser, error);
    yaml_parser_delete(&parser);
    for (guint i = 0; i < builder.depth; i++) {
        g_free(builder.open[i].anchor);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return built ? g_steal_pointer(&document) : NULL;
}

const Node *node_get(const Node *map, const char *key) {
    return map != NULL && map->kind == NODE_MAP ? g_hash_table_lookup(map->by_key, key) : NULL;
}

const Node *node_value(const Node *map, const char *key) {
    const Node *value = node_get(map, key);
    return value != NULL && value->kind != NODE_NULL ? value : NULL;
}

const char *node_text(const Node *node) {
    return node != NULL ? node->text : NULL;
}

guint node_count(const Node *node) {
    return node != NULL && node->items != NULL ? node->items->len : 0;
}

bool node_refuse(const Node *node, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return failure(error, EXIT_USAGE, "%s:%zu: %s", node->path, node->line, cause);
}

bool node_expect(const Node *node, NodeKind kind, const char *name, GError **error) {
    static const char *const shapes[] = {[NODE_TEXT] = "a text",
                                         [NODE_LIST] = "a list",
                                         [NODE_MAP] = "lines of the form 'key: value'"};
    return node == NULL || node->kind == NODE_NULL || node->kind == kind ||
           node_refuse(node, error, "'%.60s' must be %s", name, shapes[kind]);
}

bool node_read_text(const Node *map, const char *key, const char **text, GError **error) {
    const Node *value = node_value(map, key);
    if (node_text(value) != NULL) {
        *text = value->text;
    }
    return node_expect(value, NODE_TEXT, key, error);
}

bool node_read_number(const Node *map, const char *key, NumberRange range, double *number,
                      GError **error) {
    const Node *value = node_value(map, key);
    gridlab_error cause;
    return value == NULL ||
           range_parse_number(key, value->text != NULL ? value->text : "", range, number, &cause) ||
           node_refuse(value, error, "%s", cause.message);
}

GStrv split_at_spaces(const char *text) {
    g_auto(GStrv) pieces = g_strsplit_set(text, " \t\r\n", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **piece = pieces; *piece != NULL; piece++) {
        if (**piece != '\0') {
            g_strv_builder_add(words, *piece);
        }
    }
    return g_strv_builder_end(words);
}

GStrv node_words(const Node *node, const char *name, GError **error) {
    if (node_text(node) != NULL) {
        return split_at_spaces(node->text);
    }
    if (!node_expect(node, NODE_LIST, name, error)) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    size_t bytes = 0; /* bounded, because aliases can repeat a long word many times */
    for (guint i = 0; i < node_count(node); i++) {
        const char *word = node_text(node_item(node, i));
        bytes += word != NULL ? strlen(word) : 0;
        if (word == NULL || bytes > LARGEST_DOCUMENT) {
            node_refuse(node, error, "'%.60s' must be a list of words", name);
            return NULL;
        }
        g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}
