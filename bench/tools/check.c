#include "bench/tools/check.h"

#include "bench/core/task/builtin.h"
#include "bench/judge/check/check_report.h"
#include "bench/judge/kinds/builtin_variants.h"

bool check_programs(CheckRequest *request, GError **error) {
    if (request->subject == NULL && *request->task->variants == NULL) {
        return failure(error, EXIT_USAGE,
                       "%s has nothing to check: put a program in its variants/, or name one",
                       request->task->given);
    }
    judging_set_task(request->judging, request->task);
    return judging_prepare(request->judging, error) &&
           check_report_subjects(request->judging, request->subject, request->format, request->file,
                                 &request->status, error);
}

bool check_builtin_variants(CheckRequest *request, GError **error) {
    if (check_has_option(request, "build") || check_has_option(request, "format")) {
        return failure(error, EXIT_USAGE,
                       "--build and --format need a program to check, or a problem's folder");
    }
    if (request->task == NULL && check_has_option(request, "input")) {
        return failure(error, EXIT_USAGE, "--input needs a PROBLEM");
    }
    for (size_t p = 0; request->status == EXIT_OK && problem_at(p) != NULL; p++) {
        const Task *task = task_of_problem(problem_at(p));
        if (request->task != NULL && request->task != task) {
            continue;
        }
        judging_set_task(request->judging, task);
        if (!variants_report(request->judging, request->file, &request->status, error)) {
            return false;
        }
    }
    return true;
}
