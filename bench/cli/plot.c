#include "bench/cli/command.h"
#include "bench/present/charts.h"
#include "bench/support/files.h"
#include "bench/support/interrupt.h"

enum { SMALLEST_SIDE = 300, LARGEST_SIDE = 8000, LONGEST_LIST = 1000 };

typedef struct {
    const char *folder, *format;
    PictureSize size;
    GStrv questions, workloads; /* NULL if not given */
} Request;

/* The slides are as large as PowerPoint's, and paper is 6.5 inches wide. */
static bool parse_size(const char *text, PictureSize *size, GError **error) {
    static const char *const names[] = {"16:9", "4:3", "paper", NULL};
    static const PictureSize sizes[] = {{1280, 720, 1.5}, {960, 720, 2}, {624, 0, 3}};
    if (text == NULL || term_find(names, text) >= 0) {
        *size = text != NULL ? sizes[term_find(names, text)] : PICTURE_USUAL_SIZE;
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(text, "x", -1);
    guint64 width = 0;
    guint64 height = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[0], 10, SMALLEST_SIDE, LARGEST_SIDE, &width, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, SMALLEST_SIDE, LARGEST_SIDE, &height, NULL)) {
        return failure(error, EXIT_USAGE,
                       "--size must be 16:9, 4:3, paper, or WIDTHxHEIGHT with each from %d to %d "
                       "pixels, not '%s'",
                       SMALLEST_SIDE, LARGEST_SIDE, text);
    }
    *size = (PictureSize){(double)width, (double)height, 1};
    return true;
}

/* The name by which an option picks the chart, or NULL if that option never does. */
typedef const char *ChartKey(const Chart *chart);

static const char *question_of(const Chart *chart) {
    if (chart->kind == CHART_LADDER && *series_case(chart->series, 0)->question != '\0') {
        return series_case(chart->series, 0)->question;
    }
    return chart->kind == CHART_QUESTION ? chart->question->text : NULL;
}

static const char *workload_of(const Chart *chart) {
    return chart->series != NULL ? chart->series->name : NULL;
}

/* A question is long, so a part of it will do, in either case. */
static bool matches(const Chart *chart, ChartKey *key, const char *wanted) {
    if (key(chart) == NULL) {
        return false;
    }
    g_autofree char *printable = format_printable(wanted, false);
    if (key == question_of) {
        g_autofree char *whole = g_utf8_casefold(key(chart), -1);
        g_autofree char *part = g_utf8_casefold(printable, -1);
        return strstr(whole, part) != NULL;
    }
    bool found = strcmp(key(chart), printable) == 0;
    for (guint i = 0; i < chart->cases->len; i++) {
        found |= strcmp(((const CaseResult *)g_ptr_array_index(chart->cases, i))->workload,
                        printable) == 0;
    }
    return found;
}

static bool refuse(const Gallery *gallery, ChartKey *key, const char *noun, const char *wanted,
                   GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint c = 0; c < gallery->charts->len && names->len < LONGEST_LIST; c++) {
        const char *name = key(g_ptr_array_index(gallery->charts, c));
        if (name != NULL && g_hash_table_add(seen, (gpointer)name)) {
            g_string_append_printf(names, "%s'%s'", names->len == 0 ? "; choose from: " : ", ",
                                   name);
        }
    }
    return failure(error, EXIT_USAGE, "no %s with a time matches '%s'%s", noun, wanted,
                   names->len > 0 ? names->str : "; these results have none");
}

/* Adds to the set `picked`. Fails if one of the `wanted` matches no chart. */
static bool pick(const Gallery *gallery, ChartKey *key, const char *noun, GStrv wanted,
                 GHashTable *picked, GError **error) {
    for (; wanted != NULL && *wanted != NULL; wanted++) {
        bool found = false;
        for (guint c = 0; c < gallery->charts->len; c++) {
            if (matches(g_ptr_array_index(gallery->charts, c), key, *wanted)) {
                g_hash_table_add(picked, g_ptr_array_index(gallery->charts, c));
                found = true;
            }
        }
        if (!found) {
            return refuse(gallery, key, noun, *wanted, error);
        }
    }
    return true;
}

