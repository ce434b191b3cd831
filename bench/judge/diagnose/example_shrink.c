#include "bench/judge/diagnose/example_shrink.h"

#include <inttypes.h>

#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "bench/core/task/generator.h"

/* Only a folder whose programs are slow even on the smallest inputs meets the bound on time. */
enum { SHRINK_TRIES = 200, SHRINK_SECONDS = 30, SEEDS_FOR_A_SIZE = 8, SEEDS_FOR_A_VALUE = 3 };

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
            !examples_answer(shrinking->examples, candidate, NULL)) {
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
