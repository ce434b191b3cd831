#include "bench/core/base/key_file.h"

#include "bench/core/base/decoder.h"
#include "bench/core/base/files.h"

enum { LARGEST_FILE = 1 << 20 };

static char *decode(const GString *bytes, const char *path, GError **error) {
    g_auto(Decoder) decoder = {0};
    if (!decoder_open(&decoder, bytes->str, bytes->len, error)) {
        return NULL;
    }
    g_autoptr(GString) plain = decoder_read(&decoder, bytes->str, bytes->len, true);
    if (!decoder.is_certain || strlen(plain->str) < plain->len) {
        failure(error, EXIT_USAGE, "%s is not UTF-8 or UTF-16 text", path);
        return NULL;
    }
    g_string_replace(plain, "\uFEFF", "", 0);
    g_string_replace(plain, "\u00A0", " ", 0);
    g_string_replace(plain, "\r\n", "\n", 0);
    g_strdelimit(plain->str, "\r", '\n');
    g_strdelimit(plain->str, "\x1A", ' ');
    return g_strdup(plain->str);
}

/* Returns the name under which a key's line number is stored. A group's heading has the empty
 * key. */
static char *place_of(const char *group, const char *key) {
    return g_strconcat(group, "\n", key, NULL);
}

/* GKeyFile knows no line numbers, and would merge what comes twice without a word. */
static bool number_lines(const char *text, const char *path, GHashTable *numbers, GError **error) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *group = NULL;
    for (guint i = 0; lines[i] != NULL; i++) {
        char *line = g_strstrip(lines[i]);
        if (*line == '\0' || *line == '#') {
            continue;
        }
        const size_t length = strlen(line);
        const size_t key_length = strcspn(line, "=");
        const bool is_group = *line == '[' && length > 2 && strcspn(line + 1, "[]") == length - 2 &&
                              line[length - 1] == ']';
        if (is_group) {
            g_free(group);
            group = g_strndup(line + 1, length - 2);
        } else if (*line == '[' || key_length == 0 || key_length == length) {
            return failure(
                error, EXIT_USAGE,
                "%s:%u: a line must be '[NAME]', 'KEY = VALUE' or '# a comment', not '%.60s'", path,
                i + 1, line);
        } else if (group == NULL) {
            return failure(error, EXIT_USAGE, "%s:%u: a '[NAME]' must come before the first key",
                           path, i + 1);
        } else {
            line[key_length] = '\0';
            g_strchomp(line);
        }
        if (!g_hash_table_insert(numbers, place_of(group, is_group ? "" : line),
                                 GUINT_TO_POINTER(i + 1))) {
            return failure(error, EXIT_USAGE, "%s:%u: '%s' comes twice", path, i + 1, line);
        }
    }
    return true;
}

KeyFile *key_file_parse(const GString *text, const char *path, GError **error) {
    g_autofree char *decoded = decode(text, path, error);
    if (decoded == NULL) {
        return NULL;
    }
    g_autoptr(KeyFile) file = g_new(KeyFile, 1);
    *file =
        (KeyFile){g_key_file_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!number_lines(decoded, path, file->lines, error)) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    if (!g_key_file_load_from_data(file->values, decoded, strlen(decoded),
                                   G_KEY_FILE_KEEP_TRANSLATIONS, &cause)) {
        failure(error, EXIT_USAGE, "%s: %.300s", path, cause->message);
        return NULL;
    }
    return g_steal_pointer(&file);
}

KeyFile *key_file_load(const char *path, GError **error) {
    g_autoptr(GString) text = file_read(path, LARGEST_FILE, error);
    if (text != NULL && text->len == LARGEST_FILE) {
        failure(error, EXIT_USAGE, "%s is too large to be a suite file", path);
        return NULL;
    }
    return text != NULL ? key_file_parse(text, path, error) : NULL;
}

void key_file_free(KeyFile *file) {
    g_key_file_unref(file->values);
    g_hash_table_unref(file->lines);
    g_free(file);
}

/* Returns the number of the key's line, or 0 if the group does not have the key. */
static guint line_in(const KeyFile *file, const char *group, const char *key) {
    g_autofree char *place = place_of(group, key);
    return GPOINTER_TO_UINT(g_hash_table_lookup(file->lines, place));
}

static guint line_of(const Keys *keys, const char *key) {
    guint line = 0;
    if (key != NULL) {
        line = line_in(keys->file, keys_has_own(keys, key) ? keys->group : keys->fallback, key);
    }
    if (line == 0) {
        line = line_in(keys->file, keys->group, "");
    }
    return MAX(line, 1);
}

