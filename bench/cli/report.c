#include "bench/report/pages/report.h"

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"
#include "bench/lab/analyze/compare.h"
#include "bench/lab/analyze/row_reader.h"
#include "bench/report/pages/download.h"
#include "bench/report/pages/page.h"
#include "variants/registry.h"

typedef struct {
    Results *results;
    Download *download;
} Reading;

/* A file may be a pipe, so one reading serves both the comparison and the download. */
static void take_row(void *context, const Row *row) {
    const Reading *reading = context;
    results_add_row(reading->results, row);
    download_add(reading->download, row);
}

static const char *variant_idea(const char *problem_name, const char *name) {
    const Problem *problem = problem_find(problem_name, NULL);
    const Variant *variant = problem != NULL ? variant_named(problem, name, NULL) : NULL;
    return variant != NULL ? variant->summary : NULL;
}

static GString *make_page(const Call *call, GError **error) {
    g_autoptr(Results) results = results_new(gridlab_variant_name);
    g_autoptr(Download) download = download_new();
    for (char **path = call->words; *path != NULL; path++) {
        if (!rows_read_file(*path, take_row, &(Reading){results, download}, error)) {
            return NULL;
        }
    }
    g_autofree char *packed = download_finish(download);
    return results_compare(results, NULL, error)
               ? report_make(results, call->opening, packed, variant_idea, error)
               : NULL;
}

static bool run(Call *call, GError **error) {
    const char *path = "report.html";
    bool force = false;
    const Option options[] = {
        option_output("FILE", &path, "Where the page goes (default: report.html)"),
        option_flag("force", &force, "Replace FILE even if it is not an earlier report"),
        {0},
    };
    if (!call_parse(call, options, 1, G_MAXUINT, error)) {
        return false;
    }
    const bool may_replace = force || page_is_own(path, REPORT_TITLE);
    g_autoptr(GString) page = file_check_distinct(path, call->words, error) &&
                                      file_check_writable(path, may_replace, error)
                                  ? make_page(call, error)
                                  : NULL;
    interrupt_catch();
    if (page == NULL || !file_write(path, page, may_replace, error)) {
        return false;
    }
    if (!call->is_part) {
        puts(path);
    }
    return true;
}

const Command report_command = {"report", "FILE...",
                                "Write the answers, figures and tables as one HTML file.",
                                "gridlab report quick.csv -o quick.html", run};
