#include "bench/kattis/hardest.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/task/cached_output.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/folder.h"
#include "bench/kattis/package_task.h"

enum { MOST_CASES = 3 };

/* A further case must raise some solution's share of its own slowest time by this much. */
static const double WORTHWHILE_GAIN = 0.2;

/* A solution's time on that test, as a share of its time on its slowest one. It is 0 for a
 * submission that is no solution, and for a test that it did not reach. */
static double share_of(const SubmissionResult *result, guint test) {
    if (!expectation_is_accepted(result->expected) || test >= result->trials->len) {
        return 0;
    }
    return submission_trial(result, test)->time.seconds /
           fmax(submission_slowest(result)->seconds, 1e-9);
}

/* How much nearer that test would bring the solutions to their slowest times, from the shares that
 * they have `reached` on the cases chosen so far. `*largest` is the greatest gain of any one of
 * them. A solution that is quick on every case has a slowest one only by chance, so each gain is
 * weighted by the square root of the solution's time. */
static double gain_of(const Verification *verification, const double *reached, guint test,
                      double *largest) {
    double total = 0;
    *largest = 0;
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        const double gain = fmin(share_of(result, test), 1) - reached[i];
        if (gain > 0) {
            total += gain * sqrt(submission_slowest(result)->seconds);
            *largest = fmax(*largest, gain);
        }
    }
    return total;
}

/* Appends the name of each solution that gave a wrong answer or crashed, with a null byte after it.
 */
static void append_failed(const Verification *verification, GString *names) {
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        if (result->to_open != NULL && expectation_is_accepted(result->expected) &&
            (verification_verdicts(verification, result) & (CASE_WRONG | CASE_CRASH)) != 0) {
            g_string_append_c(g_string_append(names, result->to_open), '\0');
        }
    }
}

/* Each next case is the one that brings the solutions nearest to their own slowest times. The names
 * end in null bytes. */
static GString *choose(const Verification *verification) {
    GString *names = g_string_new(NULL);
    g_autofree double *reached = g_new0(double, verification->results->len);
    for (guint chosen = 0; chosen < MOST_CASES; chosen++) {
        guint best = 0;
        double best_total = 0;
        double best_largest = 0;
        for (guint test = 0; test < verification->tests.valid->len; test++) {
            double largest = 0;
            const double total = gain_of(verification, reached, test, &largest);
            if (total > best_total) {
                best = test;
                best_total = total;
                best_largest = largest;
            }
        }
        if (chosen > 0 && best_largest < WORTHWHILE_GAIN) {
            break;
        }
        g_string_append_c(
            g_string_append(names, verification_test(verification, best)->input->name), '\0');
        for (guint i = 0; i < verification->results->len; i++) {
            reached[i] = fmax(reached[i], share_of(verification_result(verification, i), best));
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return names;
}

typedef struct {
    const Verification *verification;
    Verification *to_run; /* the same verification, if it has yet to run; or NULL */
} Choosing;

/* What the cache holds: the names of the chosen cases, an empty name, and the names of the
 * solutions that failed. */
static GString *make_choice(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    const Choosing *choosing = context;
    if (choosing->to_run != NULL && !verification_run(choosing->to_run, error)) {
        return NULL;
    }
    GString *names = g_string_append_c(choose(choosing->verification), '\0');
    append_failed(choosing->verification, names);
    return names;
}

/* The key covers the solutions and all that their verdicts depend on. It also has the failures that
 * are known already, since a solution may fail only now and then. NULL after a failure. */
static char *make_key(const Task *task, const Verification *verification, GError **error) {
    const PackageTests *tests = &verification->tests;
    g_autoptr(GString) failed = g_string_new(NULL);
    append_failed(verification, failed);
    g_autoptr(GString) key = g_string_new(NULL);
    g_autofree char *failures =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, failed->str, (gssize)failed->len);
    g_string_printf(key, "hardest %s within %u and %u MiB", failures, package_of(task)->megabytes,
                    package_of(task)->output_megabytes);
    for (guint i = 0; i < tests->valid->len; i++) {
        const Test *test = g_ptr_array_index(tests->valid, i);
        g_autofree char *answer =
            g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, test->answer.bytes);
        g_string_append_printf(key, "\n%s %s %s", test->input->name, test->input->hash, answer);
        if (!checker_append_key(task, test->input, key, error)) {
            return NULL;
        }
    }
    for (char **name = task->variants; *name != NULL; name++) {
        const Program *program = folder_solution(folder_of(task), *name, 1, error);
        if (program == NULL) {
            return NULL;
        }
        g_string_append(key, program->key);
    }
    return g_strdup(key->str);
}

static GString *obtain_names(const Task *task, const Verification *verification, GError **error) {
    g_auto(Verification) own = verification_new(task);
    Choosing choosing = {verification, NULL};
    if (verification == NULL) {
        choosing = (Choosing){&own, &own};
        verification_add_entries(&own, true);
        if (!verification_prepare(&own, error)) {
            return NULL;
        }
    }
    g_autofree char *key = make_key(task, choosing.verification, error);
    g_autofree char *path =
        key != NULL ? cached_output(key, make_choice, &choosing, &(double){0}, error) : NULL;
    return path != NULL ? file_read(path, SIZE_MAX, error) : NULL;
}

/* The task's variants, without those whose names lie between `failed` and `end`. */
static GStrv list_passing(const Task *task, const char *failed, const char *end) {
    g_autoptr(GHashTable) left_out = g_hash_table_new(g_str_hash, g_str_equal);
    for (; failed < end; failed += strlen(failed) + 1) {
        tree_warn(&package_of(task)->tree, "%s fails a case, so it is not raced", failed);
        g_hash_table_add(left_out, (gpointer)failed);
    }
    g_autoptr(GStrvBuilder) passing = g_strv_builder_new();
    for (char **name = task->variants; *name != NULL; name++) {
        if (!g_hash_table_contains(left_out, *name)) {
            g_strv_builder_add(passing, *name);
        }
    }
    return g_strv_builder_end(passing);
}

char *const *hardest_cases(const Task *task, const Verification *verification, GError **error) {
    PackageTask *own = (PackageTask *)task;
    if (own->hardest != NULL) {
        return own->hardest;
    }
    if (*task->variants == NULL) {
        failure(error, EXIT_USAGE, "%s has no accepted submission that can run here", task->given);
        return NULL;
    }
    g_autoptr(GString) names = obtain_names(task, verification, error);
    if (names == NULL) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *name = names->str;
    for (; *name != '\0'; name += strlen(name) + 1) {
        g_strv_builder_add(builder, name);
    }
    own->folder.task.racing_variants = list_passing(task, name + 1, names->str + names->len);
    own->hardest = g_strv_builder_end(builder);
    return own->hardest;
}
