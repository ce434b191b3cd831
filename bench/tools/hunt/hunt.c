#include "bench/tools/hunt/hunt.h"

#include <inttypes.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/tools/hunt/time_hunt.h"

void hunt_clear(Hunt *hunt) {
    g_clear_pointer(&hunt->best, test_unref);
    if (hunt->search != NULL) {
        hunt->search->free(hunt->search);
    }
}

static const char *metric_name(const Hunt *hunt) {
    return hunt_is_for_time(hunt) ? TIME_METRIC : hunt->metric;
}

static Subject *open_subject(const Hunt *hunt, GError **error) {
    const Task *task = hunt->task;
    Opening opening = hunt->opening;
    if (hunt->variant == NULL) {
        opening.wanted = hunt->solver != NULL ? WANTED_SOLVER : WANTED_PROGRAM;
        return task_open_subject(task, hunt->solver != NULL ? hunt->solver : hunt->program, opening,
                                 error);
    }
    gridlab_error cause;
    if (!task_has_variant(task, hunt->variant, &cause)) {
        failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
        return NULL;
    }
    return task_variant(task, hunt->variant, opening.defaults, error);
}

static bool hunt_time(Hunt *hunt, Outcome *outcome, GError **error) {
    g_autoptr(Subject) subject = open_subject(hunt, error);
    if (subject != NULL && subject->compiler_messages != NULL) {
        return failure(error, EXIT_WRONG, "%s does not compile:\n%s", subject->name,
                       subject->compiler_messages);
    }
    InputSearch *search = hunt->search;
    return subject != NULL &&
           (search->prepare == NULL || search->prepare(search, subject, error)) &&
           time_hunt_run(hunt, subject, outcome, error);
}

/* An input on which the subject times out is what a hunt for time hopes for. */
static ExitStatus status_of(const Outcome *outcome) {
    if (status_is_faulty(outcome_status(outcome->kind))) {
        return EXIT_WRONG;
    }
    return outcome->kind == OUTCOME_DECLINED ? EXIT_USAGE : EXIT_OK;
}

static void print_best(const Hunt *hunt, const Outcome *outcome, const char *path) {
    if (hunt->best->input->name != NULL) {
        say("it is %s", hunt->best->input->name);
    }
    if (outcome_ok(outcome)) {
        printf("%s %" PRIu64 "%s\n", metric_name(hunt), hunt->best_value,
               hunt_is_for_time(hunt) ? " ns" : "");
    } else {
        printf("%s: %s\n", outcome_name(outcome->kind), outcome->detail);
    }
    printf("saved in %s\n", path);
    if (hunt->search->print_advice != NULL) {
        hunt->search->print_advice(hunt->best, outcome);
    }
}

static void say_tries(const Hunt *hunt) {
    const char *ending = interrupt_seen() ? "interrupted after" : "tried";
    if (hunt_is_for_time(hunt)) {
        say("%s %s inputs", ending, format_count(hunt->tries).text);
    } else {
        say("%s %s inputs; with --tries %" PRIu64 " this command finds the same one again", ending,
            format_count(hunt->tries).text, hunt->best_try);
    }
}

bool hunt_run(Hunt *hunt, ExitStatus *status, GError **error) {
    g_autofree char *name = g_strdup_printf("%s-%s.in", hunt->task->name, metric_name(hunt));
    g_autofree char *wanted =
        hunt->output != NULL ? g_strdup(hunt->output) : task_place_for(hunt->task, name, error);
    char *const code[] = {(char *)(hunt->solver != NULL ? hunt->solver : hunt->program), NULL};
    if (wanted == NULL || !file_check_distinct(wanted, code, error) ||
        !file_check_writable(wanted, hunt->may_replace || hunt->output == NULL, error)) {
        return false;
    }
    Outcome outcome = {OUTCOME_OK, ""};
    interrupt_catch();
    const bool searched = hunt_is_for_time(hunt) ? hunt_time(hunt, &outcome, error)
                                                 : hunt->maximize_count(hunt, error);
    g_autofree char *path = searched ? input_save(hunt->best->input, wanted,
                                                  hunt->may_replace && hunt->output != NULL, error)
                                     : NULL;
    if (path == NULL) {
        return false;
    }
    print_best(hunt, &outcome, path);
    if (!outcome_ok(&outcome)) {
        *status = status_of(&outcome);
        return true;
    }
    say_tries(hunt);
    *status = interrupt_seen() ? EXIT_INTERRUPTED : EXIT_OK;
    return true;
}
