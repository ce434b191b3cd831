#include "bench/measure/inputs.h"

#include <glib/gstdio.h>
#include <math.h>

#include "bench/subject/reference.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/instances.h"
#include "bench/support/progress.h"
#include "bench/support/scratch.h"
#include "variants/registry.h"

/* The reference gets the case's budget for all of its inputs, and at least this. */
enum { LEAST_REFERENCE_SECONDS = 2 };
enum { MOST_REPEATS = 8 };
static const double AFFORDABLE_SECONDS = 0.5;
static const double DISPUTE_BUDGETS = 30;
static const double LEAST_DISPUTE_SECONDS = 600;

static Inputs *new_inputs(const Case *bench_case) {
    Inputs *inputs = g_new(Inputs, 1);
    *inputs = (Inputs){.workload = bench_case->workload,
                       .point = bench_case->point,
                       .paths = g_ptr_array_new_with_free_func(g_free),
                       .expected = g_array_new(FALSE, FALSE, sizeof(Expected)),
                       .dispute_seconds = fmax(LEAST_DISPUTE_SECONDS,
                                               DISPUTE_BUDGETS * bench_case->budget_seconds),
                       .load_seconds = 1};
    return inputs;
}

static void free_one(Inputs *inputs) {
    for (guint i = 0; i < inputs->paths->len; i++) {
        g_remove(inputs_path(inputs, i));
    }
    g_ptr_array_unref(inputs->paths);
    g_array_unref(inputs->expected);
    g_free(inputs->hash);
    g_free(inputs->checked);
    g_free(inputs);
}

void inputs_free(Inputs *inputs) {
    free_one(inputs->shortened);
    free_one(inputs);
}

/* A user's file is written out again too, so every contestant reads plain numbers. */
static bool add_file(Inputs *inputs, const char *stem, const Instance *instance, Expected expected,
                     GError **error) {
    g_autofree char *name = g_strdup_printf("%s-%u", stem, inputs->paths->len + 1);
    char *path = scratch_path(name);
    g_ptr_array_add(inputs->paths, path);
    g_array_append_val(inputs->expected, expected);
    GStatBuf file = {0};
    const bool written = instance_write(instance, path, error) && g_stat(path, &file) == 0;
    inputs->bytes += (double)file.st_size;
    inputs->load_seconds += (double)file.st_size / 20e6;
    return written;
}

static Instance *make_instance(const Inputs *inputs, guint index, uint32_t seed, GError **error) {
    const Workload *workload = inputs->workload;
    if (workload->files != NULL) {
        return instance_load(workload->problem, workload->files[index], error);
    }
    return sweep_generate(workload, &inputs->point, (uint64_t)seed + index, error);
}

/* Lowers `*reached` to the steps that can be checked, if those are not all. */
static bool add_instance(Inputs *inputs, Instance *instance, double seconds, uint32_t *reached,
                         GError **error) {
    ReferenceAnswer found;
    if (!reference_try(instance, RULES_BOJ, seconds, &found, error) ||
        !add_file(inputs, "input", instance,
                  found.complete ? (Expected){found.answer, true} : (Expected){0}, error)) {
        return false;
    }
    inputs->size += instance->size;
    inputs->cells += (double)instance->cells;
    inputs->steps += instance->steps;
    for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        inputs->fastest[isa] = variant_find(instance, isa, "fastest", NULL)->name;
    }
    if (found.complete) {
        return true;
    }
    instance->steps = instance->problem->ends_by_itself ? 0 : found.steps;
    *reached = MIN(*reached, instance->steps);
    return instance->steps == 0 || add_file(inputs->shortened, "shortened", instance,
                                            (Expected){found.answer, true}, error);
}

static char *describe_check(const Problem *problem, uint32_t reached) {
    const char *settler =
        variant_reference(problem) == variant_at(problem, 0) ? "baseline" : "reference";
    if (reached == UINT32_MAX || reached == 0) {
        return g_strdup(reached == 0 ? "agreement" : settler);
    }
    return g_strdup_printf("%s up to %s %u, then agreement", settler, problem->step_name, reached);
}

