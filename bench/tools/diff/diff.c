#include "bench/tools/diff/diff.h"

#include "bench/lab/analyze/gate.h"
#include "bench/lab/plan/suites.h"

static const double SECONDS_PER_COMMIT = 5;

/* A solver has only the kernel timer, and a program only the process timer. Benchmarks time
 * themselves. */
static bool choose_timer(Diff *diff, GError **error) {
    Choices *choices = &diff->choices;
    const GPtrArray *subjects = choices->user_code;
    if (diff->sides.commands.are_benchmarks) {
        return true;
    }
    const Subject *decider = NULL;
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = g_ptr_array_index(subjects, i);
        const bool has_worker = subject_has_worker(subject);
        const char *own = timer_names[has_worker ? TIMER_KERNEL : TIMER_PROCESS];
        if ((has_worker && subject_has_process(subject)) || !outcome_ok(&subject->unfit)) {
            continue;
        }
        if (choices->timer != NULL && strcmp(choices->timer, own) != 0) {
            if (decider == NULL) {
                return failure(error, EXIT_USAGE,
                               "%s has only the %s timer, and --timer asks for the other",
                               subject->name, own);
            }
            return failure(error, EXIT_USAGE, "%s has only the %s timer, and %s only the other",
                           subject->name, own, decider->name);
        }
        choices->timer = own;
        decider = subject;
    }
    if (choices->timer == NULL) {
        choices->timer = timer_names[TIMER_KERNEL];
    }
    return true;
}

/* The exit status for an unfit subject, among pairs of OLD and NEW. Under a gate, code that is too
 * slow for the check does not count as wrong. It is slower if its OLD passed, and otherwise cannot
 * be judged. */
static ExitStatus status_of_unfit(const GPtrArray *subjects, guint index, bool gated) {
    const Subject *subject = g_ptr_array_index(subjects, index);
    if (!gated || outcome_status(subject->unfit.kind) != STATUS_TIMEOUT) {
        return EXIT_WRONG;
    }
    const Subject *old = g_ptr_array_index(subjects, index - index % 2);
    return outcome_ok(&old->unfit) ? EXIT_SLOWER : EXIT_UNJUDGED;
}

/* Fails if any subject is unfit, and names the one with the worst exit status. */
static bool refuse_unfit(const GPtrArray *subjects, bool gated, GError **error) {
    const Subject *worst = NULL;
    ExitStatus status = EXIT_OK;
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = g_ptr_array_index(subjects, i);
        if (outcome_ok(&subject->unfit)) {
            continue;
        }
        const ExitStatus worse = gate_worse(status, status_of_unfit(subjects, i, gated));
        if (worse != status) {
            worst = subject;
            status = worse;
        }
    }
    if (worst == NULL) {
        return true;
    }
    if (worst->compiler_messages != NULL) {
        return failure(error, EXIT_WRONG, "%s does not compile:\n%s", worst->name,
                       worst->compiler_messages);
    }
    if (worst->unfit.kind == OUTCOME_NOT_COMPILED) {
        return failure(error, EXIT_USAGE, "%s", worst->unfit.detail);
    }
    return failure(error, status, "%s: %s: %s. 'gridlab check' finds the smallest such input",
                   worst->name, outcome_name(worst->unfit.kind), worst->unfit.detail);
}

static bool check_all(const Choices *choices, GError **error) {
    for (guint i = 0; i < choices->user_code->len; i++) {
        if (!entrant_check(g_ptr_array_index(choices->user_code, i), error)) {
            return false;
        }
    }
    return refuse_unfit(choices->user_code, choices->stopping.gated, error);
}

/* A command may take any time, but an edit that makes it endless must not hang a gate. */
static Suite *suite_of_commands(const Diff *diff, const Choices *choices, GError **error) {
    const Commands *commands = &diff->sides.commands;
    Suite *suite = commands_suite(commands, diff->inputs, choices, error);
    const Subject *first = g_ptr_array_index(diff->choices.user_code, 0);
    for (guint i = 0; !commands->are_benchmarks && i < suite->workloads->len; i++) {
        suite_workload(suite, i)->scales_budget = subject_runs_as_typed(first);
    }
    return suite;
}

/* A history has many contestants, so by default it takes only the first of the usual inputs. */
static Suite *choose_suite(const Diff *diff, const Choices *choices, GError **error) {
    const Task *task = diff->sides.task;
    if (diff->sides.commands.options != NULL) {
        return suite_of_commands(diff, choices, error);
    }
    if (diff->inputs != NULL) {
        return suite_of_files(task, diff->inputs);
    }
    g_autoptr(Suite) suite = suite_usual(task, "diff", error);
    if (suite == NULL) {
        return NULL;
    }
    suite_keep_task(suite, task);
    if (suite->workloads->len == 0) {
        failure(error, EXIT_USAGE, "the suite diff has no inputs of %s; give --input", task->name);
        return NULL;
    }
    if (diff->range != NULL) {
        g_ptr_array_set_size(suite->workloads, 1);
    }
    return g_steal_pointer(&suite);
}

