#include "bench/judge/diagnose/source_line.h"

#include <inttypes.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"

/* Puts the text into a field of a SourceLine. One that is too long is shortened to a quarter as
 * many letters as the field has bytes, since a letter of UTF-8 has up to four. */
static void put(char *field, size_t bytes, const char *text) {
    g_autofree char *printable = g_strstrip(format_printable(text, false));
    g_autofree char *shown = strlen(printable) < MIN(bytes, 200)
                                 ? g_strdup(printable)
                                 : format_shortened(printable, bytes / 4);
    g_strlcpy(field, shown, bytes);
}

static bool is_the_systems(const char *file) {
    return pattern_found("^/usr/(local/)?(include|lib)/|/include/c\\+\\+/", file) ||
           g_str_has_prefix(file, "/rustc/");
}

bool source_line_at(const Subject *subject, const char *file, uint64_t line, SourceLine *found) {
    const bool is_own = subject->source != NULL && g_strcmp0(file, subject->source->copy) == 0;
    g_autofree char *code =
        is_own || (*file == '/' && !is_the_systems(file)) ? file_line(file, line) : NULL;
    if (code == NULL) {
        return false;
    }
    g_autofree char *name =
        is_own && strlen(subject->name) < 150 ? g_strdup(subject->name) : g_path_get_basename(file);
    g_autofree char *where = g_strdup_printf("%s:%" PRIu64, name, line);
    put(found->where, sizeof found->where, where);
    put(found->code, sizeof found->code, code);
    return true;
}

void source_line_describe(SourceLine *line, const char *what) {
    put(line->what, sizeof line->what, what);
}

/* The line that names the first exception or panic, or NULL. */
static char *find_exception(const char *messages) {
    const GRegex *regex = pattern_compiled(
        "(?m)^(?|(?:Exception in thread \"[^\"]*\" )?([\\w.$]*(?:Error|Exception)\\b.*)|panic: (.*)"
        "|thread .* panicked at (?|'(.*)',|.*\\n(.*)))");
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, messages, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

bool messages_name_exception(const char *messages) {
    g_autofree char *exception = find_exception(messages);
    return exception != NULL;
}

/* Python lists the innermost call last, as `FILE", line N`. The others list it first, as FILE:N. */
SourceLine source_line_of_trace(const Subject *subject, const char *messages) {
    SourceLine line = {0};
    if (subject->source == NULL || subject->language->recipe != NULL) {
        return line;
    }
    g_autofree char *name = g_path_get_basename(subject->source->copy);
    g_autofree char *python = g_strconcat(name, "\", line ", NULL);
    g_autofree char *others = g_strconcat(name, ":", NULL);
    const char *last = g_strrstr(messages, python);
    const char *first = strstr(messages, others);
    if (last == NULL && first == NULL) {
        return line;
    }
    const char *number = last != NULL ? last + strlen(python) : first + strlen(others);
    g_autofree char *what = find_exception(last != NULL ? last : messages);
    source_line_at(subject, subject->source->copy, g_ascii_strtoull(number, NULL, 10), &line);
    source_line_describe(&line, what != NULL ? what : "it fails here");
    return line;
}
