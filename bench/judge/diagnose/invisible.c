#include "bench/judge/diagnose/invisible.h"

#include <stdbool.h>

static const struct {
    gunichar code;
    const char *name;
} names[] = {
    {0x0000, "a null byte"},
    {0x0008, "a backspace"},
    {0x001B, "an escape, as for colour"},
    {0x00A0, "a no-break space"},
    {0x200B, "a zero-width space"},
    {0x3000, "a full-width space"},
    {0xFEFF, "a byte-order mark"},
};

typedef struct {
    gunichar code;
    gssize bytes;
    bool is_invisible;
} Character;

/* A byte that is not UTF-8 counts as visible: format_printable shows it. */
static Character character_at(const GString *text, size_t offset) {
    const char *at = text->str + offset;
    const gunichar code = g_utf8_get_char_validated(at, -1);
    if (!g_unichar_validate(code)) {
        return (Character){.bytes = 1};
    }
    return (Character){code, g_utf8_next_char(at) - at,
                       !g_unichar_isgraph(code) && !g_ascii_isspace(*at)};
}

static void append_escape(GString *out, gunichar code) {
    g_string_append_printf(out, code < 0x80 ? "\\x%02X" : "\\u%04X", code);
}

static void append_space(GString *out, gunichar code G_GNUC_UNUSED) {
    g_string_append_c(out, ' ');
}

static GString *replace_each(const GString *output, void (*append)(GString *, gunichar)) {
    GString *out = g_string_sized_new(output->len);
    for (size_t offset = 0; offset < output->len;) {
        const Character character = character_at(output, offset);
        if (character.is_invisible) {
            append(out, character.code);
        } else {
            g_string_append_len(out, output->str + offset, character.bytes);
        }
        offset += (size_t)character.bytes;
    }
    return out;
}

char *invisible_escape(const GString *output) {
    return g_string_free(replace_each(output, append_escape), FALSE);
}

GString *invisible_blank(const GString *output) {
    return replace_each(output, append_space);
}

static char *name_of(gunichar code) {
    GString *name = g_string_new("a character");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i].code == code) {
            g_string_assign(name, names[i].name);
        }
    }
    append_escape(g_string_append(name, " ("), code);
    return g_string_free(g_string_append_c(name, ')'), FALSE);
}

char *invisible_name(const GString *output) {
    for (size_t offset = 0; offset < output->len;) {
        const Character character = character_at(output, offset);
        if (character.is_invisible) {
            return name_of(character.code);
        }
        offset += (size_t)character.bytes;
    }
    return NULL;
}
