#include "bench/kattis/run_package.h"

#include "bench/core/base/files.h"
#include "bench/kattis/hardest.h"
#include "bench/kattis/limit_chart.h"
#include "bench/kattis/verification_text.h"
#include "bench/report/charts/bar_picture.h"
#include "bench/report/charts/picture_file.h"

/* `check` stops a run as soon as it is too slow by the package's margin. `run` lets it go on for
 * this many times as long, to show how far the limit could rise. */
enum { REACH = 2 };

bool run_package(const Task *task, PackageFindings *findings, ExitStatus *status, GError **error) {
    g_auto(Verification) verification = verification_new(task);
    verification.reach = REACH;
    verification_add_entries(&verification, false);
    if (!verification_run(&verification, error) ||
        hardest_cases(task, &verification, error) == NULL ||
        !verification_retime(&verification, error)) {
        return false;
    }
    g_autoptr(GString) table = verification_text(&verification, OUTPUT_TABLE);
    puts(table->str);
    fflush(stdout);
    *status = verification_is_as_stated(&verification) ? EXIT_OK : EXIT_WRONG;

    findings->verdicts = verification_text(&verification, OUTPUT_CSV);
    findings->chart = limit_chart_new(&verification);
    if (findings->chart->bars->len == 0) {
        return failure(error, EXIT_WRONG, "no submission of %s compiles", task->given);
    }
    g_autofree char *cpu = cpu_describe();
    g_autofree char *machine = g_strdup_printf("Measured on %s.", cpu);
    PictureStyle style = PICTURE_USUAL_STYLE;
    style.machine = machine;
    findings->picture = bar_picture(findings->chart, &style, error);
    if (findings->picture == NULL) {
        return false;
    }
    picture_mark(findings->picture, "svg");
    return true;
}

bool package_findings_save(const PackageFindings *findings, const char *verdicts,
                           const char *charts, GError **error) {
    g_autofree char *picture = g_build_filename(charts, "time-limit.svg", NULL);
    const bool is_own = file_starts_with(verdicts, VERIFICATION_CSV_HEADER);
    if (g_mkdir_with_parents(charts, 0777) != 0) {
        return failure_of_file(error, "create", charts);
    }
    return file_write(verdicts, findings->verdicts, is_own, error) &&
           file_write(picture, findings->picture, picture_is_own(picture), error);
}

void package_findings_clear(PackageFindings *findings) {
    g_clear_pointer(&findings->chart, bar_chart_free);
    if (findings->picture != NULL) {
        g_string_free(findings->picture, TRUE);
    }
    if (findings->verdicts != NULL) {
        g_string_free(findings->verdicts, TRUE);
    }
}
