/* Any bytes are refused as results, or can be compared, described and given charts. */
#include "bench/analyze/compare.h"
#include "bench/analyze/row_reader.h"
#include "bench/present/charts.h"
#include "bench/present/findings.h"
#include "bench/present/tables.h"
#include "tests/fuzz/fuzzer.h"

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
        tables_append_csv(results, text);
        findings_print(findings_main(results), STYLE_TERMINAL, text);
        findings_print(findings_by_workload(results), STYLE_HTML, text);
        g_ptr_array_unref(findings_caveats(results));
        Gallery gallery = gallery_new(results);
        gallery_clear(&gallery);
    }
    fclose(file);
    return 0;
}
