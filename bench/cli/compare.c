#include "bench/analyze/gate.h"
#include "bench/cli/command.h"

static bool run(Call *call, GError **error) {
    g_autofree char *baseline = NULL;
    g_autofree char *format = NULL;
    g_autofree char *margin_text = NULL;
    g_autofree char *percent_text = NULL;
    const GOptionEntry options[] = {
        OPTION("baseline", 0, baseline, "V", "Compare with V, and skip the workloads that lack it"),
        OPTION("format", 0, format, "F", "table (the default), markdown or csv"),
        OPTION("margin", 0, margin_text, "PERCENT",
               "Call a speed the same if its whole interval is within this"),
        OPTION("fail-if-slower", 0, percent_text, "PERCENT",
               "Exit with 4 if an interval shows a slowdown beyond this"),
        {0},
    };
    double margin = 0;
    double percent = 0;
    OutputFormat chosen = OUTPUT_TABLE;
    if (!call_parse(call, options, 1, G_MAXUINT, error) || !parse_format(format, &chosen, error) ||
        !parse_margin(margin_text, &margin, error) ||
        !parse_decimal("--fail-if-slower", percent_text, 0, 1e9, &percent, error)) {
        return false;
    }
    g_autoptr(Results) results = load_results(call->words, baseline, margin, error);
    if (results == NULL) {
        return false;
    }
    print_results(results, chosen);
    if (percent_text != NULL) {
        call->status = gate_judge(results, baseline != NULL, percent);
    }
    return true;
}

const Command compare_command = {"compare", "FILE...",
                                 "Print each variant's time, speed-up, interval and verdict.",
                                 "gridlab compare quick.csv --format markdown", run};
