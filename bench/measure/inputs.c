#include "bench/measure/inputs.h"

#include <glib/gstdio.h>
#include <math.h>

#include "bench/measure/answers.h"
#include "bench/support/files.h"
#include "bench/support/input_file.h"
#include "variants/registry.h"

/* The plain variant may need far longer than the budget that the fast ones race under. */
enum { WITNESS_BUDGETS = 30, LEAST_WITNESS_SECONDS = 600 };

void inputs_free(Inputs *inputs) {
    g_ptr_array_unref(inputs->paths);
    g_array_unref(inputs->answers);
    g_free(inputs->hash);
    g_free(inputs);
}

static bool write_instance(const Instance *instance, const char *path, GError **error) {
    FILE *file = fopen(path, "wb");
    const bool written = file != NULL && gridlab_write(instance, file, NULL) == GRIDLAB_OK;
    return ((file == NULL || fclose(file) == 0) && written) ||
           failure_of_file(error, "write", path);
}

/* A user's file is written out again too, so every contestant reads plain numbers. */
static bool add_input(Inputs *inputs, guint index, uint32_t seed, GError **error) {
    const Workload *workload = inputs->workload;
    Instance *instance = NULL;
    gridlab_error cause;
    const gridlab_status status =
        workload->files != NULL
            ? input_file_read(workload->problem, workload->files[index], &instance, &cause)
            : gridlab_generate(workload->problem->name, workload->family, inputs->size,
                               workload->steps, (uint64_t)seed + index, &instance, &cause);
    if (status != GRIDLAB_OK) {
        return failure_of_library(error, status, &cause);
    }
    inputs->cells += (double)instance->cells;
    inputs->steps += workload->problem->ends_by_itself ? 0 : instance->steps;
    inputs->fastest = variant_find(instance, isa_best(), "fastest", NULL)->name;
    g_autofree char *name = g_strdup_printf("input-%u", index + 1);
    g_ptr_array_add(inputs->paths, scratch_path(name));
    const bool written = write_instance(instance, inputs_path(inputs, index), error);
    gridlab_instance_free(instance);
    return written;
}

/* Two variants that share no method must agree. If they do not, the baseline decides. Each runs
 * in a process of its own, so that a broken one becomes a row and does not end the run. */
static bool agree_on_answer(const Heat *heat, const Plan *plan, const char *path,
                            gridlab_answer *agreed, GError **error) {
    const Problem *problem = heat->workload->problem;
    const char *const voters[] = {"fastest", variant_at(problem, 1)->name, "baseline"};
    gridlab_answer votes[COUNT_OF(voters)] = {{0}};
    g_autoptr(GString) ballots = g_string_new(NULL);
    const ChildLimits limits = {
        .seconds = fmax(LEAST_WITNESS_SECONDS, WITNESS_BUDGETS * heat->budget_seconds)};
    for (size_t i = 0; i < COUNT_OF(voters); i++) {
        g_auto(Child) child = {0};
        const char *const argv[] = {plan->build->solve, problem->name, path,
                                    "--variant",        voters[i],     NULL};
        if (!child_run(argv, NULL, limits, &child, error)) {
            return false;
        }
        const bool voted = child_succeeded(&child) &&
                           answer_parse(child.output->str, child.output->len, &votes[i]);
        for (size_t earlier = 0; voted && earlier < i; earlier++) {
            if (answer_equal(&votes[earlier], &votes[i])) {
                *agreed = votes[i];
                return true;
            }
        }
        g_autofree char *ballot = voted ? answer_format(&votes[i]) : child_describe_ending(&child);
        g_string_append_printf(ballots, "\n  %s: %s %s", voters[i], ballot, child.messages);
    }
    return failure(error, STATUS_WRONG,
                   "no two variants agree on an input of %s, so nothing can be checked:%s",
                   heat->name, ballots->str);
}

Inputs *inputs_make(const Heat *heat, const Plan *plan, GError **error) {
    const Workload *workload = heat->workload;
    Inputs *inputs = g_new(Inputs, 1);
    *inputs = (Inputs){.workload = workload,
                       .size = heat->size,
                       .paths = g_ptr_array_new_with_free_func(g_free),
                       .answers = g_array_new(FALSE, FALSE, sizeof(gridlab_answer)),
                       .reading_seconds = 1};
    const guint count = workload->files != NULL ? g_strv_length(workload->files) : workload->inputs;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < count; i++) {
        gridlab_answer answer = {0};
        GStatBuf file = {0};
        if (!scratch_open(error) || !add_input(inputs, i, plan->seed, error) ||
            !file_checksum(inputs_path(inputs, i), checksum, error) ||
            !agree_on_answer(heat, plan, inputs_path(inputs, i), &answer, error)) {
            inputs_free(inputs);
            return NULL;
        }
        g_array_append_val(inputs->answers, answer);
        g_stat(inputs_path(inputs, i), &file);
        inputs->reading_seconds += (double)file.st_size / 50e6;
        inputs->steps += workload->problem->ends_by_itself ? (double)answer.values[0] : 0;
    }
    inputs->cells = round(inputs->cells / count);
    inputs->steps = round(inputs->steps / count);
    inputs->hash = g_strdup_printf("sha256:%.16s", g_checksum_get_string(checksum));
    return inputs;
}
