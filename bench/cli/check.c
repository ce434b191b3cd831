#include "bench/cli/judging.h"
#include "bench/judge/check_variants.h"
#include "bench/judge/verdict_text.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "variants/registry.h"

enum { LONGEST_TRACE = 250 }; /* lines */

typedef struct {
    JudgingOptions judging;
    char *output;
    gboolean force;
} Given;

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
                         const Given *given, GError **error) {
    const char *problem = instance->problem->name;
    g_autofree char *usual = g_strconcat(problem, "-failing.in", NULL);
    g_autofree char *path = instance_save(instance, given->output != NULL ? given->output : usual,
                                          given->force && given->output != NULL, error);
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

static bool check_own_variants(Call *call, const Problem *problem, const Given *given,
                               const Judging *judging, GError **error) {
    g_autoptr(GPtrArray) tests =
        test_set_make(problem, (uint32_t)judging->cases, judging->seed, false, error);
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
    call->status = EXIT_WRONG;
    g_autoptr(GString) text = g_string_new(NULL);
    failing_append(&check.failing, text);
    printf("%s: %s. %s.\n%s", problem->name, outcome_name(check.outcome.kind), check.outcome.detail,
           text->str);
    return save_failing(failing, &(gridlab_answer){0}, RULES_BOJ, given, error);
}

static bool check_one_subject(Call *call, const Given *given, Judging *judging, GError **error) {
    g_auto(SubjectCheck) check = {0};
    g_autoptr(Subject) subject = judging_prepare(judging, error)
                                     ? judging_check(judging, call->words[1], &check, error)
                                     : NULL;
    if (subject == NULL) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    check_append_report(&check, subject, text);
    fputs(text->str, stdout);
    call->status = outcome_ok(&check.result.outcome) ? EXIT_OK : EXIT_WRONG;
    return check.failing.instance == NULL ||
           save_failing(check.failing.instance, &check.result.expected, subject->rules, given,
                        error);
}

static bool check(Call *call, const Given *given, GError **error) {
    g_auto(Judging) judging = {0};
    if (!judging_parse(&given->judging, &judging, error) ||
        !parse_problem(call->words[0], &judging.opening.problem, error) ||
        (given->output != NULL && !(file_check_distinct(given->output, call->words, error) &&
                                    file_check_writable(given->output, given->force, error)))) {
        return false;
    }
    const Problem *only = judging.opening.problem;
    const char *subject = only != NULL ? call->words[1] : NULL;
    if (judging.opening.rules != RULES_BOJ &&
        (subject == NULL || (!g_file_test(subject, G_FILE_TEST_EXISTS) &&
                             subject_variant_valid(only, subject, NULL)))) {
        return failure(error, EXIT_USAGE,
                       "--rules is for your own code; the variants follow BOJ's");
    }
    interrupt_catch();
    if (subject != NULL) {
        return check_one_subject(call, given, &judging, error);
    }
    bool checked = true;
    for (size_t p = 0; checked && call->status == EXIT_OK && problem_at(p) != NULL; p++) {
        checked = (only != NULL && only != problem_at(p)) ||
                  check_own_variants(call, problem_at(p), given, &judging, error);
    }
    return checked;
}

static bool run(Call *call, GError **error) {
    Given given = {0};
    const GOptionEntry options[] = {
        JUDGING_OPTIONS(given.judging),
        OPTION("output", 'o', given.output, "FILE",
               "Where the smallest failing input goes (default: a new file here)"),
        FLAG("force", given.force, "Replace FILE if it exists"),
        {0},
    };
    const bool done = call_parse(call, options, 0, 2, error) && check(call, &given, error);
    options_free(options);
    return done;
}

const Command check_command = {
    "check", "[PROBLEM [SUBJECT]]",
    "Judge your program, and say why it fails. Without one, test every variant.\n"
    "SUBJECT is a source file, a solver, an executable or a quoted command. The languages are C,\n"
    "C++, Python, Java, Kotlin, JavaScript, Rust and Go.\n"
    "It runs with limits, but this is not a sandbox.",
    "gridlab check trees solution.cpp", run};
