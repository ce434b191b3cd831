#include "bench/cli/command.h"
#include "bench/judge/check_report.h"
#include "bench/support/files.h"
#include "bench/support/interrupt.h"
#include "variants/registry.h"

/* `subject` may be NULL. */
static bool is_own_code(const Problem *problem, const char *subject) {
    if (subject == NULL) {
        return false;
    }
    return g_file_test(subject, G_FILE_TEST_EXISTS) ||
           !subject_variant_valid(problem, subject, NULL);
}

static bool check_each_problem(Call *call, const Judging *judging, FailingFile file,
                               GError **error) {
    const Problem *only = judging->opening.problem;
    interrupt_catch();
    for (size_t p = 0; call->status == EXIT_OK && problem_at(p) != NULL; p++) {
        const bool is_wanted = only == NULL || only == problem_at(p);
        if (is_wanted &&
            !check_report_variants(judging, problem_at(p), file, &call->status, error)) {
            return false;
        }
    }
    return true;
}

static bool run(Call *call, GError **error) {
    g_auto(Judging) judging = judging_new(opening_for(PURPOSE_CHECK));
    Opening *opening = &judging.opening;
    FailingFile file = {0};
    const Option options[] = {
        JUDGING_OPTIONS(judging),
        option_output("FILE", &file.path,
                      "Where the smallest failing input goes (default: a new file here)"),
        option_flag("force", &file.may_replace, "Replace FILE if it exists"),
        {0},
    };
    if (!call_parse(call, options, 0, 2, error) ||
        !parse_problem(call->words[0], &opening->problem, error)) {
        return false;
    }
    if (file.path != NULL && (!file_check_distinct(file.path, call->words, error) ||
                              !file_check_writable(file.path, file.may_replace, error))) {
        return false;
    }
    const char *subject = opening->problem != NULL ? call->words[1] : NULL;
    if (opening->rules != RULES_BOJ && !is_own_code(opening->problem, subject)) {
        return failure(error, EXIT_USAGE,
                       "--rules is for your own code; the variants follow BOJ's");
    }
    if (subject == NULL) {
        return check_each_problem(call, &judging, file, error);
    }
    return call_prepare(call, &opening->defaults, error) && judging_prepare(&judging, error) &&
           check_report_subject(&judging, subject, file, &call->status, error);
}

const Command check_command = {
    "check", "[PROBLEM [SUBJECT]]",
    "Judge your program, and say why it fails. Without one, test every variant.\n"
    "SUBJECT is a source file, a solver, an executable or a quoted command. The languages are C,\n"
    "C++, Python, Java, Kotlin, JavaScript, Rust and Go. It runs in a sandbox.",
    "gridlab check trees solution.cpp", run};
