/* Any bytes are refused as results, or can be compared, described, given charts and reported. */
#include "bench/lab/analyze/compare.h"
#include "bench/lab/analyze/row_reader.h"

#include "bench/report/pages/report_parts.h"
#include "bench/report/text/brief.h"
#include "bench/report/text/export.h"
#include "bench/report/text/findings.h"
#include "bench/report/text/tables.h"
#include "tests/fuzz/fuzzer.h"

static const char *no_idea(const char *problem G_GNUC_UNUSED, const char *name G_GNUC_UNUSED) {
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = size > 0 ? fmemopen((void *)data, size, "r") : NULL;
    if (file == NULL) {
        return 0;
    }
    g_autoptr(Results) results = results_new(gridlab_variant_name);
    if (rows_read(file, "results", results_add_row, results, NULL) &&
        results_compare(results, NULL, NULL)) {
        g_autoptr(GString) text = g_string_new(NULL);
        tables_append(results, (TextStyle)(size % 4), text);
        brief_append(results, STYLE_TERMINAL, text);
        export_append_csv(results, text);
        findings_print(findings_main(results), STYLE_TERMINAL, text);
        findings_print(findings_by_workload(results), STYLE_HTML, text);
        g_ptr_array_unref(findings_caveats(results));
        g_auto(Gallery) gallery = gallery_new(results);
        for (guint c = 0; c < gallery.charts->len; c++) {
            const Chart *chart = g_ptr_array_index(gallery.charts, c);
            if (!chart_has_curves(chart)) {
                bar_chart_free(chart_bars(chart, gallery.palette));
            }
        }
        report_append_answers(results, &gallery, text);
        report_append_workloads(results, &gallery, text);
        report_append_variants(results, gallery.palette, no_idea, text);
    }
    fclose(file);
    return 0;
}
