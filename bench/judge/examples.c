#include "bench/judge/examples.h"

#include <inttypes.h>

#include "bench/plan/suites.h"
#include "bench/support/interrupt.h"
#include "bench/support/pool.h"
#include "bench/support/progress.h"
#include "bench/support/sorting.h"
#include "bench/task/generator.h"

/* An input of more bytes comes with one seed only. */
enum { SMALL_BYTES = 1 << 20 };

/* Only a folder whose programs are slow even on the smallest inputs meets the bound on time. */
enum { SHRINK_TRIES = 200, SHRINK_SECONDS = 30, SEEDS_FOR_A_SIZE = 8, SEEDS_FOR_A_VALUE = 3 };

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

static bool answer_example(const Examples *examples, Example *example, GError **error) {
    return task_solve(examples->task, example->input, RULES_BOJ, examples->seconds,
                      &example->answer, error);
}

static bool answer_one(void *context, guint index, GError **error) {
    const Examples *examples = context;
    return answer_example(examples, g_ptr_array_index(examples->all, index), error);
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

typedef struct {
    const Examples *examples;
    ShowsFault *shows_fault;
    void *context;
    InputOrder order; /* of the smallest so far */
    double bytes;
    Example *smallest;
    guint tries;
    Progress progress;
} Shrinking;

static bool may_go_on(const Shrinking *shrinking) {
    return !interrupt_seen() && shrinking->tries < SHRINK_TRIES &&
           clock_seconds() - shrinking->progress.started < SHRINK_SECONDS;
}

/* Whether one of the seeds gave a smaller input that shows the fault. */
static bool try_seeds(Shrinking *shrinking, InputOrder order, uint64_t seeds) {
    order.is_fleeting = true;
    seeds = generator_takes(order.command, "seed") ? seeds : 1;
    for (order.seed = 1; order.seed <= seeds && may_go_on(shrinking); order.seed++) {
        progress_show(&shrinking->progress, -1, "shrinking the input");
        shrinking->tries++;
        g_autoptr(Example) candidate = g_new0(Example, 1);
        candidate->input = task_generate(shrinking->examples->task, &order, NULL);
        if (candidate->input == NULL || candidate->input->bytes >= shrinking->bytes ||
            !answer_example(shrinking->examples, candidate, NULL)) {
            // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
            return false;
        }
        if (shrinking->shows_fault(shrinking->context, candidate, NULL)) {
            shrinking->order = candidate->order = order;
            shrinking->bytes = candidate->input->bytes;
            g_clear_pointer(&shrinking->smallest, example_free);
            shrinking->smallest = g_steal_pointer(&candidate);
            return true;
        }
    }
    return false;
}

/* 1, 2, 3, 4, 6, 9, 13, 19, 38, 76 and so on. */
static int64_t next_larger(int64_t value) {
    return value < 16 ? value + MAX(value / 2, 1) : 2 * value;
}

static void shrink_size(Shrinking *shrinking) {
    InputOrder order = shrinking->order;
    const int64_t failing = order.size;
    for (order.size = 1; order.size < failing; order.size = next_larger(order.size)) {
        if (try_seeds(shrinking, order, SEEDS_FOR_A_SIZE)) {
            return;
        }
    }
}

static void shrink_parameter(Shrinking *shrinking, guint index) {
    InputOrder order = shrinking->order;
    gint64 failing = 0;
    g_ascii_string_to_signed(order.settings.items[index].value, 10, 0, INT64_MAX / 2, &failing,
                             NULL);
    for (int64_t value = 1; value < failing; value = next_larger(value)) {
        g_autofree char *text = g_strdup_printf("%" PRId64, value);
        order.settings.items[index].value = g_intern_string(text);
        if (try_seeds(shrinking, order, SEEDS_FOR_A_VALUE)) {
            return;
        }
    }
}

/* A file's fault may show on generated inputs too. */
static InputOrder order_to_start_from(const Examples *examples, const Example *failing) {
    for (guint i = 0; failing->order.command == NULL && i < examples->all->len; i++) {
        if (example_at(examples, i)->order.command != NULL) {
            return example_at(examples, i)->order;
        }
    }
    return failing->order;
}

bool examples_shrink(const Examples *examples, const Example *failing, ShowsFault *shows_fault,
                     void *context, Example **smallest, GError **error) {
    Shrinking shrinking = {.examples = examples,
                           .shows_fault = shows_fault,
                           .context = context,
                           .order = order_to_start_from(examples, failing),
                           .bytes = failing->input->bytes,
                           .progress = progress_start()};
    if (shrinking.order.command != NULL) {
        shrink_size(&shrinking);
        for (guint i = 0; i < shrinking.order.settings.count; i++) {
            shrink_parameter(&shrinking, i);
        }
    }
    progress_clear(&shrinking.progress);
    if (!interrupt_check(error)) {
        g_clear_pointer(&shrinking.smallest, example_free);
        return false;
    }
    *smallest = shrinking.smallest;
    return true;
}
