#include "bench/cli/command.h"
#include "bench/lab/analyze/gate.h"
#include "bench/lab/plan/suite.h"
#include "bench/report/text/export.h"

static const char *const formats[] = {"table", "markdown", "csv", "json", NULL};

static bool run(Call *call, GError **error) {
    const char *baseline = NULL;
    const char *chosen = "table";
    bool summary = false;
    double margin = 0;
    double percent = 0;
    const Option options[] = {
        option_text("baseline", "V", &baseline,
                    "Compare with V, and skip the workloads that lack it"),
        option_choice("format", "F", &chosen, formats,
                      "table (the default), markdown, csv, or json as Google Benchmark's"),
        option_flag("summary", &summary, "Print the findings in place of the tables"),
        option_number("margin", "PERCENT", &margin, MARGIN_RANGE,
                      "Call a speed the same if its whole interval is within this"),
        option_gate(&percent,
                    "Exit with 0 only if all are shown to be within this; 4 if beyond, else 5"),
        {0},
    };
    if (!call_parse(call, options, 1, G_MAXUINT, error)) {
        return false;
    }
    const bool as_json = strcmp(chosen, "json") == 0;
    const OutputFormat format = (OutputFormat)term_find(output_format_names, chosen);
    if (summary && (as_json || format == OUTPUT_CSV)) {
        return failure(error, EXIT_USAGE, "--summary is sentences, and has no CSV or JSON");
    }
    g_autoptr(Results) results = load_results(call->words, baseline, margin, error);
    if (results == NULL) {
        return false;
    }
    if (as_json) {
        export_print_json(results);
    } else if (summary) {
        output_summary(results, output_style(format));
    } else {
        output_tables(results, format);
    }
    if (call_has(call, "fail-if-slower")) {
        call->status = gate_judge(results, baseline != NULL ? GATE_BASELINE : GATE_USUAL, percent);
    }
    return true;
}

const Command compare_command = {"compare", "FILE...",
                                 "Print each variant's time, speed-up, interval and verdict.\n"
                                 "A FILE may also be the JSON of Google Benchmark or of hyperfine.",
                                 "gridlab compare quick.csv --format markdown", run};
