#include "bench/judge/check/failing_file.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/task/builtin.h"

char *failing_file_save(const Task *task, const char *stem, GBytes *input, FailingFile file,
                        GError **error) {
    const GString bytes = bytes_as_text(input);
    if (file.path != NULL) {
        return file_save(file.path, &bytes, file.may_replace, error);
    }
    g_autofree char *name = g_strconcat(stem, "-failing.in", NULL);
    g_autofree char *place = task_place_for(task, name, error);
    return place != NULL ? file_write_new(place, &bytes, error) : NULL;
}

void failing_file_print(const Task *task, const char *path, Rules rules, bool has_trace) {
    g_autofree char *quoted = format_for_shell(path);
    printf("\nThe input is saved in %s.", quoted);
    if (builtin_problem(task) == NULL || rules != RULES_BOJ) {
        putchar('\n');
        return;
    }
    printf(
        " To follow the right simulation, step by step:\n  gridlab show %s %s -o %s-failing.html\n",
        task->name, quoted, task->name);
    if (has_trace) {
        printf("  gridlab solve %s %s --variant baseline --trace\n", task->name, quoted);
    }
}