/* gnuplot paints black shapes where the font of a PNG or PDF lacks a letter, and does not say so.
 */
static void warn_of_fonts(const Results *results) {
    for (guint t = 0; t < results->cases->len; t++) {
        const CaseResult *case_result = results_case(results, t);
        bool plain = g_str_is_ascii(case_result->workload) && g_str_is_ascii(case_result->question);
        for (guint e = 0; e < case_result->contestants->len; e++) {
            plain = plain && g_str_is_ascii(case_contestant(case_result, e)->name);
        }
        if (!plain) {
            say("a PNG or PDF needs a font for every name, such as fonts-noto-cjk for Korean; an "
                "SVG does not");
            return;
        }
    }
}

static bool write_chart(const Chart *chart, Palette *palette, const Request *request,
                        GError **error) {
    g_autoptr(GString) picture = chart_draw(chart, palette, request->size, request->format, error);
    g_autofree char *file = g_strjoin(".", chart->name, request->format, NULL);
    g_autofree char *path = g_build_filename(request->folder, file, NULL);
    if (picture == NULL ||
        (g_mkdir_with_parents(request->folder, 0777) != 0 &&
         !failure_of_file(error, "create", request->folder)) ||
        !file_write(path, picture, true, error)) {
        return false;
    }
    puts(path);
    return true;
}

static bool draw(const Results *results, const Request *request, GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    if (gallery.charts->len == 0) {
        return failure(error, EXIT_USAGE, "there is nothing to draw: no row has a time");
    }
    if (!pick(&gallery, question_of, "question", request->questions, picked, error) ||
        !pick(&gallery, workload_of, "workload", request->workloads, picked, error)) {
        return false;
    }
    if (strcmp(request->format, "svg") != 0) {
        warn_of_fonts(results);
    }
    for (guint c = 0; c < gallery.charts->len; c++) {
        const Chart *chart = g_ptr_array_index(gallery.charts, c);
        if ((g_hash_table_size(picked) == 0 || g_hash_table_contains(picked, chart)) &&
            !write_chart(chart, gallery.palette, request, error)) {
            return false;
        }
    }
    return true;
}

static bool run(Call *call, GError **error) {
    g_autofree char *folder = NULL;
    g_autofree char *format = NULL;
    g_autofree char *size_text = NULL;
    g_auto(GStrv) questions = NULL;
    g_auto(GStrv) workloads = NULL;
    const GOptionEntry options[] = {
        OPTION("output", 'o', folder, "DIR", "Where the charts go (default: charts)"),
        OPTION("format", 0, format, "F", "svg (the default), png or pdf"),
        OPTION("size", 0, size_text, "SIZE", "16:9, 4:3, paper, or WIDTHxHEIGHT in pixels"),
        OPTIONS("question", questions, "TEXT",
                "Draw only the question that has this text; repeatable"),
        OPTIONS("workload", workloads, "NAME", "Draw only the charts of this workload; repeatable"),
        {0},
    };
    PictureSize size = {0};
    if (!call_parse(call, options, 1, G_MAXUINT, error) ||
        !parse_choice("format", format, (const char *const[]){"svg", "png", "pdf", NULL}, error) ||
        !parse_size(size_text, &size, error)) {
        return false;
    }
    if (g_strcmp0(folder, "") == 0) {
        return failure(error, EXIT_USAGE, "-o needs a folder's name");
    }
    g_autoptr(Results) results = load_results(call->words, NULL, 0, error);
    interrupt_catch();
    const Request request = {folder != NULL ? folder : "charts", format != NULL ? format : "svg",
                             size, questions, workloads};
    return results != NULL && draw(results, &request, error);
}

const Command plot_command = {"plot", "FILE...", "Draw charts of results, and print their paths.",
                              "gridlab plot quick.csv --question BFS --size 16:9 --format pdf",
                              run};
