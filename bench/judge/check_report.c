#include "bench/judge/check_report.h"

#include "bench/judge/check_variants.h"
#include "bench/judge/verdict_text.h"
#include "bench/support/format.h"
#include "variants/registry.h"

enum { LONGEST_TRACE = 250 }; /* lines */

/* No stage of a trace takes more than a line for each cell, and its heading. */
static bool has_short_trace(const Instance *instance, const gridlab_answer *answer) {
    const Problem *problem = instance->problem;
    const uint64_t steps = problem->ends_by_itself ? answer->values[0] : instance->steps;
    const uint64_t stages = problem->stages != NULL ? g_strv_length((char **)problem->stages) : 1;
    return (answer->count > 0 || !problem->ends_by_itself) &&
           (instance->cells + 1) * stages * steps <= LONGEST_TRACE;
}

/* `right` is the input's answer, as far as it is known. */
static bool save_failing(const Instance *instance, const gridlab_answer *right, Rules rules,
                         FailingFile file, GError **error) {
    const char *problem = instance->problem->name;
    g_autofree char *usual = g_strconcat(problem, "-failing.in", NULL);
    g_autofree char *path = instance_save(instance, file.path != NULL ? file.path : usual,
                                          file.may_replace && file.path != NULL, error);
    if (path == NULL) {
        return false;
    }
    g_autofree char *quoted = format_for_shell(path);
    printf("\nThe input is saved in %s.", quoted);
    if (rules != RULES_BOJ) {
        putchar('\n'); /* the commands below play by BOJ's */
        return true;
    }
    printf(
        " To follow the right simulation, step by step:\n  gridlab show %s %s -o %s-failing.html\n",
        problem, quoted, problem);
    if (has_short_trace(instance, right)) {
        printf("  gridlab solve %s %s --variant baseline --trace\n", problem, quoted);
    }
    return true;
}

bool check_report_variants(const Judging *judging, const Problem *problem, FailingFile file,
                           ExitStatus *status, GError **error) {
    g_autoptr(GPtrArray) tests =
        test_set_make(problem, judging->cases, judging->seed, false, error);
    VariantCheck check = {0};
    const bool checked = tests != NULL && check_variants(tests, &check, error);
    g_autoptr(Instance) failing = check.failing.instance;
    if (!checked) {
        return false;
    }
    if (failing == NULL) {
        printf(
            "%s: passed. On %u inputs, every variant on each instruction set here matches the %s "
            "after every step, and after many at once.\n",
            problem->name, check.failing.passed,
            variant_reference(problem) == variant_at(problem, 0) ? "baseline" : "reference");
        if (check.slow > 0) {
            printf("note: %u of those took too long to be played in every way, but each was "
                   "compared after every step.\n",
                   check.slow);
        }
        if (check.beyond_limit > 0) {
            printf(
                "note: %u of those are beyond some variant's stated limit, and it was left out.\n",
                check.beyond_limit);
        }
        return true;
    }
    *status = EXIT_WRONG;
    g_autoptr(GString) text = g_string_new(NULL);
    failing_append(&check.failing, text);
    printf("%s: %s. %s.\n%s", problem->name, outcome_name(check.outcome.kind), check.outcome.detail,
           text->str);
    return save_failing(failing, &(gridlab_answer){0}, RULES_BOJ, file, error);
}

bool check_report_subject(const Judging *judging, const char *given, FailingFile file,
                          ExitStatus *status, GError **error) {
    g_auto(SubjectCheck) check = {0};
    g_autoptr(Subject) subject = judging_check(judging, given, &check, error);
    if (subject == NULL) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    check_append_report(&check, subject, text);
    fputs(text->str, stdout);
    *status = outcome_ok(&check.result.outcome) ? EXIT_OK : EXIT_WRONG;
    return check.failing.instance == NULL ||
           save_failing(check.failing.instance, &check.result.expected, subject->rules, file,
                        error);
}
