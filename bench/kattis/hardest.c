#include "bench/kattis/hardest.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/task/cached_output.h"
#include "bench/core/task/folder.h"
#include "bench/kattis/package_task.h"

enum { MOST_CASES = 3 };

/* A further case must raise some solution's share of its own slowest time by this much. */
static const double WORTHWHILE_GAIN = 0.2;

/* Of a solution's slowest time; 0 for any other submission, and where it did not run. */
static double share_of(const SubmissionResult *result, guint test) {
    if (!expectation_is_accepted(result->expected) || test >= result->readings->len) {
        return 0;
    }
    return submission_reading(result, test)->seconds /
           fmax(submission_slowest(result)->seconds, 1e-9);
}

/* A solution that is quick on every case has a slowest one only by chance, so each has a say in
 * proportion to the root of its time. */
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
    Verification *to_run; /* the same one, if it has not run; or NULL */
} Choosing;

static GString *make_choice(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    const Choosing *choosing = context;
    return choosing->to_run == NULL || verification_run(choosing->to_run, error)
               ? choose(choosing->verification)
               : NULL;
}

/* The solutions and the inputs. NULL after a failure. */
static char *make_key(const Task *task, const PackageTests *tests, GError **error) {
    g_autoptr(GString) key = g_string_new("hardest");
    for (guint i = 0; i < tests->valid->len; i++) {
        const Input *input = ((const PackageTest *)g_ptr_array_index(tests->valid, i))->input;
        g_string_append_printf(key, "\n%s %s", input->name, input->hash);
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
    g_autofree char *key = make_key(task, &choosing.verification->tests, error);
    g_autofree char *path =
        key != NULL ? cached_output(key, make_choice, &choosing, &(double){0}, error) : NULL;
    return path != NULL ? file_read(path, SIZE_MAX, error) : NULL;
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
    for (size_t at = 0; at < names->len; at += strlen(names->str + at) + 1) {
        g_strv_builder_add(builder, names->str + at);
    }
    own->hardest = g_strv_builder_end(builder);
    return own->hardest;
}
