#include "bench/cli/command.h"
#include "bench/tools/kinds/kinds.h"

static bool run(Call *call, GError **error) {
    GenRequest request = {.seed = 1};
    const Option options[] = {
        option_text(
            "family", "F", &request.family,
            "A family, workload or case, from 'gridlab list' (default: random, or the first)"),
        option_text("size", "N", &request.size,
                    "The N of the first line, or a folder's {size} (default: the largest)"),
        option_text("steps", "K", &request.steps,
                    "The K or Q of the first line (default: the family's)"),
        option_list("set", "NAME=VALUE", &request.settings, "A parameter, from 'gridlab list'"),
        option_uint64("seed", "S", &request.seed, ANY_SEED,
                      "The same seed gives the same bytes (default: 1)"),
        option_no_sandbox(),
        {0},
    };
    const Task *task = NULL;
    if (!call_parse(call, options, 1, 1, error) || !parse_task(call->words[0], &task, error)) {
        return false;
    }
    request.has_seed = call_has(call, "seed");
    return kind_commands(task)->gen(task, &request, error);
}

const Command gen_command = {"gen", "PROBLEM", "Write a generated input to standard output.",
                             "gridlab gen firestorm --family snake --size 10 > snake.in", run};
