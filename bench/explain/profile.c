#include "bench/explain/profile.h"

#include <math.h>

#include "bench/analyze/row.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/paths.h"

enum { MOST_EVENTS = 32, NO_FIGURE = -1, SUMMARIZED = 3, LISTED_LINES = 5 };
enum { NAME_LETTERS = 40, SOURCE_LETTERS = 80 };

static const struct {
    const char *event;
    Figure figure;
} event_figures[] = {
    {"Ir", FIGURE_INSTRUCTIONS},        {"I1mr", FIGURE_L1_MISSES},
    {"D1mr", FIGURE_L1_MISSES},         {"D1mw", FIGURE_L1_MISSES},
    {"ILmr", FIGURE_LAST_LEVEL_MISSES}, {"DLmr", FIGURE_LAST_LEVEL_MISSES},
    {"DLmw", FIGURE_LAST_LEVEL_MISSES}, {"Bcm", FIGURE_BRANCH_MISSES},
    {"Bim", FIGURE_BRANCH_MISSES},
};

typedef struct {
    Profile *profile;
    GHashTable *index;
    const GRegex *extras; /* what plain_name drops */
    int32_t figure_of[MOST_EVENTS];
    guint events;
    const char *function_file, *file; /* they differ in inlined code */
    const char *counted_file;         /* of the last costs that were the function's own */
    char *function;
    bool is_call; /* the next costs are a callee's, which has them under its own name too */
} Parser;

static void free_hotspot(gpointer item) {
    g_free(((Hotspot *)item)->function);
    g_free(((Hotspot *)item)->file);
    g_free(item);
}

void profile_free(Profile *profile) {
    g_ptr_array_unref(profile->functions);
    g_ptr_array_unref(profile->lines);
    g_free(profile);
}

/* Drops what a compiler adds to a name, and C++'s parameters. The C library has a function for
 * each processor, such as __memcpy_avx_unaligned_erms in memmove-vec-unaligned-erms.S: those go by
 * the first word of their file. */
static char *plain_name(const Parser *parser, const char *name) {
    const char *file = parser->function_file;
    g_autofree char *shown = format_printable(name, false);
    if (g_str_has_prefix(shown, "__") && strstr(file, "/multiarch/") != NULL) {
        g_autofree char *base = g_path_get_basename(file);
        base[strcspn(base, "-.")] = '\0';
        return format_printable(base, false);
    }
    return g_regex_replace_literal(parser->extras, shown, -1, 0, "", 0, NULL);
}

static void add_to(Parser *parser, GPtrArray *list, const char *file, uint32_t line,
                   uint64_t instructions) {
    char *key = list == parser->profile->functions ? g_strdup(parser->function)
                                                   : g_strdup_printf("\n%u %s", line, file);
    Hotspot *spot = g_hash_table_lookup(parser->index, key);
    if (spot == NULL) {
        spot = g_new(Hotspot, 1);
        *spot = (Hotspot){g_strdup(parser->function), g_strdup(file), line, 0};
        g_ptr_array_add(list, spot);
    }
    g_hash_table_insert(parser->index, key, spot);
    spot->instructions += instructions;
}

static void read_events(Parser *parser, const char *names) {
    g_auto(GStrv) events = g_strsplit(names, " ", MOST_EVENTS);
    for (parser->events = 0; events[parser->events] != NULL; parser->events++) {
        parser->figure_of[parser->events] = NO_FIGURE;
        for (size_t i = 0; i < G_N_ELEMENTS(event_figures); i++) {
            if (strcmp(events[parser->events], event_figures[i].event) == 0) {
                parser->figure_of[parser->events] = (int32_t)event_figures[i].figure;
                parser->profile->totals.figures[event_figures[i].figure] = 0;
            }
        }
    }
}

/* A line's number, and then a count for each event. Zeros at the end are left out. */
static void read_costs(Parser *parser, char *text) {
    const uint32_t line = (uint32_t)g_ascii_strtoull(text, &text, 10);
    for (guint event = 0; event < parser->events && *text == ' '; event++) {
        const uint64_t written = g_ascii_strtoull(text, &text, 10);
        const uint64_t count = MIN(written, UINT64_C(1) << 53);
        const int32_t figure = parser->figure_of[event];
        if (figure != NO_FIGURE) {
            parser->profile->totals.figures[figure] += (double)count;
        }
        if (figure == FIGURE_INSTRUCTIONS && count > 0) {
            add_to(parser, parser->profile->functions, parser->function_file, 0, count);
            if (line > 0) {
                add_to(parser, parser->profile->lines, parser->file, line, count);
            }
        }
    }
}

