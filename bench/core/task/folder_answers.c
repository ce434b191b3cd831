#include "bench/core/task/folder_answers.h"

#include <inttypes.h>
#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/task/cached_output.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/helper_run.h"
#include "bench/core/task/verdict.h"

typedef struct {
    Folder *folder;
    const Input *input;
    double seconds;
    const Subject *reference; /* or NULL */
    char *dispute;
} Solving;

static bool run_on_input(const Solving *solving, const Subject *subject, double seconds,
                         Runner *runner, GError **error) {
    const RunnerSpec spec = {.subject = subject,
                             .mode = RUN_AS_PROCESS,
                             .limits =
                                 subject_limits_by_wall(subject, fmax(seconds, solving->seconds))};
    return runner_run(runner, spec, solving->input->path, error);
}

static GString *ask_reference(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    const Solving *solving = context;
    const Folder *folder = solving->folder;
    g_auto(Runner) runner = {0};
    if (!run_on_input(solving, solving->reference, folder_patience(folder), &runner, error)) {
        return NULL;
    }
    if (!outcome_ok(&runner.outcome)) {
        blame_helper(&runner, "the reference", solving->input->name, solving->input->path, error);
        return NULL;
    }
    return g_ptr_array_steal_index(runner.outputs, 0);
}

/* Runs one variant. `*output` stays NULL if it fails, which its own verdict will show later. A
 * variant that once ran out of time is not run on an input that is at least as large. */
static bool ask_variant(const Solving *solving, const char *name, GString **output,
                        GError **error) {
    Folder *folder = solving->folder;
    const size_t bytes = (size_t)solving->input->bytes;
    gpointer slow_from = NULL;
    g_mutex_lock(&folder->lock);
    const bool was_slow = g_hash_table_lookup_extended(folder->slow_from, name, NULL, &slow_from);
    g_mutex_unlock(&folder->lock);
    if (was_slow && bytes >= GPOINTER_TO_SIZE(slow_from)) {
        return true;
    }
    const Program *program = folder_solution(folder, name, 1, error);
    g_auto(Runner) runner = {0};
    if (program == NULL ||
        !run_on_input(solving, program->subject, folder->task.limits.seconds, &runner, error) ||
        !task_judge_alone(&folder->task, solving->input, runner_output(&runner, 0), &runner.outcome,
                          error)) {
        return false;
    }
    if (outcome_ok(&runner.outcome)) {
        *output = g_ptr_array_steal_index(runner.outputs, 0);
    } else if (runner.outcome.kind == OUTCOME_TOO_SLOW) {
        g_mutex_lock(&folder->lock);
        g_hash_table_insert(folder->slow_from, (gpointer)name, GSIZE_TO_POINTER(bytes));
        g_mutex_unlock(&folder->lock);
    }
    return true;
}

/* Sets the dispute if the two outputs do not go together. */
static bool compare_variants(Solving *solving, const char *first, const GString *agreed,
                             const char *name, const GString *output, GError **error) {
    const Folder *folder = solving->folder;
    g_autoptr(GBytes) answer = g_bytes_new_static(agreed->str, agreed->len);
    OutputRules rules = {0};
    Acceptance acceptance = {0};
    if (!folder->task.kind->output_rules(&folder->task, solving->input, &rules, error) ||
        !checker_accepts(&folder->task, solving->input, &(Answer){.bytes = answer}, output,
                         &acceptance, error)) {
        return false;
    }
    g_autofree char *complaint = acceptance.complaint;
    if (acceptance.is_right) {
        return true;
    }
    g_autofree char *whose = g_strconcat("that of ", first, NULL);
    g_autofree char *difference =
        rules.has_checker
            ? g_strdup_printf("%s, when the answer was the output of %s", complaint, first)
            : difference_describe(answer, output, rules.comparison, whose);
    solving->dispute =
        g_strdup_printf("the variants disagree, and no reference says which is right: on %s, %s %s",
                        solving->input->name, name, difference);
    return true;
}

