#include "bench/analyze/gate.h"
#include "bench/cli/command.h"
#include "bench/plan/suite.h"

static bool run(Call *call, GError **error) {
    const char *baseline = NULL;
    OutputFormat format = OUTPUT_TABLE;
    bool summary = false;
    double margin = 0;
    double percent = 0;
    const Option options[] = {
        option_text("baseline", "V", &baseline,
                    "Compare with V, and skip the workloads that lack it"),
        option_format(&format),
        option_flag("summary", &summary, "Print the findings in place of the tables"),
        option_number("margin", "PERCENT", &margin, MARGIN_RANGE,
                      "Call a speed the same if its whole interval is within this"),
        option_gate(&percent, "Exit with 4 if a slowdown beyond this is shown, 5 if in doubt"),
        {0},
    };
    if (!call_parse(call, options, 1, G_MAXUINT, error)) {
        return false;
    }
    if (summary && format == OUTPUT_CSV) {
        return failure(error, EXIT_USAGE, "--summary is sentences, and has no CSV");
    }
    g_autoptr(Results) results = load_results(call->words, baseline, margin, error);
    if (results == NULL) {
        return false;
    }
    if (summary) {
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
                                 "Print each variant's time, speed-up, interval and verdict.",
                                 "gridlab compare quick.csv --format markdown", run};