/* A solver could remember an input from earlier in the same pass. */
static bool is_new(GHashTable *seen, const Instance *instance) {
    g_autoptr(GString) text = instance_text(instance);
    return g_hash_table_add(
        seen, g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len));
}

Inputs *inputs_make(const Case *bench_case, uint32_t seed, guint count, GError **error) {
    const double started = clock_seconds();
    const Workload *workload = bench_case->workload;
    const bool generated = workload->files == NULL;
    Inputs *inputs = new_inputs(bench_case);
    inputs->shortened = new_inputs(bench_case);
    inputs->asked = count;
    count = generated ? count : g_strv_length(workload->files);
    const double seconds = fmax(LEAST_REFERENCE_SECONDS, bench_case->budget_seconds) /
                           (generated ? workload->inputs : count);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t reached = UINT32_MAX;
    for (guint i = 0; inputs->paths->len < count && i < inputs->paths->len + MOST_REPEATS; i++) {
        g_autoptr(Instance) instance =
            scratch_open(error) ? make_instance(inputs, i, seed, error) : NULL;
        if (instance != NULL && generated && count > 1 && !is_new(seen, instance)) {
            continue;
        }
        if (instance == NULL || !add_instance(inputs, instance, seconds, &reached, error) ||
            !file_checksum(inputs_path(inputs, inputs->paths->len - 1), checksum, error)) {
            inputs_free(inputs);
            return NULL;
        }
    }
    inputs->making_seconds = clock_seconds() - started;
    inputs->hash = g_strdup_printf("sha256:%.16s", g_checksum_get_string(checksum));
    inputs->checked = describe_check(workload->problem, reached);
    return inputs;
}

guint inputs_affordable(const Inputs *inputs, guint wanted) {
    if (inputs->workload->files != NULL || inputs->paths->len < inputs->asked) {
        return 0;
    }
    while (wanted * inputs->making_seconds / inputs->asked > AFFORDABLE_SECONDS) {
        wanted /= 2;
    }
    return wanted;
}

static bool play_to_the_end(const Inputs *inputs, guint index, Rules rules, gridlab_answer *answer,
                            GError **error) {
    g_autoptr(Instance) instance =
        instance_load(inputs->workload->problem, inputs_path(inputs, index), error);
    return instance != NULL &&
           reference_solve(instance, rules, inputs->dispute_seconds, answer, error);
}

bool inputs_expect(Inputs *inputs, guint index, Rules rules, const gridlab_answer *given,
                   gridlab_answer *expected, GError **error) {
    if (rules != RULES_BOJ) {
        return play_to_the_end(inputs, index, rules, expected, error);
    }
    Expected *known = &g_array_index(inputs->expected, Expected, index);
    if (known->answer.count == 0) {
        known->answer = *given;
    }
    *expected = known->answer;
    if (known->settled || given->count == 0 || answer_equal(given, expected)) {
        return true;
    }
    say("two contestants differ on %s, so the reference plays it to the end",
        inputs->workload->name);
    if (!play_to_the_end(inputs, index, rules, expected, error)) {
        return false;
    }
    inputs->overruled |= !answer_equal(expected, &known->answer);
    *known = (Expected){*expected, true};
    return true;
}

double inputs_mean_steps(const Inputs *inputs) {
    double steps = inputs->workload->problem->ends_by_itself ? 0 : inputs->steps;
    for (guint i = 0; inputs->workload->problem->ends_by_itself && i < inputs->paths->len; i++) {
        const gridlab_answer *answer = &g_array_index(inputs->expected, Expected, i).answer;
        steps += answer->count > 0 ? (double)answer->values[0] : NAN;
    }
    return round(steps / inputs->paths->len);
}
