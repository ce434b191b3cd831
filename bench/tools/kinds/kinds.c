#include "bench/tools/kinds/kinds.h"

/* The first kind that recognizes a name gets it. So a built-in problem's name wins over a folder's,
 * and a package is not taken for a plain folder. */
static const KindCommands *const kinds[] = {&builtin_commands, &package_commands, &folder_commands};

void kinds_register(void) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        task_add_kind(kinds[i]->kind);
    }
}

const KindCommands *kind_commands(const Task *task) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i]->kind == task->kind) {
            return kinds[i];
        }
    }
    g_assert_not_reached();
}