static GString *ask_variants(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    Solving *solving = context;
    g_autoptr(GString) agreed = NULL;
    const char *first = NULL;
    for (char **name = solving->folder->task.variants; *name != NULL; name++) {
        g_autoptr(GString) output = NULL;
        if (!ask_variant(solving, *name, &output, error)) {
            return NULL;
        }
        if (output == NULL) {
            continue;
        }
        if (agreed == NULL) {
            agreed = g_steal_pointer(&output);
            first = *name;
        } else if (!compare_variants(solving, first, agreed, *name, output, error) ||
                   solving->dispute != NULL) {
            return NULL;
        }
    }
    return g_steal_pointer(&agreed);
}

/* All that an agreement depends on, besides the input. */
static bool append_variants_key(Folder *folder, const Input *input, GString *key, GError **error) {
    const RunLimits *limits = &folder->task.limits;
    g_string_append_printf(key, "agreed within %g s, %u MB and %" PRIu64 " bytes", limits->seconds,
                           limits->megabytes, limits->output_bytes);
    for (char **name = folder->task.variants; *name != NULL; name++) {
        const Program *program = folder_solution(folder, *name, 1, error);
        if (program == NULL) {
            return false;
        }
        g_string_append(key, program->key);
    }
    return checker_append_key(&folder->task, input, key, error);
}

/* Finds the program that is to answer, or leaves that to the variants. It adds to `key` all that
 * the answer then depends on. */
static bool choose_source(Solving *solving, GString *key, GError **error) {
    Folder *folder = solving->folder;
    const char *reference = folder->task.kind->reference_for(&folder->task, solving->input);
    if (reference != NULL) {
        const Program *program = folder_solution(folder, reference, 1, error);
        if (program == NULL) {
            return false;
        }
        solving->reference = program->subject;
        g_string_append(key, program->key);
        return true;
    }
    if (*folder->task.variants == NULL && solving->input->origin == NULL) {
        return failure(error, EXIT_USAGE,
                       "%s has no answer to %s. Save one as NAME.out beside NAME.in, or name a "
                       "'reference' in %s",
                       folder->task.given, solving->input->name, folder->task.suite_path);
    }
    return append_variants_key(folder, solving->input, key, error);
}

bool folder_solve(const Task *task, const Input *input, Rules rules G_GNUC_UNUSED, double seconds,
                  Answer *answer, GError **error) {
    if (input->answer_path != NULL) {
        *answer = (Answer){.bytes = file_map(input->answer_path, error), .source = ANSWER_SAVED};
        return answer->bytes != NULL;
    }
    Solving solving = {.folder = folder_of(task), .input = input, .seconds = seconds};
    g_autoptr(GString) key = g_string_new(input->hash);
    if (!choose_source(&solving, key, error)) {
        return false;
    }
    answer->source = solving.reference != NULL ? ANSWER_OF_REFERENCE : ANSWER_AGREED;
    OutputMaker *ask = solving.reference != NULL ? ask_reference : ask_variants;
    GError *cause = NULL;
    if (input->is_temporary) {
        GString *output = ask(&solving, NULL, &cause);
        answer->bytes = output != NULL ? g_string_free_to_bytes(output) : NULL;
    } else {
        g_autofree char *path =
            cached_output(key->str, ask, &solving, &answer->making_seconds, &cause);
        answer->bytes = path != NULL ? file_map(path, &cause) : NULL;
    }
    if (answer->source == ANSWER_AGREED && answer->bytes != NULL) {
        g_mutex_lock(&solving.folder->lock);
        solving.folder->has_agreement = true;
        g_mutex_unlock(&solving.folder->lock);
    }
    answer->dispute = solving.dispute;
    if (cause != NULL) {
        g_propagate_error(error, cause);
    }
    return cause == NULL;
}
