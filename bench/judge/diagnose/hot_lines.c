#include "bench/judge/diagnose/hot_lines.h"

#include "bench/core/base/interrupt.h"
#include "bench/core/subject/user_code.h"
#include "bench/lab/profile/binary.h"

#define SAMPLE "gridlab-sample "

enum { LEAST_PERCENT = 8 };

typedef struct {
    SourceLine line;
    guint samples;
} Tally;

/* The innermost place that is the user's, of the code and the calls that it was inlined at. */
static bool find_own_line(const Subject *subject, const Origin *origin, SourceLine *found) {
    for (; origin != NULL && origin->file != NULL; origin = origin->inlined_at) {
        if (source_line_at(subject, origin->file, origin->line, found)) {
            return true;
        }
    }
    return false;
}

/* A sampler names a place by a line's number or by an address. Fills `places` for each `word`. The
 * lines only add to a verdict, so an executable that cannot be read merely has none. */
static bool resolve(const Subject *subject, GHashTable *words, GHashTable *places, GError **error) {
    g_autoptr(GArray) addresses = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GPtrArray) address_words = g_ptr_array_new();
    g_autofree char **all = (char **)g_hash_table_get_keys_as_array(words, NULL);
    SourceLine found = {0};
    for (char **word = all; *word != NULL; word++) {
        if (g_str_has_prefix(*word, "0x")) {
            const uint64_t address = g_ascii_strtoull(*word, NULL, 16);
            g_array_append_val(addresses, address);
            g_ptr_array_add(address_words, *word);
        } else if (source_line_at(subject, subject->source.copy, g_ascii_strtoull(*word, NULL, 10),
                                  &found)) {
            g_hash_table_insert(places, g_strdup(*word), g_memdup2(&found, sizeof found));
        }
    }
    g_autoptr(GArray) origins =
        addresses->len > 0 ? binary_origins(subject->argv[0], addresses, NULL) : NULL;
    for (guint i = 0; origins != NULL && i < origins->len; i++) {
        if (find_own_line(subject, &g_array_index(origins, Origin, i), &found)) {
            g_hash_table_insert(places, g_strdup(g_ptr_array_index(address_words, i)),
                                g_memdup2(&found, sizeof found));
        }
    }
    return interrupt_check(error);
}

/* A sample counts for the innermost of its places that is the user's. */
static void count_sample(char *const *words, GHashTable *places, GArray *tallies) {
    const SourceLine *place = NULL;
    for (; place == NULL && *words != NULL; words++) {
        place = g_hash_table_lookup(places, *words);
    }
    for (guint i = 0; place != NULL && i < tallies->len; i++) {
        if (strcmp(g_array_index(tallies, Tally, i).line.where, place->where) == 0) {
            g_array_index(tallies, Tally, i).samples++;
            return;
        }
    }
    if (place != NULL) {
        g_array_append_vals(tallies, &(Tally){*place, 1}, 1);
    }
}

static gint hottest_first(gconstpointer a, gconstpointer b) {
    return (gint)((const Tally *)b)->samples - (gint)((const Tally *)a)->samples;
}

static bool read_samples(const Subject *subject, const char *messages, SourceLine lines[HOT_LINES],
                         GError **error) {
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *at = messages; (at = strstr(at, "\n" SAMPLE)) != NULL;) {
        at += strlen("\n" SAMPLE);
        g_autofree char *text = g_strndup(at, strcspn(at, "\n"));
        GStrv sample = g_strsplit(text, " ", -1);
        g_ptr_array_add(samples, sample);
        for (char **word = sample; *word != NULL; word++) {
            g_hash_table_add(words, *word);
        }
    }
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    if (!resolve(subject, words, places, error)) {
        return false;
    }
    for (guint i = 0; i < samples->len; i++) {
        count_sample(g_ptr_array_index(samples, i), places, tallies);
    }
    g_array_sort(tallies, hottest_first);
    for (guint i = 0; i < MIN(tallies->len, HOT_LINES); i++) {
        const Tally *tally = &g_array_index(tallies, Tally, i);
        const guint percent = 100 * tally->samples / MAX(samples->len, 1);
        if (i == 0 || percent >= LEAST_PERCENT) {
            lines[i] = tally->line;
            snprintf(lines[i].what, sizeof lines[i].what, "%u%% of the time", percent);
        }
    }
    return true;
}

bool hot_lines_find(const Subject *subject, Instance *instance, SourceLine lines[HOT_LINES],
                    GError **error) {
    if (subject->source.file == NULL) {
        return true;
    }
    g_autoptr(Subject) sampled = subject_reopen(subject, subject->language, PURPOSE_SAMPLE, error);
    if (sampled == NULL || !outcome_ok(&sampled->unfit)) {
        return sampled != NULL;
    }
    /* A runtime with threads spends much of its first second of CPU time on starting. */
    const double seconds = subject->language->has_threads ? 2.5 : 1;
    g_auto(Trial) result = {0};
    return trial_run(sampled, seconds, &(Test){.instance = instance}, &result, error) &&
           read_samples(sampled, result.messages, lines, error);
}
