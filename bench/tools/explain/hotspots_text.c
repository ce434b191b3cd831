#include "bench/tools/explain/hotspots_text.h"

#include <inttypes.h>

#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/lab/profile/profile_text.h"

enum { SHOWN_SPOTS = 5, SHOWN_CALLERS = 8, SOURCE_LETTERS = 64 };
static const double LEAST_PERCENT = 0.5;

static const GPtrArray *spots_of(const Profile *profile, bool lines) {
    return lines ? profile->lines : profile->functions;
}

/* Whether the spot is among the hottest of this profile, and has a large enough share to be
 * shown. */
static bool is_hot(const Profile *profile, const Hotspot *spot) {
    if (profile == NULL) {
        return false;
    }
    const GPtrArray *spots = spots_of(profile, spot->line > 0);
    for (guint i = 0; i < MIN(spots->len, SHOWN_SPOTS); i++) {
        const Hotspot *hot = g_ptr_array_index(spots, i);
        if (hot == profile_find(profile, spot)) {
            return profile_percent(profile, hot->cost) >= LEAST_PERCENT;
        }
    }
    return false;
}

/* The functions or lines that are hot in either profile, in the order of their time. */
static GPtrArray *choose_spots(const Profile *timed, const Profile *counted, bool lines) {
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; timed != NULL && i < spots_of(timed, lines)->len; i++) {
        Hotspot *spot = g_ptr_array_index(spots_of(timed, lines), i);
        if (is_hot(timed, spot) || is_hot(counted, spot)) {
            g_ptr_array_add(chosen, spot);
        }
    }
    for (guint i = 0; counted != NULL && i < spots_of(counted, lines)->len; i++) {
        Hotspot *spot = g_ptr_array_index(spots_of(counted, lines), i);
        if (is_hot(counted, spot) && (timed == NULL || profile_find(timed, spot) == NULL)) {
            g_ptr_array_add(chosen, spot);
        }
    }
    return chosen;
}

static void add_share(TextTable *table, const Profile *profile, uint64_t cost) {
    text_table_add(table, "%.1f%%", profile_percent(profile, cost));
}

static void add_blank(TextTable *table) {
    text_table_add(table, "%s", "");
}

static void add_place(TextTable *table, const char *path, uint32_t line) {
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *file = format_printable(base, false);
    if (line > 0) {
        text_table_add(table, "%s:%u", file, line);
    } else {
        text_table_add(table, "%s", *path != '\0' && strcmp(file, UNKNOWN_PLACE) != 0 ? file : "");
    }
}

static void add_spot(TextTable *table, const Hotspot *spot) {
    g_autofree char *function = format_shortened(spot->function, NAME_LETTERS);
    if (spot->line == 0) {
        text_table_add(table, "%s", function);
        add_place(table, spot->file, 0);
        return;
    }
    add_place(table, spot->file, spot->line);
    g_autofree char *source = profile_source(spot->file, spot->line, SOURCE_LETTERS);
    if (*source != '\0') {
        text_table_add(table, "%s", source);
    } else {
        text_table_add(table, "(in %s)", function);
    }
}

static void append_table(const Profile *timed, const Profile *counted, bool lines, TextStyle style,
                         GString *out) {
    g_autoptr(GPtrArray) spots = choose_spots(timed, counted, lines);
    if (spots->len == 0) {
        return;
    }
    TextTable table =
        text_table_with_header("rrll", lines ? WORDS("time", "instructions", "line", "source")
                                             : WORDS("time", "instructions", "function", "file"));
    const Profile *const profiles[] = {timed, counted};
    for (guint i = 0; i < spots->len; i++) {
        const Hotspot *spot = g_ptr_array_index(spots, i);
        for (size_t p = 0; p < G_N_ELEMENTS(profiles); p++) {
            if (profiles[p] != NULL) {
                add_share(&table, profiles[p], profile_cost_at(profiles[p], spot));
            } else {
                add_blank(&table);
            }
        }
        add_spot(&table, spot);
    }
    if (lines) {
        g_string_append_c(out, '\n');
    }
    text_table_finish(&table, style, out);
}

void hotspots_append(const Profile *timed, const Profile *counted, TextStyle style, GString *out) {
    append_table(timed, counted, false, style, out);
    append_table(timed, counted, true, style, out);
    const Profile *leading = timed != NULL ? timed : counted;
    if (leading != NULL && leading->functions->len > 0) {
        const Hotspot *hottest = g_ptr_array_index(leading->functions, 0);
        if (strcmp(hottest->file, UNKNOWN_PLACE) == 0) {
            text_remark(style, out,
                        "Its hottest code has no line tables; for C and C++, -g adds them.");
        }
    }
}

/* The outer functions have the most time with their calls, and the one that is to blame may come
 * far down that list. So the hottest of the second column are shown too. */
void hotspots_append_callers(const Times *times, TextStyle style, GString *out) {
    const GPtrArray *functions = times->callers->with_calls->functions;
    const Profile *with_libraries = times->callers->with_libraries;
    if (functions->len == 0) {
        return;
    }
    TextTable table =
        text_table_with_header("rrll", WORDS("with all calls", "with libraries", "caller", "file"));
    for (guint i = 0; i < functions->len; i++) {
        const Hotspot *spot = g_ptr_array_index(functions, i);
        const bool is_large =
            i == 0 || profile_percent(times->profile, spot->cost) >= LEAST_PERCENT;
        if (is_large && (i < SHOWN_CALLERS || is_hot(with_libraries, spot))) {
            add_share(&table, times->profile, spot->cost);
            add_share(&table, times->profile, profile_cost_at(with_libraries, spot));
            add_spot(&table, spot);
        }
    }
    text_table_finish(&table, style, g_string_append_c(out, '\n'));
}

void hotspots_append_loop(const Times *times, TextStyle style, GString *out) {
    const Loop *loop = times->loop;
    TextTable table = text_table_with_header("rll", WORDS("time", "place", "code"));
    const Origin *shown = NULL;
    uint64_t all = 0;
    for (guint i = 0; i < loop->instructions->len; i++) {
        const Origin *origin = &g_array_index(loop->origins, Origin, i);
        const bool is_shown = shown != NULL && shown->line == origin->line &&
                              g_strcmp0(shown->file, origin->file) == 0;
        if (origin->file != NULL && !is_shown) {
            g_autofree char *source = profile_source(origin->file, origin->line, SOURCE_LETTERS);
            add_blank(&table);
            add_place(&table, origin->file, origin->line);
            text_table_add(&table, "%s", source);
            shown = origin;
        }
        const guint samples = g_array_index(loop->samples, guint, i);
        if (samples > 0) {
            add_share(&table, times->profile, samples);
        } else {
            add_blank(&table);
        }
        const Instruction *instruction = &g_array_index(loop->instructions, Instruction, i);
        g_autofree char *printable = format_printable(instruction->text, false);
        g_autofree char *text = format_shortened(printable, SOURCE_LETTERS);
        text_table_add(&table, "  %" PRIx64, instruction->address);
        text_table_add(&table, "  %s", text);
        all += samples;
    }
    text_table_finish(&table, style, out);
    text_remark(style, out,
                "These take %.0f%% of the time. A slow instruction's time often shows on the next.",
                profile_percent(times->profile, all));
    if (loop->left_out > 0) {
        text_remark(style, out, "%u more, at its colder ends, are not shown.", loop->left_out);
    }
}
