#include "bench/lab/profile/profile_text.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/lab/analyze/row.h"

enum { SUMMARIZED = 3, LISTED_LINES = 5, SOURCE_LETTERS = 80 };

/* The debugging information has gridlab's own sources without an absolute path. Copies of them are
 * installed with gridlab's data, and are read from there. */
static char *read_source_line(const char *file, uint32_t line) {
    if (g_path_is_absolute(file) && g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        return file_line(file, line);
    }
    const char *own = g_strrstr(file, "variants/");
    if (own == NULL) {
        own = g_strrstr(file, "engine/");
    }
    if (own == NULL) {
        return NULL;
    }
    g_autofree char *relative = g_build_filename("source", own, NULL);
    g_autofree char *path = paths_data(relative);
    return file_line(path, line);
}

char *profile_source(const char *file, uint32_t line, size_t letters) {
    g_autofree char *raw = read_source_line(file, line);
    g_autofree char *printable = g_strstrip(format_printable(raw != NULL ? raw : "", false));
    return format_shortened(printable, letters);
}

char *profile_summarize(const Profile *profile) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(profile->functions->len, SUMMARIZED); i++) {
        const Hotspot *spot = g_ptr_array_index(profile->functions, i);
        const double percent = profile_percent(profile, spot->cost);
        g_autofree char *name = format_shortened(spot->function, NAME_LETTERS);
        if (i == 0 || percent >= 10) {
            g_string_append_printf(text, "%s%s %.0f%%", i > 0 ? ", " : "", name, percent);
        }
    }
    return g_string_free(text, FALSE);
}

char *profile_list_lines(const Profile *profile) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(profile->lines->len, LISTED_LINES); i++) {
        const Hotspot *spot = g_ptr_array_index(profile->lines, i);
        g_autofree char *base = g_path_get_basename(spot->file);
        g_autofree char *printable = format_printable(base, false);
        g_autofree char *file = format_shortened(printable, NAME_LETTERS);
        g_autofree char *function = format_shortened(spot->function, NAME_LETTERS);
        g_autofree char *source = profile_source(spot->file, spot->line, SOURCE_LETTERS);
        g_string_append_printf(text, "%s%.1f%% %s:%u: ", i > 0 ? LINE_SEPARATOR : "",
                               profile_percent(profile, spot->cost), file, spot->line);
        if (*source != '\0') {
            g_string_append(text, source);
        } else {
            g_string_append_printf(text, "(in %s)", function);
        }
    }
    return g_string_free(text, FALSE);
}
