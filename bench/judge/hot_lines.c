#include "bench/judge/hot_lines.h"

#include "bench/subject/own_code.h"

#define SAMPLE "gridlab-sample "

enum { LEAST_PERCENT = 8 };

typedef struct {
    SourceLine line;
    guint samples;
} Tally;

/* addr2line prints each address, and below it FILE:LINE for its code and each caller that the code
 * was inlined in. The first of those that is the user's is kept under the address. */
static void read_places(const Subject *subject, const char *text, GHashTable *places) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *address = NULL;
    for (char **line = lines; *line != NULL; line++) {
        char *colon = strrchr(*line, ':');
        SourceLine found = {0};
        if (g_str_has_prefix(*line, "0x")) {
            g_free(address);
            address = g_strdup_printf("0x%x", (unsigned)g_ascii_strtoull(*line, NULL, 16));
        } else if (address != NULL && colon != NULL) {
            *colon = '\0';
            if (source_line_at(subject, *line, g_ascii_strtoull(colon + 1, NULL, 10), &found)) {
                g_hash_table_insert(places, g_steal_pointer(&address),
                                    g_memdup2(&found, sizeof found));
            }
        }
    }
}

/* A sampler names a place by a line's number or by an address. Fills `places` for each `word`. */
static bool resolve(const Subject *subject, GHashTable *words, GHashTable *places, GError **error) {
    g_autofree char *tool = g_find_program_in_path("addr2line");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "addr2line", "-a", "-i", "-e", subject->argv[0], NULL);
    bool has_addresses = false;
    g_autofree const char **all = (const char **)g_hash_table_get_keys_as_array(words, NULL);
    for (const char **word = all; *word != NULL; word++) {
        SourceLine found = {0};
        if (g_str_has_prefix(*word, "0x")) {
            g_strv_builder_add(builder, *word);
            has_addresses = true;
        } else if (source_line_at(subject, subject->source.copy, g_ascii_strtoull(*word, NULL, 10),
                                  &found)) {
            g_hash_table_insert(places, g_strdup(*word), g_memdup2(&found, sizeof found));
        }
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(Child) child = {0};
    if (!has_addresses || tool == NULL) {
        return true;
    }
    if (!child_run((ChildCommand){.argv = (const char *const *)argv, .limits.seconds = 60}, &child,
                   error)) {
        return false;
    }
    read_places(subject, child.output->str, places);
    return true;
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
