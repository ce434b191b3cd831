/* Looking for a smaller input of a folder that shows the same fault. gridlab knows nothing of the
 * input's format, so it can only ask the generator for other inputs. */
#include <inttypes.h>

#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "bench/core/task/generator.h"
#include "bench/judge/kinds/folder_judge.h"

/* The tries are counted, so that shrinking ends on the same input on every machine. Only a folder
 * whose programs are slow even on the smallest inputs meets the bound on time. */
enum { MOST_TRIES = 200, MOST_SECONDS = 30, SEEDS_FOR_A_SIZE = 8, SEEDS_FOR_A_VALUE = 3 };

typedef struct {
    const Judging *judging;
    StillFails *still_fails;
    void *context;
    InputOrder order; /* of the smallest failing input so far */
    double bytes;     /* of that input */
    guint tries;
    Progress progress;
} OrderShrinking;

typedef enum { TRY_FAILS_TOO, TRY_PASSES, TRY_IS_NO_SMALLER } TryResult;

static bool may_go_on(const OrderShrinking *shrinking) {
    return !interrupt_seen() && shrinking->tries < MOST_TRIES &&
           clock_seconds() - shrinking->progress.started < MOST_SECONDS;
}

/* Tries the order with each of the first few seeds. One that cannot be made counts as passing. */
static TryResult try_seeds(OrderShrinking *shrinking, InputOrder order, uint64_t seeds) {
    order.is_fleeting = true;
    seeds = generator_takes(order.command, "seed") ? seeds : 1;
    for (order.seed = 1; order.seed <= seeds && may_go_on(shrinking); order.seed++) {
        progress_show(&shrinking->progress, -1, "shrinking the input");
        shrinking->tries++;
        g_autoptr(Test) candidate = folder_test_new(&order);
        candidate->input = task_generate(shrinking->judging->task, &order, NULL);
        if (candidate->input != NULL && candidate->input->bytes >= shrinking->bytes) {
            return TRY_IS_NO_SMALLER;
        }
        if (candidate->input == NULL || !folder_test_answer(shrinking->judging, candidate, NULL)) {
            return TRY_PASSES;
        }
        if (shrinking->still_fails(shrinking->context, candidate, NULL)) {
            shrinking->order = order;
            shrinking->bytes = candidate->input->bytes;
            return TRY_FAILS_TOO;
        }
    }
    return TRY_PASSES;
}

/* The first of 1, 2, 3, 4, 6, 9, 13, 19, 38, 76 and so on that is above the value. */
static int64_t next_rung(int64_t value) {
    int64_t rung = 1;
    while (rung <= value && rung < INT64_MAX / 2) {
        rung += rung < 16 ? MAX(rung / 2, 1) : rung;
    }
    return rung > value ? rung : INT64_MAX;
}

/* The order's size if `parameter` is NULL, and else that parameter's value. -1 unless it is a whole
 * number that is not negative. */
static int64_t value_in(const InputOrder *order, const char *parameter) {
    gint64 value = -1;
    if (parameter == NULL) {
        return MAX(order->size, -1);
    }
    g_ascii_string_to_signed(settings_value(&order->settings, parameter), 10, 0, INT64_MAX, &value,
                             NULL);
    return value;
}

/* The least such value that the suite gives to the generator of the smallest failing input. Every
 * point of the suite was made into a test, so the tests' orders have all that it lists. */
static int64_t least_listed(const OrderShrinking *shrinking, const char *parameter) {
    const GPtrArray *tests = shrinking->judging->tests;
    int64_t least = value_in(&shrinking->order, parameter);
    for (guint i = 0; i < tests->len; i++) {
        const InputOrder *order = folder_test_order(tests_at(tests, i));
        if (order != NULL && strcmp(order->command[0], shrinking->order.command[0]) == 0 &&
            value_in(order, parameter) >= 0) {
            least = MIN(least, value_in(order, parameter));
        }
    }
    return least;
}

/* A larger size gives a larger input, so the first that is no smaller ends the search. */
static void shrink_size(OrderShrinking *shrinking) {
    InputOrder order = shrinking->order;
    const int64_t failing = value_in(&order, NULL);
    order.size = least_listed(shrinking, NULL);
    while (order.size < failing && try_seeds(shrinking, order, SEEDS_FOR_A_SIZE) == TRY_PASSES) {
        order.size = next_rung(order.size);
    }
}

static void shrink_parameter(OrderShrinking *shrinking, guint index) {
    InputOrder order = shrinking->order;
    const char *name = order.settings.items[index].name;
    const int64_t failing = value_in(&order, name);
    for (int64_t value = least_listed(shrinking, name); value < failing; value = next_rung(value)) {
        g_autofree char *text = g_strdup_printf("%" PRId64, value);
        order.settings.items[index].value = g_intern_string(text);
        if (try_seeds(shrinking, order, SEEDS_FOR_A_VALUE) == TRY_FAILS_TOO) {
            return;
        }
    }
}

/* The fault that a saved file shows may show on generated inputs too. The search then borrows the
 * order of the largest of those, below which there is the most room. NULL if there is none. */
static const InputOrder *order_to_start_from(const GPtrArray *tests, const Test *failing) {
    const InputOrder *order = folder_test_order(failing);
    for (guint i = tests->len; order == NULL && i > 0; i--) {
        order = folder_test_order(tests_at(tests, i - 1));
    }
    return order;
}

bool folder_shrink(const Judging *judging, const Test *failing, StillFails *still_fails,
                   void *context, GError **error) {
    const InputOrder *order = order_to_start_from(judging->tests, failing);
    if (order == NULL) {
        return true;
    }
    OrderShrinking shrinking = {.judging = judging,
                                .still_fails = still_fails,
                                .context = context,
                                .order = *order,
                                .bytes = failing->input->bytes,
                                .progress = progress_start()};
    shrink_size(&shrinking);
    for (guint i = 0; i < shrinking.order.settings.count; i++) {
        shrink_parameter(&shrinking, i);
    }
    progress_clear(&shrinking.progress);
    return interrupt_check(error);
}
