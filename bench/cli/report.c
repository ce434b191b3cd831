#include "bench/tools/report.h"

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"
#include "bench/report/pages/page.h"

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
    g_auto(ReportData) data = {0};
    if (!file_check_distinct(path, call->words, error) ||
        !file_check_writable(path, may_replace, error) ||
        !report_data_read(&data, call->words, error)) {
        return false;
    }
    g_autoptr(GString) page = report_page(&data, NULL, error);
    interrupt_catch();
    if (page == NULL || !file_write(path, page, may_replace, error)) {
        return false;
    }
    puts(path);
    return true;
}

const Command report_command = {"report", "FILE...",
                                "Write the answers, figures and tables as one HTML file.",
                                "gridlab report quick.csv -o quick.html", run};
