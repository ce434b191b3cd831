#include "bench/core/compile/layouts.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/compile/symbols.h"

enum { CACHE_LINE = 64, PLACE = CACHE_LINE / LAYOUT_COUNT, PAGE = 4096 };

/* The directives that open a function, from its first alignment to its type. The rarely run part
 * that gcc splits off as NAME.cold is no function: it does not start at an aligned address. */
static const GRegex *function_opening(void) {
    return pattern_compiled(
        "(?m)^(?:[ \\t]*\\.(?:p2align|b?align|globa?l|weak|hidden|protected|internal)\\b.*\\n)*"
        "[ \\t]*\\.type[ \\t]+\"?(?<name>[^\\s,\"]+)(?<!\\.cold)\"?,[ \\t]*[@%]function");
}

/* The padding is made of no-ops, since hand-written assembly may run on into the next function. */
static char *padding_to_place(uint32_t layout) {
    return g_strdup_printf("\t.balign %d\n\t.rept %u\n\tnop\n\t.balign %d\n\t.endr\n", CACHE_LINE,
                           layout, PLACE);
}

static bool add_file(GStrvBuilder *words, const char *assembly, GError **error) {
    g_autofree char *stem = scratch_new_path();
    g_autofree char *path = g_strconcat(stem, ".s", NULL);
    g_autoptr(GString) text = g_string_new(assembly);
    g_strv_builder_add(words, path);
    return file_write(path, text, false, error);
}

/* A file of nothing but padding. Asking for its symbol keeps it from --gc-sections. */
static bool add_spacer(GStrvBuilder *words, const char *symbol, const char *section,
                       const char *padding, GError **error) {
    g_autofree char *assembly =
        g_strdup_printf("\t.section %s,\"ax\"\n\t.globl %s\n\t.hidden %s\n%s:\n\tnop\n%s"
                        "\t.section .note.GNU-stack,\"\"\n",
                        section, symbol, symbol, symbol, padding);
    g_strv_builder_add_many(words, "-u", symbol, NULL);
    return add_file(words, assembly, error);
}

static bool add_padded(GStrvBuilder *words, const char *path, const char *padding, GError **error) {
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    if (text == NULL) {
        return false;
    }
    const GRegex *opening = function_opening();
    g_autofree char *replacement = g_strconcat(padding, "\\0", NULL);
    g_autofree char *padded = g_regex_replace(opening, text->str, -1, 0, replacement, 0, error);
    return padded != NULL && add_file(words, padded, error);
}

/* The spacer in front goes in the section that linkers put first, and moves each layout on by a
 * quarter of a page. The one behind gives the code of static libraries the same places whatever
 * the length of the user's. */
GStrv layout_write(char *const *assemblies, uint32_t layout, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *quarters = g_strdup_printf("\t.fill %u\n", layout * (PAGE / LAYOUT_COUNT));
    g_autofree char *padding = padding_to_place(layout);
    if (!add_spacer(words, "gridlab_front", ".text.unlikely", quarters, error)) {
        return NULL;
    }
    for (char *const *path = assemblies; *path != NULL; path++) {
        if (!add_padded(words, *path, padding, error)) {
            return NULL;
        }
    }
    if (!add_spacer(words, "gridlab_back", ".text", padding, error)) {
        return NULL;
    }
    return g_strv_builder_end(words);
}

static bool add_function_names(const char *path, GHashTable *names, GError **error) {
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    if (text == NULL) {
        return false;
    }
    const GRegex *opening = function_opening();
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(opening, text->str, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_hash_table_add(names, g_match_info_fetch_named(match, "name"));
    }
    return true;
}

/* Whether a function with this alignment of its own would lie at these addresses. */
static bool fits_alignment(const uint64_t *addresses, uint64_t alignment) {
    for (uint64_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        const uint64_t place = (layout * PLACE + alignment - 1) / alignment * alignment;
        if (addresses[layout] % CACHE_LINE != place % CACHE_LINE) {
            return false;
        }
    }
    return true;
}

static bool is_placed(const uint64_t *addresses) {
    for (uint32_t layout = 1; layout < LAYOUT_COUNT; layout++) {
        if (addresses[layout] <= addresses[layout - 1]) {
            return false;
        }
    }
    return fits_alignment(addresses, PLACE) || fits_alignment(addresses, CACHE_LINE / 2) ||
           fits_alignment(addresses, CACHE_LINE);
}

/* Returns why the functions are not where the layouts should put them, or NULL if they are. Every
 * layout has the same symbol table but for the addresses. A static library may have a function of
 * the same name as the user's, so it is enough that one of each name is placed. */
static char *find_flaw(const GPtrArray *tables, GHashTable *names) {
    const GArray *first = g_ptr_array_index(tables, 0);
    g_autoptr(GHashTable) placed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < first->len; i++) {
        uint64_t addresses[LAYOUT_COUNT] = {0};
        for (guint layout = 0; layout < LAYOUT_COUNT; layout++) {
            const GArray *table = g_ptr_array_index(tables, layout);
            addresses[layout] = i < table->len ? g_array_index(table, Symbol, i).address : 0;
        }
        char *name = g_array_index(first, Symbol, i).name;
        if (g_hash_table_contains(names, name) && is_placed(addresses)) {
            g_hash_table_add(placed, name);
        }
    }
    for (guint i = 0; i < first->len; i++) {
        const char *name = g_array_index(first, Symbol, i).name;
        if (g_hash_table_contains(names, name) && !g_hash_table_contains(placed, name)) {
            return g_strdup_printf("has a function, %s, that could not be moved", name);
        }
    }
    if (g_hash_table_size(placed) == 0) {
        return g_strdup("is linked without the symbols that show where its functions lie");
    }
    return NULL;
}

bool layouts_verify(char *const *assemblies, char *const *linked, char **flaw, GError **error) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *const *path = assemblies; *path != NULL; path++) {
        if (!add_function_names(*path, names, error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        GArray *table = symbols_read_functions(linked[layout], error);
        if (table == NULL) {
            return false;
        }
        g_ptr_array_add(tables, table);
    }
    *flaw = find_flaw(tables, names);
    return true;
}
