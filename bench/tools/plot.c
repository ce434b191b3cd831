#include "bench/tools/plot.h"

#include "bench/core/base/files.h"
#include "bench/core/base/made_files.h"
#include "bench/report/charts/chart_choice.h"
#include "bench/report/charts/picture_file.h"

Plot plot_new(const char *folder) {
    return (Plot){.folder = folder, .style = PICTURE_USUAL_STYLE};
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

static char *path_of(const Chart *chart, const Plot *plot) {
    g_autofree char *file = g_strjoin(".", chart->name, plot->style.format, NULL);
    return g_build_filename(plot->folder, file, NULL);
}

static bool may_replace(const char *path, const Plot *plot) {
    return plot->force || picture_is_own(path);
}

static bool write_chart(const Chart *chart, const Gallery *gallery, const Plot *plot,
                        GError **error) {
    g_autoptr(GString) picture = chart_draw(gallery, chart, plot->style, error);
    g_autofree char *path = path_of(chart, plot);
    if (picture == NULL) {
        return false;
    }
    picture_mark(picture, plot->style.format);
    if (!file_write(path, picture, may_replace(path, plot), error)) {
        return false;
    }
    if (!plot->is_quiet) {
        puts(path);
    }
    return true;
}

/* A file that is in the way of any chart is found before the first is drawn. */
static bool write_charts(const GPtrArray *charts, const Gallery *gallery, const Plot *plot,
                         GError **error) {
    g_auto(MadeFiles) made = {0};
    bool going = charts->len == 0 || made_files_add_folder(&made, plot->folder, error);
    for (guint c = 0; going && c < charts->len; c++) {
        g_autofree char *path = path_of(g_ptr_array_index(charts, c), plot);
        going = file_check_writable(path, may_replace(path, plot), error);
    }
    for (guint c = 0; going && c < charts->len; c++) {
        going = write_chart(g_ptr_array_index(charts, c), gallery, plot, error);
    }
    if (!going) {
        made_files_remove(&made);
    }
    return going;
}

bool plot_write(const Plot *plot, const Results *results, GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    if (gallery.charts->len == 0 && !plot->is_quiet) {
        return failure(error, EXIT_USAGE, "there is nothing to draw: no row has a time");
    }
    if (!charts_choose(&gallery, CHOOSE_QUESTION, plot->questions, chosen, error) ||
        !charts_choose(&gallery, CHOOSE_WORKLOAD, plot->workloads, chosen, error)) {
        return false;
    }
    const bool is_default = !plot->all && g_hash_table_size(chosen) == 0;
    if (is_default) {
        charts_choose_main(results, &gallery, chosen);
    }
    if (strcmp(plot->style.format, "svg") != 0) {
        warn_of_fonts(results);
    }
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint c = 0; c < gallery.charts->len; c++) {
        Chart *chart = g_ptr_array_index(gallery.charts, c);
        if (plot->all || g_hash_table_contains(chosen, chart)) {
            g_ptr_array_add(wanted, chart);
        }
    }
    if (!write_charts(wanted, &gallery, plot, error)) {
        return false;
    }
    const guint others = gallery.charts->len - g_hash_table_size(chosen);
    if (is_default && others > 0 && !plot->is_quiet) {
        say("--all draws %u more, and --workload those of one workload", others);
    }
    return true;
}