static bool run_race(const Diff *diff, const Choices *choices, Recording recording, Race *race,
                     GError **error) {
    Suite *suite = choose_suite(diff, choices, error);
    return suite != NULL && race_open(race, suite, choices, recording, error) &&
           race_run(race, true, error);
}

/* All commits share their rounds, and so their time. A gate gets that time only for the commits
 * that are in doubt, so a long range of clear ones ends as soon as each has its interval. A
 * suite of benchmarks sets its own time. */
static void allow_time_by_commits(const Diff *diff, Choices *choices) {
    Stopping *stopping = &choices->stopping;
    const double seconds = SECONDS_PER_COMMIT * choices->user_code->len;
    if (stopping->gated) {
        stopping->gate_seconds = seconds;
    } else if (stopping->max_seconds == 0 && !diff->sides.commands.are_benchmarks) {
        stopping->max_seconds = seconds;
    }
}

/* These races only choose the commits, and are not recorded. */
static bool narrow_history(const Diff *diff, GError **error) {
    for (;;) {
        g_autoptr(GPtrArray) subjects =
            g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref);
        if (!history_narrow(diff->history, subjects, error)) {
            return false;
        }
        if (subjects->len == 0) {
            return true;
        }
        Choices choices = diff->choices;
        choices.user_code = subjects;
        allow_time_by_commits(diff, &choices);
        g_auto(Race) race = {0};
        if (!run_race(diff, &choices, (Recording){"", RECORD_NOWHERE, NULL}, &race, error)) {
            return false;
        }
        history_learn(diff->history, race.results);
    }
}

static bool enter_history(Diff *diff, GError **error) {
    Choices *choices = &diff->choices;
    choices->matching = MATCH_IN_SEQUENCE;
    Opening opening = sides_opening(&diff->sides, 0, diff->opening);
    opening.recipe = diff->sides.recipes != NULL ? diff->sides.recipes[0] : NULL;
    /* A commit that was never built cannot pass a gate. */
    diff->history = history_open(choices->task, diff->sides.words[0], diff->range, opening,
                                 choices->stopping.gated, error);
    if (diff->history == NULL) {
        return false;
    }
    history_add_built(diff->history, choices->user_code);
    if (!choose_timer(diff, error) || !narrow_history(diff, error)) {
        return false;
    }
    g_ptr_array_set_size(choices->user_code, 0);
    history_add_built(diff->history, choices->user_code);
    allow_time_by_commits(diff, choices);
    return true;
}

static bool enter_sides(Diff *diff, GError **error) {
    Choices *choices = &diff->choices;
    choices->matching = MATCH_IN_PAIRS;
    return entrants_add_sides(choices->user_code, &diff->sides, diff->opening, error) &&
           choose_timer(diff, error) && check_all(choices, error);
}

bool diff_run(Diff *diff, Recording recording, GError **error) {
    Choices *choices = &diff->choices;
    choices->task = diff->sides.task;
    choices->defaults = diff->opening.defaults;
    choices->stopping.decide = true;
    const bool entered =
        diff->range != NULL ? enter_history(diff, error) : enter_sides(diff, error);
    return entered && run_race(diff, choices, recording, &diff->race, error);
}

/* Commits with different outputs may do different work, so their times pass no gate. */
static ExitStatus judge_outputs(const CaseResult *case_result) {
    ExitStatus status = EXIT_OK;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *rung = case_contestant(case_result, i);
        if (history_output_changed(rung)) {
            say("--fail-if-slower cannot judge %s on %s: %s", rung->name, case_result->workload,
                rung->note);
            status = EXIT_UNJUDGED;
        }
    }
    return status;
}

/* Without a gate, a commit that fails is only marked, unless that leaves an input with no time. */
static ExitStatus status_of_history(const Results *results, const Stopping *stopping) {
    ExitStatus status =
        stopping->gated ? gate_judge(results, GATE_LADDER, stopping->gate_percent) : EXIT_OK;
    for (guint i = 0; i < results->cases->len; i++) {
        const CaseResult *case_result = results_case(results, i);
        if (stopping->gated) {
            status = gate_worse(status, judge_outputs(case_result));
        } else if (case_result->baseline == NULL && !case_is_of_benchmarks(case_result)) {
            say("no commit can be timed on %s", case_result->workload);
            status = EXIT_WRONG;
        }
    }
    return status;
}

static bool blames_any(const Results *results) {
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            if (gate_blames(case_result, case_contestant(case_result, i))) {
                return true;
            }
        }
    }
    return false;
}

ExitStatus diff_status(const Diff *diff) {
    const Stopping *stopping = &diff->choices.stopping;
    if (diff->range != NULL) {
        return status_of_history(diff->race.results, stopping);
    }
    if (stopping->gated) {
        return gate_judge(diff->race.results, GATE_BASELINE, stopping->gate_percent);
    }
    return blames_any(diff->race.results) ? EXIT_WRONG : EXIT_OK;
}

void diff_clear(Diff *diff) {
    race_clear(&diff->race);
    choices_clear(&diff->choices);
    g_clear_pointer(&diff->history, history_free);
    sides_clear(&diff->sides);
}
