#include "bench/tools/list.h"

#include "bench/cli/command.h"
#include "bench/tools/kinds/kinds.h"

static bool run(Call *call, GError **error) {
    bool names = false;
    const Option options[] = {option_flag("names", &names, "Only the variants' names, one a line"),
                              {0}};
    const Task *only = NULL;
    if (!call_parse(call, options, 0, 1, error) || !parse_task(call->words[0], &only, error)) {
        return false;
    }
    if (names) {
        list_variant_names(only);
        return true;
    }
    return only != NULL ? kind_commands(only)->list(only, error) : list_builtin(NULL, error);
}

const Command list_command = {
    "list", "[PROBLEM]",
    "List the variants, families, parameters, metrics, suites, languages and instruction sets.",
    "gridlab list firestorm --names", run};
