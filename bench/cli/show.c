#include "bench/cli/command.h"

static bool run(Call *call, GError **error) {
    const GOptionEntry options[] = {{0}};
    const Problem *problem = NULL;
    return call_parse(call, options, 1, 2, error) &&
           parse_problem(call->words[0], &problem, error) &&
           failure(error, EXIT_USAGE, "%s has no drawing", problem->name);
}

const Command show_command = {"show", "PROBLEM [FILE]",
                              "Draw a simulation as a page, an animation or a picture.",
                              "gridlab gen tanks --size 8 | gridlab show tanks -o tanks.html", run};
