#include "bench/tools/show/show.h"

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/report/pages/page.h"
#include "bench/tools/show/player.h"

/* The name's ending, in lower case, as a new string. NULL after a failure. */
static char *format_of(const char *path, GError **error) {
    const char *dot = path != NULL ? strrchr(path, '.') : NULL;
    g_autofree char *format = g_ascii_strdown(dot != NULL ? dot + 1 : "", -1);
    if (!g_strv_contains((const char *const[]){"html", "gif", "svg", "png", NULL}, format)) {
        failure(error, EXIT_USAGE,
                "show needs -o with a name that ends in .html, .gif, .svg or .png");
        return NULL;
    }
    return g_steal_pointer(&format);
}

static bool run(Call *call, GError **error) {
    const char *output = NULL;
    uint32_t step = 0;
    bool force = false;
    const Option options[] = {
        option_output("FILE", &output,
                      "A .html player, a .gif animation, or one step as .svg or .png"),
        option_uint32("step", "N", &step, (WholeRange){0, UINT32_MAX},
                      "Start after step N (default: 0; for one step, the last)"),
        option_flag("force", &force,
                    "Replace FILE even if it is not an earlier page of this command"),
        {0},
    };
    const Problem *problem = NULL;
    if (!call_parse(call, options, 1, 2, error) ||
        !parse_problem(call->words[0], &problem, error) || !record_check_problem(problem, error)) {
        return false;
    }
    g_autofree char *format = format_of(output, error);
    if (format == NULL) {
        return false;
    }
    const bool may_replace = force || page_is_own(output, PLAYER_TITLE);
    return file_check_distinct(output, call->words + 1, error) &&
           file_check_writable(output, may_replace, error) &&
           show_write(problem, call->words[1] != NULL ? call->words[1] : "-",
                      call_has(call, "step") ? (int64_t)step : GRIDLAB_DEFAULT, format, output,
                      may_replace, error);
}

const Command show_command = {
    "show", "PROBLEM [FILE]",
    "Draw a simulation as a page, an animation or a picture.\n"
    "The input comes from FILE or standard input. A large or long run is sampled.",
    "gridlab gen tanks --size 8 | gridlab show tanks -o tanks.html", run};
