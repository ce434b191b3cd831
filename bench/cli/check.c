#include "bench/cli/check_output.h"
#include "bench/cli/command.h"
#include "bench/judge/check_variants.h"
#include "bench/subject/own_code.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/paths.h"
#include "variants/registry.h"

typedef struct {
    uint64_t cases, seed;
    double time_factor;
    const char *output;
    bool force;
} Settings;

static bool save_failing(const Instance *instance, const Settings *settings, GError **error) {
    g_autofree char *usual = g_strconcat(instance->problem->name, "-failing.in", NULL);
    g_autofree char *path =
        instance_save(instance, settings->output != NULL ? settings->output : usual,
                      settings->force && settings->output != NULL, error);
    if (path == NULL) {
        return false;
    }
    g_autofree char *quoted = format_for_shell(path);
    printf("\nThe input is saved in %s. To see the right state, step by step:\n  gridlab solve %s "
           "%s --variant baseline --trace\n",
           quoted, instance->problem->name, quoted);
    return true;
}

static bool check_own_variants(Call *call, const Problem *problem, const Settings *settings,
                               GError **error) {
    g_autoptr(GPtrArray) tests =
        test_set_make(problem, (uint32_t)settings->cases, settings->seed, false, error);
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
        if (check.beyond_limit > 0) {
            printf(
                "note: %u of those are beyond some variant's stated limit, and it was left out.\n",
                check.beyond_limit);
        }
        return true;
    }
    call->status = EXIT_WRONG;
    printf("%s: %s. %s.\n", problem->name, outcome_name(check.outcome.kind), check.outcome.detail);
    print_failing(&check.failing);
    return save_failing(failing, settings, error);
}

static bool check_one_subject(Call *call, const Problem *problem, const Settings *settings,
                              GError **error) {
    g_autoptr(Build) build = build_open(paths_root(), error);
    const Opening opening = {
        .problem = problem, .defaults = {build, isa_best(), 1}, .purpose = PURPOSE_CHECK};
    g_autoptr(Subject) subject =
        build != NULL ? subject_open(call->words[1], &opening, error) : NULL;
    if (subject != NULL && subject->compiler_messages != NULL) {
        printf("does not compile\n\n%s\n", subject->compiler_messages);
        call->status = EXIT_WRONG;
        return true;
    }
    g_autoptr(GPtrArray) tests = subject != NULL ? test_set_make(problem, (uint32_t)settings->cases,
                                                                 settings->seed, true, error)
                                                 : NULL;
    if (tests == NULL) {
        return false;
    }
    subject->language = subject->language != NULL
                            ? subject->language
                            : language_of_command(""); /* a variant is held to C's limits */
    ChildLimits limits = subject_limits(subject);
    limits.seconds *= settings->time_factor;
    g_auto(SubjectCheck) check = {0};
    if (!check_subject(subject, limits, tests, true, &check, error)) {
        return false;
    }
    if (outcome_ok(&check.result.outcome)) {
        print_pass(&check, subject);
        return true;
    }
    call->status = EXIT_WRONG;
    print_failure(&check, subject, settings->time_factor);
    return check.failing.instance == NULL || save_failing(check.failing.instance, settings, error);
}

static bool run(Call *call, GError **error) {
    g_autofree char *cases = NULL;
    g_autofree char *seed = NULL;
    g_autofree char *factor = NULL;
    g_autofree char *output = NULL;
    gboolean force = FALSE;
    const GOptionEntry options[] = {
        OPTION("cases", 0, cases, "N", "The number of random inputs (default: 200)"),
        OPTION("seed", 0, seed, "S", "Their seed (default: 1)"),
        OPTION("time-factor", 0, factor, "X",
               "Too slow is past X times the judge's limit (default: 3)"),
        OPTION("output", 'o', output, "FILE",
               "Where the smallest failing input goes (default: a new file here)"),
        FLAG("force", force, "Replace FILE if it exists"),
        {0},
    };
    Settings settings = {.cases = 200, .seed = 1, .time_factor = 3};
    const Problem *only = NULL;
    if (!call_parse(call, options, 0, 2, error) || !parse_problem(call->words[0], &only, error) ||
        !parse_whole("--cases", cases, 0, 100000, &settings.cases, error) ||
        !parse_whole("--seed", seed, 0, UINT64_MAX, &settings.seed, error) ||
        !parse_decimal("--time-factor", factor, 0.01, 1000, &settings.time_factor, error) ||
        (output != NULL && !(file_check_distinct(output, call->words, error) &&
                             file_check_writable(output, force, error)))) {
        return false;
    }
    settings.output = output;
    settings.force = force;
    interrupt_catch();
    if (only != NULL && call->words[1] != NULL) {
        return check_one_subject(call, only, &settings, error);
    }
    bool checked = true;
    for (size_t p = 0; checked && call->status == EXIT_OK && problem_at(p) != NULL; p++) {
        checked = (only != NULL && only != problem_at(p)) ||
                  check_own_variants(call, problem_at(p), &settings, error);
    }
    return checked;
}

const Command check_command = {
    "check", "[PROBLEM [SUBJECT]]",
    "Test your program, or without one every variant, and shrink a failure.\n"
    "SUBJECT is a .c, .cpp, .py or .java file, a solver, an executable or a quoted command.\n"
    "It runs with limits, but this is not a sandbox.",
    "gridlab check trees solution.cpp", run};
