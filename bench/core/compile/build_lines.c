#include "bench/core/compile/build_lines.h"

#include <glob.h>

#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/recipe.h"

const char *build_line_key(BuildLineKind kind) {
    static const char *const keys[BUILD_LINE_COUNT] = {
        [LINE_COMPILER] = "compiler",   [LINE_FLAGS] = "flags",   [LINE_OWN_FLAGS] = "flags",
        [LINE_OWN_SOURCES] = "sources", [LINE_OWN_LIBS] = "libs", [LINE_LIBS] = "libs"};
    return keys[kind];
}

/* Splits a key's value at its commas. A comma within a flag, as in -Wl,-z,now or
 * -fsanitize=address,undefined, belongs to that flag. NULL if the key is not there. */
static GPtrArray *read_items(Keys *keys, const char *key) {
    g_autofree char *text = NULL;
    keys_text(keys, key, &text);
    if (text == NULL) {
        return NULL;
    }
    GPtrArray *items = pattern_find_all(
        "\\s*((?:(?<![^\\s,])(?:-W[alp](?=,)|-[^\\s,=]*=)(?:[^\\s,]|,(?=\\S))*+|[^,])++)", text);
    for (guint i = items->len; i-- > 0;) {
        if (*g_strstrip(items->pdata[i]) == '\0') {
            g_ptr_array_remove_index(items, i);
        }
    }
    if (items->len == 0) {
        keys_refuse(keys, key, "'%s' is empty", key);
    }
    return items;
}

static char *folder_of_file(const Keys *keys) {
    g_autofree char *folder = g_path_get_dirname(keys->path);
    return g_canonicalize_filename(folder, NULL);
}

/* An item is one word if it is the name of a file, even one with a space in it. */
static GStrv split_item(Keys *keys, const char *key, const char *item) {
    g_autofree char *folder = folder_of_file(keys);
    g_autofree char *name = g_strdelimit(g_strdup(item), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(name, folder);
    GStrv words = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return g_strdupv((char *[]){name, NULL});
    }
    if (!g_shell_parse_argv(item, NULL, &words, NULL)) {
        keys_refuse(keys, key, "'%s' has a quote that is not closed: %.200s", key, item);
    }
    return words;
}

static void append_word(GString *text, const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", quoted);
}

static void append_flags(Keys *keys, const char *key, char *const *flags, GString *text) {
    g_autofree char *folder = folder_of_file(keys);
    for (guint i = 0; flags[i] != NULL; i++) {
        const char *previous = i > 0 ? flags[i - 1] : "";
        g_autofree char *missing = NULL;
        g_autofree char *anchored = recipe_anchor_word(flags[i], previous, folder, &missing);
        if (missing != NULL) {
            keys_refuse(keys, key, "'%s' names %s, and there is no such file or folder", key,
                        missing);
        }
        append_word(text, anchored);
    }
}

/* A source may be a pattern, such as vendor/lib*.c. */
static void append_source(Keys *keys, const char *written, GString *text) {
    g_autofree char *folder = folder_of_file(keys);
    g_autofree char *path = g_canonicalize_filename(written, folder);
    glob_t found = {0};
    const bool is_pattern =
        !g_file_test(path, G_FILE_TEST_EXISTS) && glob(path, 0, NULL, &found) == 0;
    for (const char *const *file = is_pattern ? (const char *const *)found.gl_pathv : WORDS(path);
         *file != NULL; file++) {
        if (g_file_test(*file, G_FILE_TEST_IS_DIR)) {
            keys_refuse(keys, "sources",
                        "'sources' names the folder %s. Name its files, or give a pattern such as "
                        "*.c in it",
                        written);
        } else if (!g_file_test(*file, G_FILE_TEST_IS_REGULAR)) {
            keys_refuse(keys, "sources", "'sources' names %s, and there is no such file", written);
        } else if (!recipe_takes_source(*file)) {
            keys_refuse(keys, "sources",
                        "'sources' names %s, which is not a C or C++ source. Headers are found "
                        "through 'flags', and compiled files go in 'libs'",
                        written);
        }
        append_word(text, *file);
    }
    globfree(&found);
}

static BuildLine line_of(const Keys *keys, const char *key, const GString *words) {
    g_autofree char *place = keys_place(keys, key);
    return (BuildLine){g_intern_string(words->str), g_intern_string(place)};
}

BuildLine build_line_read(Keys *keys, BuildLineKind kind) {
    const char *key = build_line_key(kind);
    g_autoptr(GPtrArray) items = read_items(keys, key);
    if (items == NULL) {
        return (BuildLine){0};
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        g_auto(GStrv) words = split_item(keys, key, items->pdata[i]);
        if (words != NULL && kind != LINE_OWN_SOURCES) {
            append_flags(keys, key, words, text);
            continue;
        }
        for (char **word = words; word != NULL && *word != NULL; word++) {
            append_source(keys, *word, text);
        }
    }
    return line_of(keys, key, text);
}

static ListedCompiler read_compiler(Keys *keys, const char *item) {
    ListedCompiler listed = {.as_written = g_intern_string(item)};
    g_auto(GStrv) words = split_item(keys, "compiler", item);
    if (words == NULL) {
        return listed;
    }
    if (*words[0] == '-') {
        keys_refuse(keys, "compiler",
                    "each item of 'compiler' starts with a compiler, as 'gcc -O2' does, and '%s' "
                    "does not",
                    item);
    }
    g_autofree char *folder = folder_of_file(keys);
    g_autofree char *program = strchr(words[0], '/') != NULL
                                   ? g_canonicalize_filename(words[0], folder)
                                   : g_strdup(words[0]);
    g_autofree char *found = g_find_program_in_path(program);
    g_autoptr(GString) text = g_string_new(NULL);
    append_word(text, program);
    listed.is_installed = found != NULL;
    if (listed.is_installed) {
        append_flags(keys, "compiler", words + 1, text);
    }
    listed.line = line_of(keys, "compiler", text);
    return listed;
}

GArray *build_lines_read_compilers(Keys *keys) {
    GArray *compilers = g_array_new(FALSE, FALSE, sizeof(ListedCompiler));
    g_autoptr(GPtrArray) items = read_items(keys, "compiler");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; items != NULL && i < items->len; i++) {
        const ListedCompiler listed = read_compiler(keys, items->pdata[i]);
        if (!g_hash_table_add(seen, items->pdata[i])) {
            keys_refuse(keys, "compiler", "'compiler' has '%s' twice", listed.as_written);
        }
        g_array_append_val(compilers, listed);
    }
    return compilers;
}

char *build_lines_join(const BuildLines *lines) {
    GString *text = g_string_new(NULL);
    for (BuildLineKind kind = LINE_FLAGS; kind < BUILD_LINE_COUNT; kind++) {
        if (lines->lines[kind].words != NULL) {
            g_string_append_printf(text, " %s", lines->lines[kind].words);
        }
    }
    return g_string_free(text, FALSE);
}

BuildLines build_lines_common(const BuildLines *lines) {
    BuildLines common = *lines;
    for (BuildLineKind kind = LINE_OWN_FLAGS; kind <= LINE_OWN_LIBS; kind++) {
        common.lines[kind] = (BuildLine){0};
    }
    return common;
}
