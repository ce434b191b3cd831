#include <math.h>

#include "bench/cli/command.h"
#include "bench/support/settings.h"

/* Cuts each text at its "=". The settings point into the texts. */
static bool parse_settings(GStrv texts, GArray *settings, GError **error) {
    for (char **text = texts; text != NULL && *text != NULL; text++) {
        char *equals = strchr(*text, '=');
        const gridlab_setting setting = {*text, equals != NULL ? setting_number(equals + 1) : NAN};
        if (equals == NULL || isnan(setting.value)) {
            return failure(error, EXIT_USAGE, "--set takes NAME=NUMBER, as in density=45, not '%s'",
                           *text);
        }
        *equals = '\0';
        g_array_append_val(settings, setting);
    }
    return true;
}

static bool run(Call *call, GError **error) {
    const char *family = NULL;
    const char *size_text = NULL;
    const char *steps_text = NULL;
    GStrv setting_texts = NULL;
    uint64_t seed = 1;
    const Option options[] = {
        option_text("family", "F", &family, "A family from 'gridlab list' (default: random)"),
        option_text("size", "N", &size_text,
                    "The N of the first line (default: the judge's largest)"),
        option_text("steps", "K", &steps_text,
                    "The K or Q of the first line (default: the family's)"),
        option_list("set", "NAME=VALUE", &setting_texts,
                    "A parameter of the family, from 'gridlab list'"),
        option_uint64("seed", "S", &seed, ANY_SEED,
                      "The same seed gives the same bytes (default: 1)"),
        {0},
    };
    const Problem *problem = NULL;
    int64_t size = 0;
    int64_t steps = 0;
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(gridlab_setting));
    if (!call_parse(call, options, 1, 1, error) ||
        !parse_problem(call->words[0], &problem, error) ||
        !parse_shape(problem, size_text, steps_text, &size, &steps, error) ||
        !parse_settings(setting_texts, settings, error)) {
        return false;
    }
    Instance *instance = NULL;
    gridlab_error cause;
    gridlab_status status = gridlab_generate_with(call->words[0], family, size, steps,
                                                  (gridlab_setting *)settings->data, settings->len,
                                                  seed, &instance, &cause);
    if (status == GRIDLAB_OK) {
        status = gridlab_write(instance, stdout, &cause);
    }
    gridlab_instance_free(instance);
    return status == GRIDLAB_OK || failure_of_library(error, status, &cause);
}

const Command gen_command = {"gen", "PROBLEM", "Write a generated input to standard output.",
                             "gridlab gen firestorm --family snake --size 10 > snake.in", run};
