#include "bench/tools/report.h"

#include "bench/lab/analyze/compare.h"
#include "bench/lab/analyze/row_reader.h"
#include "bench/report/pages/download.h"
#include "variants/registry.h"

typedef struct {
    Results *results;
    Download *download;
} RowTakers;

static void take_row(void *context, const Row *row) {
    const RowTakers *takers = context;
    results_add_row(takers->results, row);
    download_add(takers->download, row);
}

bool report_data_read(ReportData *data, char *const *paths, GError **error) {
    data->results = results_new(gridlab_variant_name);
    g_autoptr(Download) download = download_new();
    for (; *paths != NULL; paths++) {
        if (!rows_read_file(*paths, take_row, &(RowTakers){data->results, download}, error)) {
            return false;
        }
    }
    data->download = download_finish(download);
    return results_compare(data->results, NULL, error);
}

void report_data_clear(ReportData *data) {
    g_clear_pointer(&data->results, results_free);
    g_free(data->download);
}

static const char *variant_idea(const char *problem_name, const char *name) {
    const Problem *problem = problem_find(problem_name, NULL);
    const Variant *variant = problem != NULL ? variant_named(problem, name, NULL) : NULL;
    return variant != NULL ? variant->summary : NULL;
}

GString *report_page(const ReportData *data, const BarChart *opening, GError **error) {
    return report_make(data->results, opening, data->download, variant_idea, error);
}