bool keys_has_own(const Keys *keys, const char *key) {
    return line_in(keys->file, keys->group, key) != 0;
}

bool keys_has(const Keys *keys, const char *key) {
    return keys_has_own(keys, key) || line_in(keys->file, keys->fallback, key) != 0;
}

bool keys_finish(Keys *keys, GError **error) {
    if (keys->error == NULL) {
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&keys->error));
    return false;
}

char *keys_place(const Keys *keys, const char *key) {
    return g_strdup_printf("%s:%u: [%s]", keys->path, line_of(keys, key), keys->group);
}

bool keys_refuse(Keys *keys, const char *key, const char *format, ...) {
    if (keys->error == NULL) {
        va_list arguments;
        va_start(arguments, format);
        g_autofree char *cause = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        g_autofree char *place = keys_place(keys, key);
        failure(&keys->error, EXIT_USAGE, "%s: %s", place, cause);
    }
    return false;
}

static bool check_choice(Keys *keys, const char *key, const char *kind, const char *word,
                         const char *const *allowed) {
    if (allowed == NULL || g_strv_contains(allowed, word)) {
        return true;
    }
    g_autofree char *choices = g_strjoinv(", ", (char **)allowed);
    return keys_refuse(keys, key, "unknown %s '%s'; choose from: %s", kind, word, choices);
}

void keys_allow_only(Keys *keys, const char *const *known) {
    g_auto(GStrv) present = g_key_file_get_keys(keys->file->values, keys->group, NULL, NULL);
    for (char **key = present; key != NULL && *key != NULL; key++) {
        check_choice(keys, *key, "key", *key, known);
    }
}

static char *value_of(const Keys *keys, const char *key) {
    if (keys->error != NULL) {
        return NULL;
    }
    char *value = g_key_file_get_value(keys->file->values, keys->group, key, NULL);
    if (value == NULL) {
        value = g_key_file_get_value(keys->file->values, keys->fallback, key, NULL);
    }
    return value != NULL ? g_strstrip(value) : NULL;
}

void keys_text(Keys *keys, const char *key, char **text) {
    char *value = value_of(keys, key);
    if (value != NULL) {
        g_free(*text);
        *text = value;
    }
}

void keys_flag(Keys *keys, const char *key, bool *flag) {
    static const char *const choices[] = {"true", "yes", "false", "no", NULL};
    g_autofree char *text = value_of(keys, key);
    g_autofree char *lower = text != NULL ? g_ascii_strdown(text, -1) : NULL;
    if (lower != NULL && check_choice(keys, key, "value", lower, choices)) {
        *flag = strcmp(lower, choices[0]) == 0 || strcmp(lower, choices[1]) == 0;
    }
}

void keys_number(Keys *keys, const char *key, NumberRange range, double *number) {
    g_autofree char *text = value_of(keys, key);
    g_autofree char *name = g_strdup_printf("'%s'", key);
    gridlab_error cause;
    if (text != NULL && !range_parse_number(name, text, range, number, &cause)) {
        keys_refuse(keys, key, "%s", cause.message);
    }
}

bool keys_parse_whole(Keys *keys, const char *key, const char *text, WholeRange range,
                      int64_t *number) {
    g_autofree char *name = g_strdup_printf("'%s'", key);
    gridlab_error cause;
    uint64_t value = 0;
    if (!range_parse_whole(name, text, range, &value, &cause)) {
        return keys_refuse(keys, key, "%s", cause.message);
    }
    *number = (int64_t)value;
    return true;
}

void keys_whole(Keys *keys, const char *key, WholeRange range, int64_t *number) {
    g_autofree char *text = value_of(keys, key);
    if (text != NULL) {
        keys_parse_whole(keys, key, text, range, number);
    }
}

void keys_list(Keys *keys, const char *key, const char *const *allowed, GStrv *list) {
    g_autofree char *text = value_of(keys, key);
    if (text == NULL) {
        return;
    }
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool valid = *items != NULL || keys_refuse(keys, key, "'%s' is empty", key);
    for (char **item = items; valid && *item != NULL; item++) {
        if (*g_strstrip(*item) == '\0' || !g_hash_table_add(seen, *item)) {
            valid =
                keys_refuse(keys, key, "'%s' has an empty or repeated item: '%.200s'", key, text);
        } else {
            valid = check_choice(keys, key, "value", *item, allowed);
        }
    }
    if (valid) {
        g_strfreev(*list);
        *list = g_steal_pointer(&items);
    }
}
