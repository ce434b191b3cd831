#include "bench/present/report.h"

#include "bench/cli/command.h"
#include "bench/present/page.h"
#include "bench/support/files.h"
#include "bench/support/interrupt.h"

static bool run(Call *call, GError **error) {
    g_autofree char *output = NULL;
    gboolean force = FALSE;
    const GOptionEntry options[] = {
        OPTION("output", 'o', output, "FILE", "Where the page goes (default: report.html)"),
        FLAG("force", force, "Replace FILE even if it is not an earlier report"),
        {0},
    };
    if (!call_parse(call, options, 1, G_MAXUINT, error)) {
        return false;
    }
    const char *path = output != NULL ? output : "report.html";
    const bool may_replace = force || page_is_own(path, REPORT_TITLE);
    g_autoptr(Results) results = file_check_distinct(path, call->words, error) &&
                                         file_check_writable(path, may_replace, error)
                                     ? load_results(call->words, NULL, 0, error)
                                     : NULL;
    interrupt_catch();
    g_autoptr(GString) page = results != NULL ? report_make(results, error) : NULL;
    if (page == NULL || !file_write(path, page, may_replace, error)) {
        return false;
    }
    puts(path);
    return true;
}

const Command report_command = {"report", "FILE...",
                                "Write findings, charts and tables as one HTML file.",
                                "gridlab report quick.csv -o quick.html", run};
