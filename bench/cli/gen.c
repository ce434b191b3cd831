#include "bench/cli/command.h"

static bool run(Call *call, GError **error) {
    const char *family = NULL;
    const char *size_text = NULL;
    const char *steps_text = NULL;
    uint64_t seed = 1;
    const Option options[] = {
        option_text("family", "F", &family, "A family from 'gridlab list' (default: random)"),
        option_text("size", "N", &size_text,
                    "The N of the first line (default: the judge's largest)"),
        option_text("steps", "K", &steps_text,
                    "The K or Q of the first line (default: the family's)"),
        option_uint64("seed", "S", &seed, ANY_SEED,
                      "The same seed gives the same bytes (default: 1)"),
        {0},
    };
    const Problem *problem = NULL;
    int64_t size = 0;
    int64_t steps = 0;
    if (!call_parse(call, options, 1, 1, error) ||
        !parse_problem(call->words[0], &problem, error) ||
        !parse_shape(problem, size_text, steps_text, &size, &steps, error)) {
        return false;
    }
    Instance *instance = NULL;
    gridlab_error cause;
    gridlab_status status =
        gridlab_generate(call->words[0], family, size, steps, seed, &instance, &cause);
    if (status == GRIDLAB_OK) {
        status = gridlab_write(instance, stdout, &cause);
    }
    gridlab_instance_free(instance);
    return status == GRIDLAB_OK || failure_of_library(error, status, &cause);
}

const Command gen_command = {"gen", "PROBLEM", "Write a generated input to standard output.",
                             "gridlab gen firestorm --family snake --size 10 > snake.in", run};
