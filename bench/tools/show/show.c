#include "bench/tools/show/show.h"

#include "bench/core/base/files.h"
#include "bench/core/base/instances.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/tools/show/image.h"
#include "bench/tools/show/player.h"

bool show_write(const Problem *problem, const char *input, int64_t step, const char *format,
                const char *output, bool may_replace, GError **error) {
    const bool is_page = strcmp(format, "html") == 0;
    /* A missing gnuplot should not come to light only after a long run. */
    g_autofree char *gnuplot = is_page ? NULL : paths_tool("gnuplot", "gnuplot-nox", error);
    g_autoptr(Instance) instance =
        is_page || gnuplot != NULL ? instance_load(problem, input, error) : NULL;
    if (instance == NULL) {
        return false;
    }
    interrupt_catch();
    const Scene scene = {instance, step, !is_page && strcmp(format, "gif") != 0};
    const char *source = strcmp(input, "-") != 0 ? input : NULL;
    g_autofree char *sampling = NULL;
    g_autoptr(GString) content = is_page ? player_make(&scene, source, &sampling, error)
                                         : image_make(&scene, format, &sampling, error);
    if (content == NULL || !file_write(output, content, may_replace, error)) {
        return false;
    }
    if (*sampling != '\0') {
        say("%s", sampling);
    }
    puts(output);
    return true;
}
