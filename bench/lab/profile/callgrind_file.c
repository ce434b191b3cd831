#include "bench/lab/profile/callgrind_file.h"

#include <math.h>

enum { MOST_EVENTS = 32, NO_FIGURE = -1 };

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
    int32_t figure_of[MOST_EVENTS];
    guint events;
    const char *binary;
    const char *function_file, *file; /* they differ in inlined code */
    const char *counted_file;         /* the file of the last costs that were not a callee's */
    char *function;
    bool is_left_out;
    bool is_call; /* the next costs are a callee's, which has them under its own name too */
} CallgrindParser;

static void read_events(CallgrindParser *parser, const char *names) {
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

/* Reads a line of costs, which has a source line's number and then a count for each event. Zeros at
 * the end are left out. */
static void read_costs(CallgrindParser *parser, char *text) {
    const uint32_t line = (uint32_t)g_ascii_strtoull(text, &text, 10);
    for (guint event = 0; event < parser->events && *text == ' '; event++) {
        const uint64_t written = g_ascii_strtoull(text, &text, 10);
        const uint64_t count = MIN(written, UINT64_C(1) << 53);
        const int32_t figure = parser->figure_of[event];
        if (figure != NO_FIGURE) {
            parser->profile->totals.figures[figure] += (double)count;
        }
        if (figure == FIGURE_INSTRUCTIONS && count > 0) {
            const Place place = {parser->function, parser->function_file, parser->file, line};
            profile_add(parser->profile, place, count);
        }
    }
}

static void read_line(CallgrindParser *parser, char *line) {
    if (g_ascii_isdigit(*line) && parser->is_call) {
        /* If counting starts within an inlined call, callgrind switches to that call's file and
         * never switches back. So after a call the parser returns to the file that it last counted
         * in. */
        parser->file = parser->counted_file;
    } else if (g_ascii_isdigit(*line)) {
        if (!parser->is_left_out) {
            read_costs(parser, line);
        }
        parser->counted_file = parser->file;
    } else if (g_str_has_prefix(line, "events: ") && parser->events == 0) {
        read_events(parser, line + strlen("events: "));
    } else if (g_str_has_prefix(line, "ob=")) {
        parser->binary = line + 3;
    } else if (g_str_has_prefix(line, "fl=")) {
        parser->function_file = parser->file = line + 3;
    } else if (g_str_has_prefix(line, "fi=") || g_str_has_prefix(line, "fe=")) {
        parser->file = line + 3;
    } else if (g_str_has_prefix(line, "fn=")) {
        g_free(parser->function);
        parser->function = symbol_plain_name(parser->binary, parser->function_file, line + 3);
        parser->is_left_out = symbol_is_left_out(parser->binary, parser->function_file, line + 3);
        parser->file = parser->counted_file = parser->function_file;
    }
    parser->is_call = g_str_has_prefix(line, "calls=");
}

Profile *profile_parse(const char *text, GError **error) {
    g_autoptr(Profile) profile = profile_new();
    CallgrindParser parser = {.profile = profile,
                              .binary = UNKNOWN_PLACE,
                              .function_file = UNKNOWN_PLACE,
                              .file = UNKNOWN_PLACE,
                              .counted_file = UNKNOWN_PLACE,
                              .function = g_strdup(UNKNOWN_PLACE)};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool whole = false;
    for (char **line = lines; *line != NULL; line++) {
        read_line(&parser, *line);
        whole |= g_str_has_prefix(*line, "totals:");
    }
    g_free(parser.function);
    if (!whole || isnan(profile->totals.figures[FIGURE_INSTRUCTIONS])) {
        failure(error, EXIT_SYSTEM, "callgrind's output is cut short, or in an unknown form");
        return NULL;
    }
    profile_sort(profile);
    return g_steal_pointer(&profile);
}