static void read_line(Parser *parser, char *line) {
    if (g_ascii_isdigit(*line) && parser->is_call) {
        /* Where counting starts within an inlined call, callgrind names that file for the call and
         * does not name the way back. */
        parser->file = parser->counted_file;
    } else if (g_ascii_isdigit(*line)) {
        read_costs(parser, line);
        parser->counted_file = parser->file;
    } else if (g_str_has_prefix(line, "events: ") && parser->events == 0) {
        read_events(parser, line + strlen("events: "));
    } else if (g_str_has_prefix(line, "fl=")) {
        parser->function_file = parser->file = line + 3;
    } else if (g_str_has_prefix(line, "fi=") || g_str_has_prefix(line, "fe=")) {
        parser->file = line + 3;
    } else if (g_str_has_prefix(line, "fn=")) {
        g_free(parser->function);
        parser->function = plain_name(parser, line + 3);
        parser->file = parser->counted_file = parser->function_file;
    }
    parser->is_call = g_str_has_prefix(line, "calls=");
}

static gint hottest_first(gconstpointer a, gconstpointer b) {
    const Hotspot *first = *(const Hotspot *const *)a;
    const Hotspot *second = *(const Hotspot *const *)b;
    return first->instructions != second->instructions
               ? (first->instructions < second->instructions) * 2 - 1
               : strcmp(first->function, second->function);
}

Profile *profile_parse(const char *text, GError **error) {
    g_autoptr(Profile) profile = g_new(Profile, 1);
    *profile = (Profile){sample_empty(), g_ptr_array_new_with_free_func(free_hotspot),
                         g_ptr_array_new_with_free_func(free_hotspot)};
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) extras =
        g_regex_new("\\(anonymous namespace\\)::|(?<=[\\w>\\]])\\(.*|[.'].*", 0, 0, NULL);
    Parser parser = {.profile = profile,
                     .index = index,
                     .extras = extras,
                     .function_file = "???",
                     .file = "???",
                     .counted_file = "???",
                     .function = g_strdup("???")};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool whole = false;
    for (char **line = lines; *line != NULL; line++) {
        read_line(&parser, *line);
        whole |= g_str_has_prefix(*line, "totals:");
    }
    g_free(parser.function);
    if (!whole || isnan(profile->totals.figures[FIGURE_INSTRUCTIONS])) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        failure(error, EXIT_SYSTEM, "callgrind's output is cut short, or in an unknown form");
        return NULL;
    }
    g_ptr_array_sort(profile->functions, hottest_first);
    g_ptr_array_sort(profile->lines, hottest_first);
    return g_steal_pointer(&profile);
}

uint64_t profile_instructions(const Profile *profile, const char *function) {
    for (guint i = 0; i < profile->functions->len; i++) {
        const Hotspot *spot = g_ptr_array_index(profile->functions, i);
        if (strcmp(spot->function, function) == 0) {
            return spot->instructions;
        }
    }
    return 0;
}

/* gridlab's own files are recorded without the checkout's place, and installed with it. */
static char *read_source_line(const char *file, uint32_t line) {
    if (g_path_is_absolute(file) && g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        return file_line(file, line);
    }
    const char *own = g_strrstr(file, "variants/") != NULL ? g_strrstr(file, "variants/")
                                                           : g_strrstr(file, "engine/");
    g_autofree char *relative = g_build_filename("source", own, NULL);
    g_autofree char *path = paths_data(relative);
    return own != NULL ? file_line(path, line) : NULL;
}

char *hotspot_source(const Hotspot *spot, size_t letters) {
    g_autofree char *raw = read_source_line(spot->file, spot->line);
    g_autofree char *printable = g_strstrip(format_printable(raw != NULL ? raw : "", false));
    return format_shortened(printable, letters);
}

static double percent_of(const Profile *profile, const Hotspot *spot) {
    return 100 * (double)spot->instructions / profile->totals.figures[FIGURE_INSTRUCTIONS];
}

char *profile_summarize(const Profile *profile) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(profile->functions->len, SUMMARIZED); i++) {
        const Hotspot *spot = g_ptr_array_index(profile->functions, i);
        const double percent = percent_of(profile, spot);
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
        g_autofree char *source = hotspot_source(spot, SOURCE_LETTERS);
        g_string_append_printf(text,
                               *source != '\0' ? "%s%.1f%% %s:%u: %s" : "%s%.1f%% %s:%u: (in %s)",
                               i > 0 ? LINE_SEPARATOR : "", percent_of(profile, spot), file,
                               spot->line, *source != '\0' ? source : function);
    }
    return g_string_free(text, FALSE);
}
