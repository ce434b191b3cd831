#include "bench/cli/command.h"
#include "bench/present/charts.h"
#include "bench/support/files.h"
#include "bench/support/interrupt.h"

/* gnuplot paints black shapes where a PNG's font lacks a letter, and does not say so. */
static void warn_of_fonts(const Results *results) {
    for (guint t = 0; t < results->cases->len; t++) {
        const CaseResult *case_result = results_case(results, t);
        bool plain = g_str_is_ascii(case_result->workload) && g_str_is_ascii(case_result->question);
        for (guint e = 0; e < case_result->contestants->len; e++) {
            plain = plain && g_str_is_ascii(case_contestant(case_result, e)->name);
        }
        if (!plain) {
            say("a PNG needs a font for every name, such as fonts-noto-cjk for Korean; an SVG does "
                "not");
            return;
        }
    }
}

static bool draw_all(const Results *results, const char *folder, const char *format,
                     GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    if (gallery.charts->len == 0) {
        return failure(error, EXIT_USAGE, "there is nothing to draw: no row has a time");
    }
    for (guint c = 0; c < gallery.charts->len; c++) {
        const Chart *chart = g_ptr_array_index(gallery.charts, c);
        g_autoptr(GString) picture = chart_draw(chart, gallery.palette, format, error);
        g_autofree char *file = g_strjoin(".", chart->name, format, NULL);
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (picture == NULL ||
            (g_mkdir_with_parents(folder, 0777) != 0 &&
             !failure_of_file(error, "create", folder)) ||
            !file_write(path, picture, true, error)) {
            return false;
        }
        puts(path);
    }
    return true;
}

static bool run(Call *call, GError **error) {
    g_autofree char *folder = NULL;
    g_autofree char *format = NULL;
    const GOptionEntry options[] = {
        OPTION("output", 'o', folder, "DIR", "Where the charts go (default: charts)"),
        OPTION("format", 0, format, "F", "svg (the default) or png"),
        {0},
    };
    if (!call_parse(call, options, 1, G_MAXUINT, error) ||
        !parse_choice("format", format, (const char *const[]){"svg", "png", NULL}, error)) {
        return false;
    }
    g_autoptr(Results) results = load_results(call->words, NULL, 0, error);
    if (results != NULL && g_strcmp0(format, "png") == 0) {
        warn_of_fonts(results);
    }
    interrupt_catch();
    if (results != NULL && g_strcmp0(folder, "") == 0) {
        return failure(error, EXIT_USAGE, "-o needs a folder's name");
    }
    return results != NULL && draw_all(results, folder != NULL ? folder : "charts",
                                       format != NULL ? format : "svg", error);
}

const Command plot_command = {"plot", "FILE...", "Draw charts of results, and print their paths.",
                              "gridlab plot quick.csv -o charts --format png", run};
