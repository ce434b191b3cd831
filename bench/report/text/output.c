#include "bench/report/text/output.h"

#include "bench/core/base/format.h"
#include "bench/report/text/brief.h"
#include "bench/report/text/export.h"
#include "bench/report/text/findings.h"
#include "bench/report/text/tables.h"

const char *const output_format_names[] = {"table", "markdown", "csv", NULL};

TextStyle output_style(OutputFormat format) {
    if (format == OUTPUT_MARKDOWN) {
        return STYLE_MARKDOWN;
    }
    return format_in_colour() ? STYLE_COLOURED : STYLE_TERMINAL;
}

void output_tables(const Results *results, OutputFormat format) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == OUTPUT_CSV) {
        export_append_csv(results, text);
    } else {
        tables_append(results, output_style(format), text);
        findings_print(findings_caveats(results), output_style(format),
                       g_string_append_c(text, '\n'));
    }
    fputs(text->str, stdout);
}

void output_summary(const Results *results, TextStyle style) {
    g_autoptr(GString) text = g_string_new(NULL);
    findings_print(findings_main(results), style, text);
    if (text->len == 0) {
        findings_print(findings_by_workload(results), style, text);
    }
    findings_print(findings_caveats(results), style, text);
    fputs(text->str, stdout);
}

void output_brief(const Results *results, TextStyle style) {
    g_autoptr(GString) text = g_string_new(NULL);
    findings_print(findings_of_contestants(results), style, text);
    brief_append(results, style, text);
    fputs(text->str, stdout);
}
