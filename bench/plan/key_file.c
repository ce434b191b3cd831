#include "bench/plan/key_file.h"

#include "bench/support/decoder.h"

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

/* GKeyFile would merge the two without a word. */
static bool check_repeats(const char *text, const char *path, GError **error) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; lines[i] != NULL; i++) {
        char *line = g_strstrip(lines[i]);
        if (*line == '[') {
            g_hash_table_remove_all(keys);
        } else {
            line[strcspn(line, "=")] = '\0';
        }
        if (*line != '\0' && *line != '#' &&
            !g_hash_table_add(*line == '[' ? groups : keys, g_strchomp(line))) {
            return failure(error, EXIT_USAGE, "%s:%u: '%s' comes twice", path, i + 1, line);
        }
    }
    return true;
}

GKeyFile *key_file_parse(const GString *text, const char *path, GError **error) {
    g_autofree char *decoded = decode(text, path, error);
    if (decoded == NULL) {
        return NULL;
    }
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    if (!g_key_file_load_from_data(file, decoded, strlen(decoded), G_KEY_FILE_KEEP_TRANSLATIONS,
                                   &cause)) {
        failure(error, EXIT_USAGE, "%s: %.300s", path, cause->message);
        return NULL;
    }
    return check_repeats(decoded, path, error) ? g_steal_pointer(&file) : NULL;
}

bool keys_refuse(Keys *keys, const char *format, ...) {
    if (keys->error == NULL) {
        va_list arguments;
        va_start(arguments, format);
        g_autofree char *cause = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        failure(&keys->error, EXIT_USAGE, "%s, [%s]: %s", keys->path, keys->group, cause);
    }
    return false;
}

static bool check_choice(Keys *keys, const char *kind, const char *word,
                         const char *const *allowed) {
    if (allowed == NULL || g_strv_contains(allowed, word)) {
        return true;
    }
    g_autofree char *choices = g_strjoinv(", ", (char **)allowed);
    return keys_refuse(keys, "unknown %s '%s'; choose from: %s", kind, word, choices);
}

void keys_allow_only(Keys *keys, const char *const *known) {
    g_auto(GStrv) present = g_key_file_get_keys(keys->file, keys->group, NULL, NULL);
    for (char **key = present; key != NULL && *key != NULL; key++) {
        check_choice(keys, "key", *key, known);
    }
}

static char *value_of(const Keys *keys, const char *key) {
    char *value =
        keys->error == NULL ? g_key_file_get_value(keys->file, keys->group, key, NULL) : NULL;
    if (value == NULL && keys->error == NULL) {
        value = g_key_file_get_value(keys->file, keys->fallback, key, NULL);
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
    if (lower != NULL && check_choice(keys, "value", lower, choices)) {
        *flag = strcmp(lower, choices[0]) == 0 || strcmp(lower, choices[1]) == 0;
    }
}

void keys_number(Keys *keys, const char *key, NumberRange range, double *number) {
    g_autofree char *text = value_of(keys, key);
    g_autofree char *name = g_strdup_printf("'%s'", key);
    gridlab_error cause;
    if (text != NULL && !range_parse_number(name, text, range, number, &cause)) {
        keys_refuse(keys, "%s", cause.message);
    }
}

bool keys_parse_whole(Keys *keys, const char *key, const char *text, WholeRange range,
                      int64_t *number) {
    g_autofree char *name = g_strdup_printf("'%s'", key);
    gridlab_error cause;
    uint64_t value = 0;
    if (!range_parse_whole(name, text, range, &value, &cause)) {
        return keys_refuse(keys, "%s", cause.message);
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
    bool valid = *items != NULL || keys_refuse(keys, "'%s' is empty", key);
    for (char **item = items; valid && *item != NULL; item++) {
        if (*g_strstrip(*item) == '\0' || !g_hash_table_add(seen, *item)) {
            valid = keys_refuse(keys, "'%s' has an empty or repeated item: '%s'", key, text);
        } else {
            valid = check_choice(keys, "value", *item, allowed);
        }
    }
    if (valid) {
        g_strfreev(*list);
        *list = g_steal_pointer(&items);
    }
}
