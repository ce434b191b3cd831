#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/tools/kinds/kinds.h"

/* Either may be NULL. */
static bool is_user_code(const Task *task, const char *subject) {
    if (task == NULL || subject == NULL) {
        return false;
    }
    return g_file_test(subject, G_FILE_TEST_EXISTS) || !task_has_variant(task, subject, NULL);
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
    if (!call_prepare(call, &opening->defaults, error)) {
        return false;
    }
    CheckRequest request = {task, subject, &judging, format, file, call->given, EXIT_OK};
    const bool ran = task != NULL ? kind_commands(task)->check(&request, error)
                                  : check_builtin_variants(&request, error);
    call->status = request.status;
    return ran;
}

const Command check_command = {
    "check", "[PROBLEM [CODE]]",
    "Judge your program, and say why it fails. Without one, test every variant.\n"
    "PROBLEM is a built-in one, a folder of your own, or a Kattis/ICPC package, whose\n"
    "submissions are each held to the verdict of their folder.\n"
    "CODE is a source file, a solver, an executable or a quoted command. The languages are C,\n"
    "C++, Python, Java, Kotlin, JavaScript, Rust and Go. It runs in a sandbox.",
    "gridlab check trees solution.cpp", run};
