#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/made_files.h"
#include "bench/report/charts/chart_choice.h"
#include "bench/report/charts/picture_file.h"

enum { SMALLEST_SIDE = 300, LARGEST_SIDE = 8000 };

typedef struct {
    const char *folder, *format;
    PictureSize size;
    GStrv questions, workloads; /* NULL if not given */
    bool all, force;
    bool is_part; /* as in Call */
} Request;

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

/* gnuplot paints black shapes where a font lacks a letter, and does not say so. */
static void warn_of_fonts(const Results *results) {
    for (guint t = 0; t < results->cases->len; t++) {
        const CaseResult *case_result = results_case(results, t);
        bool plain = g_str_is_ascii(case_result->workload) && g_str_is_ascii(case_result->question);
        for (guint e = 0; e < case_result->contestants->len; e++) {
            plain = plain && g_str_is_ascii(case_contestant(case_result, e)->label);
        }
        if (!plain) {
            say("a PNG or PDF needs a font for every name, such as fonts-noto-cjk for Korean; an "
                "SVG does not");
            return;
        }
    }
}

static char *path_of(const Chart *chart, const Request *request) {
    g_autofree char *file = g_strjoin(".", chart->name, request->format, NULL);
    return g_build_filename(request->folder, file, NULL);
}

static bool may_replace(const char *path, const Request *request) {
    return request->force || picture_is_own(path);
}

static bool write_chart(const Chart *chart, Palette *palette, const Request *request,
                        GError **error) {
    g_autoptr(GString) picture = chart_draw(chart, palette, request->size, request->format, error);
    g_autofree char *path = path_of(chart, request);
    if (picture == NULL) {
        return false;
    }
    picture_mark(picture, request->format);
    if (!file_write(path, picture, may_replace(path, request), error)) {
        return false;
    }
    if (!request->is_part) {
        puts(path);
    }
    return true;
}

/* A file that is in the way of any chart is found before the first is drawn. */
static bool write_charts(const GPtrArray *charts, Palette *palette, const Request *request,
                         GError **error) {
    g_auto(MadeFiles) made = {0};
    bool going = charts->len == 0 || made_files_add_folder(&made, request->folder, error);
    for (guint c = 0; going && c < charts->len; c++) {
        g_autofree char *path = path_of(g_ptr_array_index(charts, c), request);
        going = file_check_writable(path, may_replace(path, request), error);
    }
    for (guint c = 0; going && c < charts->len; c++) {
        going = write_chart(g_ptr_array_index(charts, c), palette, request, error);
    }
    if (!going) {
        made_files_remove(&made);
    }
    return going;
}

static bool draw(const Results *results, const Request *request, GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    if (gallery.charts->len == 0 && !request->is_part) {
        return failure(error, EXIT_USAGE, "there is nothing to draw: no row has a time");
    }
    if (!charts_choose(&gallery, CHOOSE_QUESTION, request->questions, chosen, error) ||
        !charts_choose(&gallery, CHOOSE_WORKLOAD, request->workloads, chosen, error)) {
        return false;
    }
    const bool is_default = !request->all && g_hash_table_size(chosen) == 0;
    if (is_default) {
        charts_choose_main(results, &gallery, chosen);
    }
    if (strcmp(request->format, "svg") != 0) {
        warn_of_fonts(results);
    }
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint c = 0; c < gallery.charts->len; c++) {
        Chart *chart = g_ptr_array_index(gallery.charts, c);
        if (request->all || g_hash_table_contains(chosen, chart)) {
            g_ptr_array_add(wanted, chart);
        }
    }
    if (!write_charts(wanted, gallery.palette, request, error)) {
        return false;
    }
    const guint others = gallery.charts->len - g_hash_table_size(chosen);
    if (is_default && others > 0 && !request->is_part) {
        say("--all draws %u more, and --workload those of one workload", others);
    }
    return true;
}

static bool run(Call *call, GError **error) {
    static const char *const formats[] = {"svg", "png", "pdf", NULL};
    Request request = {
        .folder = "charts", .format = "svg", .size = PICTURE_USUAL_SIZE, .is_part = call->is_part};
    const Option options[] = {
        option_output("DIR", &request.folder, "Where the charts go (default: charts)"),
        option_choice("format", "F", &request.format, formats, "svg (the default), png or pdf"),
        option_custom("size", "SIZE", &request.size, take_size,
                      "16:9, 4:3, paper, or WIDTHxHEIGHT in pixels"),
        option_flag("all", &request.all,
                    "Draw every chart (default: one for each question, sweep or problem)"),
        option_list("question", "TEXT", &request.questions,
                    "Draw only the question that has this text; repeatable"),
        option_list("workload", "NAME", &request.workloads,
                    "Draw only the charts of this workload; repeatable"),
        option_flag("force", &request.force, "Replace a file even if it is not an earlier chart"),
        {0},
    };
    if (!call_parse(call, options, 1, G_MAXUINT, error)) {
        return false;
    }
    if (request.all && (request.questions != NULL || request.workloads != NULL)) {
        return failure(error, EXIT_USAGE, "--all does not go with --question or --workload");
    }
    if (*request.folder == '\0') {
        return failure(error, EXIT_USAGE, "-o needs a folder's name");
    }
    g_autoptr(Results) results = load_results(call->words, NULL, 0, error);
    interrupt_catch();
    return results != NULL && draw(results, &request, error);
}

const Command plot_command = {
    "plot", "FILE...", "Draw figures of results for a page or a slide, and print their paths.",
    "gridlab plot quick.csv --question BFS --size 16:9 --format pdf", run};
