#include "bench/tools/plot.h"
#include "bench/cli/command.h"
#include "bench/core/base/interrupt.h"

enum { SMALLEST_SIDE = 300, LARGEST_SIDE = 8000 };

/* The slides are as large as PowerPoint's, and paper is 6.5 inches wide. */
static bool take_size(const Option *option, const char *text, GError **error) {
    static const char *const names[] = {"16:9", "4:3", "paper", NULL};
    static const PictureSize sizes[] = {{1280, 720, 1.5}, {960, 720, 2}, {624, 0, 3}};
    PictureSize *size = option->target;
    if (term_find(names, text) >= 0) {
        *size = sizes[term_find(names, text)];
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(text, "x", -1);
    const WholeRange side = {SMALLEST_SIDE, LARGEST_SIDE};
    uint64_t width = 0;
    uint64_t height = 0;
    if (g_strv_length(parts) != 2 || !range_parse_whole("", parts[0], side, &width, NULL) ||
        !range_parse_whole("", parts[1], side, &height, NULL)) {
        return failure(error, EXIT_USAGE,
                       "--size must be 16:9, 4:3, paper, or WIDTHxHEIGHT with each from %d to %d "
                       "pixels, not '%s'",
                       SMALLEST_SIDE, LARGEST_SIDE, text);
    }
    *size = (PictureSize){(double)width, (double)height, 1};
    return true;
}

static bool run(Call *call, GError **error) {
    static const char *const formats[] = {"svg", "png", "pdf", NULL};
    Plot plot = plot_new("charts");
    const char *title = NULL;
    const Option options[] = {
        option_output("DIR", &plot.folder, "Where the charts go (default: charts)"),
        option_choice("format", "F", &plot.style.format, formats, "svg (the default), png or pdf"),
        option_custom("size", "SIZE", &plot.style.size, take_size,
                      "16:9, 4:3, paper, or WIDTHxHEIGHT in pixels"),
        option_text("title", "TEXT", &title, "Give each chart this title"),
        option_flag("linear", &plot.style.is_linear,
                    "Draw curves on linear axes, not logarithmic ones"),
        option_flag("all", &plot.all, "Draw every chart (default: the main ones)"),
        option_list("question", "TEXT", &plot.questions,
                    "Draw only the question that has this text; repeatable"),
        option_list("workload", "NAME", &plot.workloads,
                    "Draw only the charts of this workload; repeatable"),
        option_flag("force", &plot.force, "Replace a file even if it is not an earlier chart"),
        {0},
    };
    if (!call_parse(call, options, 1, G_MAXUINT, error)) {
        return false;
    }
    if (plot.all && (plot.questions != NULL || plot.workloads != NULL)) {
        return failure(error, EXIT_USAGE, "--all does not go with --question or --workload");
    }
    if (*plot.folder == '\0') {
        return failure(error, EXIT_USAGE, "-o needs a folder's name");
    }
    g_autofree char *printable = title != NULL ? format_printable(title, false) : NULL;
    plot.style.title = printable;
    g_autoptr(Results) results = load_results(call->words, NULL, 0, error);
    interrupt_catch();
    return results != NULL && plot_write(&plot, results, error);
}

const Command plot_command = {
    "plot", "FILE...", "Draw figures of results for a page or a slide, and print their paths.",
    "gridlab plot quick.csv --question BFS --size 16:9 --format pdf", run};
