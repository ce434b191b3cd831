#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/words.h"
#include "bench/core/task/builtin.h"
#include "bench/judge/check/check_report.h"
#include "bench/judge/kinds/builtin_variants.h"
#include "bench/kattis/package_check.h"
#include "bench/kattis/package_task.h"
#include "variants/registry.h"

/* Either may be NULL. */
static bool is_user_code(const Task *task, const char *subject) {
    if (task == NULL || subject == NULL) {
        return false;
    }
    return g_file_test(subject, G_FILE_TEST_EXISTS) || !task_has_variant(task, subject, NULL);
}

/* `only` may be NULL. */
static bool check_each_problem(Call *call, Judging *judging, const Task *only, FailingFile file,
                               GError **error) {
    if (call_has(call, "build") || call_has(call, "format")) {
        return failure(error, EXIT_USAGE,
                       "--build and --format need a SUBJECT or a problem's folder");
    }
    if (only == NULL && call_has(call, "input")) {
        return failure(error, EXIT_USAGE, "--input needs a PROBLEM");
    }
    interrupt_catch();
    for (size_t p = 0; call->status == EXIT_OK && problem_at(p) != NULL; p++) {
        if (only != NULL && builtin_problem(only) != problem_at(p)) {
            continue;
        }
        judging_set_task(judging, task_of_problem(problem_at(p)));
        if (!variants_report(judging, file, &call->status, error)) {
            return false;
        }
    }
    return true;
}

static bool check_package(Call *call, Judging *judging, OutputFormat format, FailingFile file,
                          GError **error) {
    const char *subject = call->words[1];
    for (const char *const *name = WORDS("input", "cases", "seed", "whole-inputs"); *name != NULL;
         name++) {
        if (call_has(call, *name)) {
            return failure(error, EXIT_USAGE,
                           "a package is checked on its own cases, so it takes no --%s", *name);
        }
    }
    for (const char *const *name = WORDS("build", "language", "output"); *name != NULL; name++) {
        if (subject == NULL && call_has(call, *name)) {
            return failure(error, EXIT_USAGE, "with a package, --%s needs a SUBJECT", *name);
        }
    }
    return call_prepare(call, &judging->opening.defaults, error) &&
           package_check(judging, subject, format, file, &call->status, error);
}

static bool run(Call *call, GError **error) {
    g_auto(Judging) judging = judging_new(opening_for(PURPOSE_CHECK));
    Opening *opening = &judging.opening;
    FailingFile file = {0};
    OutputFormat format = OUTPUT_TABLE;
    const Task *task = NULL;
    const Option options[] = {
        JUDGING_OPTIONS(judging),
        option_distinct_list("input", "FILE", &judging.inputs, "Try only these inputs"),
        option_text("build", "'CC FLAGS'", &opening->recipe, "Build C and C++ like this"),
        option_format(&format),
        option_output("FILE", &file.path,
                      "Where the smallest failing input goes (default: a new file here)"),
        option_flag("force", &file.may_replace, "Replace FILE if it exists"),
        {0},
    };
    if (!call_parse(call, options, 0, 2, error) || !parse_task(call->words[0], &task, error)) {
        return false;
    }
    if (file.path != NULL && (!file_check_distinct(file.path, call->words, error) ||
                              !file_check_writable(file.path, file.may_replace, error))) {
        return false;
    }
    if (file.path != NULL && judging.inputs != NULL &&
        !file_check_distinct(file.path, judging.inputs, error)) {
        return false;
    }
    const char *subject = task != NULL ? call->words[1] : NULL;
    if (opening->rules != RULES_BOJ && !is_user_code(task, subject)) {
        return failure(error, EXIT_USAGE,
                       "--rules is for your own code; the variants follow BOJ's");
    }
    if (subject == NULL && (task == NULL || builtin_problem(task) != NULL)) {
        return check_each_problem(call, &judging, task, file, error);
    }
    judging_set_task(&judging, task);
    if (package_of(task) != NULL) {
        return check_package(call, &judging, format, file, error);
    }
    if (subject == NULL && *task->variants == NULL) {
        return failure(error, EXIT_USAGE,
                       "%s has nothing to check: put a program in its variants/, or name one",
                       task->given);
    }
    return call_prepare(call, &opening->defaults, error) && judging_prepare(&judging, error) &&
           check_report_subjects(&judging, subject, format, file, &call->status, error);
}

const Command check_command = {
    "check", "[PROBLEM [SUBJECT]]",
    "Judge your program, and say why it fails. Without one, test every variant.\n"
    "PROBLEM is a built-in one, a folder of your own, or a Kattis/ICPC package, whose\n"
    "submissions are each held to the verdict of their folder.\n"
    "SUBJECT is a source file, a solver, an executable or a quoted command. The languages are C,\n"
    "C++, Python, Java, Kotlin, JavaScript, Rust and Go. It runs in a sandbox.",
    "gridlab check trees solution.cpp", run};
