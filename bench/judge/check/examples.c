#include "bench/judge/check/examples.h"

#include "bench/core/base/pool.h"
#include "bench/core/base/sorting.h"
#include "bench/core/task/generator.h"
#include "bench/judge/diagnose/example_shrink.h"
#include "bench/lab/plan/suites.h"

/* An input of more bytes comes with one seed only. */
enum { SMALL_BYTES = 1 << 20 };

void example_free(Example *example) {
    g_clear_pointer(&example->input, input_free);
    answer_clear(&example->answer);
    g_free(example);
}

static Example *add_example(const Examples *examples, InputOrder order) {
    Example *example = g_new(Example, 1);
    *example = (Example){.order = order};
    g_ptr_array_add(examples->all, example);
    return example;
}

static bool add_files(const Examples *examples, char *const *paths, GError **error) {
    for (; paths != NULL && *paths != NULL; paths++) {
        Example *example = add_example(examples, (InputOrder){0});
        example->input = task_take_file(examples->task, *paths, error);
        if (example->input == NULL) {
            return false;
        }
    }
    return true;
}

static bool generate_one(void *context, guint index, GError **error) {
    const Examples *examples = context;
    Example *example = g_ptr_array_index(examples->all, index);
    if (example->input == NULL) {
        example->input = task_generate(examples->task, &example->order, error);
    }
    return example->input != NULL;
}

static bool generate_missing(Examples *examples, GError **error) {
    return pool_run(examples->all->len, generate_one, examples, "generating the inputs", error);
}

static void add_further_seeds(const Examples *examples, uint32_t more) {
    g_autoptr(GPtrArray) small = g_ptr_array_new();
    for (guint i = 0; i < examples->all->len; i++) {
        const Example *example = example_at(examples, i);
        char *const *command = example->order.command;
        if (command != NULL && generator_takes(command, "seed") &&
            example->input->bytes <= SMALL_BYTES) {
            g_ptr_array_add(small, (gpointer)example);
        }
    }
    for (uint32_t i = 0; small->len > 0 && i < more; i++) {
        InputOrder order = ((const Example *)g_ptr_array_index(small, i % small->len))->order;
        order.seed += 1 + i / small->len;
        add_example(examples, order);
    }
}

static bool add_own(Examples *examples, uint32_t more, uint64_t seed, GError **error) {
    examples->suite = suite_of_folder_required(examples->task, error);
    if (examples->suite == NULL || !add_files(examples, examples->task->saved, error)) {
        return false;
    }
    for (guint i = 0; i < examples->suite->workloads->len; i++) {
        const Workload *workload = suite_workload(examples->suite, i);
        if (!add_files(examples, workload->files, error)) {
            return false;
        }
        for (guint p = 0; workload->generator != NULL && p < (guint)sweep_count(workload); p++) {
            const SweepPoint point = sweep_point(workload, p);
            add_example(examples, sweep_order(workload, &point, seed));
        }
    }
    if (!generate_missing(examples, error)) {
        return false;
    }
    add_further_seeds(examples, more);
    return generate_missing(examples, error);
}

/* The first of equal inputs stays, and the saved ones come first. */
static void drop_repeats(const Examples *examples) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < examples->all->len;) {
        char *hash = example_at(examples, i)->input->hash;
        if (g_hash_table_contains(seen, hash)) {
            g_ptr_array_remove_index(examples->all, i);
        } else {
            g_hash_table_add(seen, hash);
            i++;
        }
    }
}

static gint smallest_first(gconstpointer a, gconstpointer b) {
    return smaller_first((*(Example *const *)a)->input->bytes,
                         (*(Example *const *)b)->input->bytes);
}

bool examples_answer(const Examples *examples, Example *example, GError **error) {
    return task_solve(examples->task, example->input, RULES_BOJ, examples->seconds,
                      &example->answer, error);
}

static bool answer_one(void *context, guint index, GError **error) {
    const Examples *examples = context;
    return examples_answer(examples, g_ptr_array_index(examples->all, index), error);
}

static bool is_disputed(void *context G_GNUC_UNUSED, const Example *candidate,
                        GError **error G_GNUC_UNUSED) {
    return candidate->answer.dispute != NULL;
}

/* Once for all the variants, since each try runs them all. */
static bool add_smaller_dispute(const Examples *examples, GError **error) {
    const Example *disputed = examples_first_dispute(examples);
    Example *smaller = NULL;
    if (disputed != NULL &&
        !examples_shrink(examples, disputed, is_disputed, NULL, &smaller, error)) {
        return false;
    }
    if (smaller != NULL) {
        g_ptr_array_add(examples->all, smaller);
        g_ptr_array_sort(examples->all, smallest_first);
    }
    return true;
}

bool examples_make(Examples *examples, GStrv files, uint32_t more, uint64_t seed, GError **error) {
    examples->all = g_ptr_array_new_with_free_func((GDestroyNotify)example_free);
    const bool added =
        files != NULL ? add_files(examples, files, error) : add_own(examples, more, seed, error);
    if (!added) {
        return false;
    }
    drop_repeats(examples);
    g_ptr_array_sort(examples->all, smallest_first);
    return pool_run(examples->all->len, answer_one, examples, "working out the answers", error) &&
           add_smaller_dispute(examples, error);
}

void examples_clear(Examples *examples) {
    g_clear_pointer(&examples->all, g_ptr_array_unref);
    g_clear_pointer(&examples->suite, suite_free);
}

const Example *examples_first_dispute(const Examples *examples) {
    for (guint i = 0; i < examples->all->len; i++) {
        if (example_at(examples, i)->answer.dispute != NULL) {
            return example_at(examples, i);
        }
    }
    return NULL;
}
