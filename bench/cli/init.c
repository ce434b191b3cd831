#include "bench/tools/init.h"

#include "bench/cli/command.h"
#include "bench/core/base/format.h"

static bool run(Call *call, GError **error) {
    if (!call_parse(call, (const Option[]){{0}}, 1, 1, error)) {
        return false;
    }
    const char *folder = call->words[0];
    if (!init_write(folder, error)) {
        return false;
    }
    const bool needs_dot = problem_find(folder, NULL) != NULL || *folder == '-';
    g_autofree char *path = g_strconcat(needs_dot ? "./" : "", folder, NULL);
    g_autofree char *word = format_for_shell(path);
    printf("%s is a working problem, and its problem.suite says how to make it yours. Try:\n"
           "  gridlab run %s\n",
           word, word);
    return true;
}

const Command init_command = {"init", "FOLDER", "Write a small working problem to edit.",
                              "gridlab init my-problem && gridlab run my-problem", run};
