#include "bench/analyze/gate.h"
#include "bench/cli/command.h"
#include "bench/present/findings.h"

static void print_summary(const Results *results, TextStyle style) {
    g_autoptr(GString) text = g_string_new(NULL);
    findings_print(findings_main(results), style, text);
    if (text->len == 0) {
        findings_print(findings_by_workload(results), style, text);
    }
    findings_print(findings_caveats(results), style, text);
    fputs(text->str, stdout);
}

static bool run(Call *call, GError **error) {
    g_autofree char *baseline = NULL;
    g_autofree char *format = NULL;
    g_autofree char *margin_text = NULL;
    g_autofree char *percent_text = NULL;
    gboolean summary = FALSE;
    const GOptionEntry options[] = {
        OPTION("baseline", 0, baseline, "V", "Compare with V, and skip the workloads that lack it"),
        OPTION("format", 0, format, "F", "table (the default), markdown or csv"),
        FLAG("summary", summary, "Print the findings in place of the tables"),
        OPTION("margin", 0, margin_text, "PERCENT",
               "Call a speed the same if its whole interval is within this"),
        OPTION("fail-if-slower", 0, percent_text, "PERCENT",
               "Exit with 4 if a slowdown beyond this is shown, 5 if in doubt"),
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
    if (summary && chosen == OUTPUT_CSV) {
        return failure(error, EXIT_USAGE, "--summary is sentences, and has no CSV");
    }
    if (summary) {
        print_summary(results, output_style(chosen));
    } else {
        print_results(results, chosen);
    }
    if (percent_text != NULL) {
        call->status = gate_judge(results, baseline != NULL ? GATE_BASELINE : GATE_USUAL, percent);
    }
    return true;
}

const Command compare_command = {"compare", "FILE...",
                                 "Print each variant's time, speed-up, interval and verdict.",
                                 "gridlab compare quick.csv --format markdown", run};
