#include "bench/core/subject/braces.h"

#include "bench/core/base/format.h"

/* Returns the index of the value whose name stands in braces at that place of the text, or -1. */
static gint value_at(const char *text, const char *at, const Settings *values) {
    if (*at != '{' || (at > text && at[-1] == '$')) {
        return -1;
    }
    for (guint i = 0; i < values->count; i++) {
        const char *name = values->items[i].name;
        if (g_str_has_prefix(at + 1, name) && at[1 + strlen(name)] == '}') {
            return (gint)i;
        }
    }
    return -1;
}

static size_t length_in_braces(const Setting *setting) {
    return strlen(setting->name) + strlen("{}");
}

bool braces_have(const char *text, const char *name) {
    const Settings wanted = {.items = {{name, ""}}, .count = 1};
    for (const char *at = text; at != NULL && *at != '\0'; at++) {
        if (value_at(text, at, &wanted) == 0) {
            return true;
        }
    }
    return false;
}

char *braces_fill_word(const char *word, const Settings *values) {
    GString *filled = g_string_new(NULL);
    for (const char *at = word; *at != '\0';) {
        const gint index = value_at(word, at, values);
        if (index < 0) {
            g_string_append_c(filled, *at++);
        } else {
            g_string_append(filled, values->items[index].value);
            at += length_in_braces(&values->items[index]);
        }
    }
    return g_string_free(filled, FALSE);
}

/* `open` holds the quotes and parentheses that are open at some place of a script. This returns the
 * innermost, or 0. */
static char innermost(const GString *open) {
    return (char)(open->len > 0 ? open->str[open->len - 1] : '\0');
}

/* Updates `open` for the sign at the start of `rest`, and returns the length of that sign. */
static size_t follow_quoting(const char *rest, GString *open) {
    const char inside = innermost(open);
    const bool is_quoted = inside == '\'' || inside == '"';
    if (*rest == (inside == '(' ? ')' : inside)) {
        g_string_truncate(open, open->len - 1);
    } else if (inside == '\'') {
        return 1;
    } else if (*rest == '\\' && rest[1] != '\0') {
        return 2;
    } else if (g_str_has_prefix(rest, "$(")) {
        g_string_append_c(open, '(');
        return 2;
    } else if (*rest == '`' || (!is_quoted && strchr("'\"(", *rest) != NULL)) {
        g_string_append_c(open, *rest);
    }
    return 1;
}

/* A value that the shell could take for syntax goes into a variable, which the script then names.
 * The shell never runs what a variable holds, so the value stays text even where follow_quoting
 * is misled, as it is by a comment. */
static void append_value(const char *value, gint index, char inside, GString *variables,
                         GString *script) {
    g_autofree char *quoted = format_for_shell(value);
    if (strcmp(quoted, value) == 0) {
        g_string_append(script, value);
        return;
    }
    g_string_append_printf(variables, "gridlab_value_%d=%s; ", index, quoted);
    if (inside == '"') {
        g_string_append_printf(script, "${gridlab_value_%d}", index);
    } else if (inside == '\'') {
        g_string_append_printf(script, "'\"$gridlab_value_%d\"'", index);
    } else {
        g_string_append_printf(script, "\"$gridlab_value_%d\"", index);
    }
}

char *braces_fill_script(const char *script, const Settings *values) {
    g_autoptr(GString) variables = g_string_new(NULL);
    g_autoptr(GString) filled = g_string_new(NULL);
    g_autoptr(GString) open = g_string_new(NULL);
    for (const char *at = script; *at != '\0';) {
        const gint index = value_at(script, at, values);
        if (index < 0) {
            const size_t length = follow_quoting(at, open);
            g_string_append_len(filled, at, (gssize)length);
            at += length;
        } else {
            append_value(values->items[index].value, index, innermost(open), variables, filled);
            at += length_in_braces(&values->items[index]);
        }
    }
    return g_strconcat(variables->str, filled->str, NULL);
}
