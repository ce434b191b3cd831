#include "bench/core/compile/line_blame.h"

#include "bench/core/base/paths.h"
#include "bench/core/compile/toolchain.h"

/* An object file among the `libs` may call the program's functions, which the empty one lacks. */
#define LEAVE_UNDEFINED "-Wl,--unresolved-symbols=ignore-all"

bool line_blame_check(const NativeSource *source, GError **error) {
    if (source->recipe != NULL) {
        return true; /* The mistake may be in --build, which is no line of a file. */
    }
    g_autofree char *path = paths_data("runners/empty.c");
    const char *chosen = native_chosen_recipe(source);
    g_autofree char *recipe =
        g_strjoin(" ", chosen != NULL ? chosen : source->language->recipe, LEAVE_UNDEFINED, NULL);
    NativeSource empty = {.source = path,
                          .original = path,
                          .language = source->language,
                          .recipe = recipe,
                          .lines.is_dynamic = true,
                          .purpose = PURPOSE_CHECK};
    for (BuildLineKind kind = 0; kind < BUILD_LINE_COUNT; kind++) {
        const BuildLine line = source->lines.lines[kind];
        if (line.place == NULL || kind == LINE_OWN_SOURCES) {
            continue;
        }
        empty.lines.lines[kind] = line;
        g_auto(Compiled) compiled = {0};
        if (!native_compile(&empty, &compiled, error)) {
            return false;
        }
        if (compiled.messages != NULL) {
            g_autofree char *cause = first_error(compiled.messages);
            return failure(error, EXIT_USAGE, "%s: the compiler refuses '%s': %s", line.place,
                           build_line_key(kind), cause);
        }
    }
    return true;
}
