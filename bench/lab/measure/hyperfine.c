#include "bench/lab/measure/hyperfine.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"

enum { NEWEST_SCHEMA = 2 };

static bool opened, needs_shell;

/* Before 1.13 hyperfine starts every command through a shell, and subtracts the shell's time. */
bool hyperfine_open(GError **error) {
    g_autofree char *found = paths_tool("hyperfine", "hyperfine", error);
    if (found == NULL || opened) {
        return found != NULL;
    }
    g_auto(Child) child = {0};
    const char *const argv[] = {"hyperfine", "--shell=none", "--style=none",
                                "--runs=1",  "/bin/sh -c :", NULL};
    opened = child_run((ChildCommand){.argv = argv, .limits.seconds = 60}, &child, error);
    needs_shell = opened && !child_succeeded(&child);
    if (needs_shell) {
        say("this hyperfine has no --shell=none, so process times under a few milliseconds are "
            "rough");
    }
    return opened;
}

bool hyperfine_runs_once(void) {
    return !needs_shell;
}

static char *order(const char *name, const char *value) {
    return g_strjoin("=", name, value, NULL);
}

/* The orders go through a file, since hyperfine passes on only UTF-8. */
bool timed_run_prepare(TimedRun *run, const RunnerSpec *spec, const char *path, uint32_t layout,
                       uint64_t flush_branches, bool watches_sleep, GError **error) {
    *run = (TimedRun){.orders = scratch_new_path(),
                      .output = spec->discards_output ? NULL : scratch_new_path(),
                      .report_file = scratch_new_path()};
    g_autofree char *output = order("output", run->output != NULL ? run->output : DISCARDED_OUTPUT);
    g_autofree char *report = order("report", run->report_file);
    g_autofree char *flush = g_strdup_printf("flush_branches=%" PRIu64, flush_branches);
    const char *const more[] = {output, report, flush, watches_sleep ? "watches_sleep=1" : NULL,
                                NULL};
    g_auto(GStrv) words = runner_orders(spec, path, layout, more);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **word = words; *word != NULL; word++) {
        g_string_append_len(text, *word, (gssize)strlen(*word) + 1);
    }
    return file_write(run->orders, text, false, error);
}

void timed_run_clear(gpointer item) {
    const TimedRun *run = item;
    char *const paths[] = {run->orders, run->report_file, run->output};
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && paths[i] != NULL; i++) {
        g_remove(paths[i]);
        g_free(paths[i]);
    }
}

/* hyperfine splits a command as a shell does. */
static char *command_text(const TimedRun *run, const char *guard) {
    g_autofree char *quoted_guard = g_shell_quote(guard);
    g_autofree char *quoted_orders = g_shell_quote(run->orders);
    return g_strconcat(needs_shell ? "exec " : "", quoted_guard, " ", quoted_orders, NULL);
}

static bool read_report(TimedRun *run) {
    g_autoptr(GString) bytes = file_read(run->report_file, SIZE_MAX, NULL);
    if (bytes == NULL || bytes->len != sizeof run->report) {
        return false;
    }
    memcpy(&run->report, bytes->str, sizeof run->report);
    return true;
}

/* The export of hyperfine 1 states no version, and counts as version 1. */
static bool check_schema(json_t *root, json_int_t *schema, GError **error) {
    json_t *stated = json_object_get(root, "schema_version");
    *schema = stated != NULL ? json_integer_value(stated) : 1;
    if (stated == NULL || *schema == NEWEST_SCHEMA) {
        return true;
    }
    char *text = json_dumps(stated, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    failure(error, EXIT_SYSTEM,
            "hyperfine writes version %.40s of its JSON, and gridlab reads versions 1 and %d; "
            "install hyperfine 1 or 2",
            text, NEWEST_SCHEMA);
    free(text);
    return false;
}

/* Version 1 has the means of a command's runs. Version 2 lists the runs, of which there is one. */
static bool read_cpu_seconds(json_t *result, json_int_t schema, double *user, double *system) {
    if (schema == 1) {
        return json_unpack(result, "{s:F, s:F}", "user", user, "system", system) == 0;
    }
    const char *user_unit = NULL;
    const char *system_unit = NULL;
    return json_unpack(result, "{s:[{s:{s:F, s:s}, s:{s:F, s:s}}]}", "measurements", "time_user",
                       "value", user, "unit", &user_unit, "time_system", "value", system, "unit",
                       &system_unit) == 0 &&
           strcmp(user_unit, "second") == 0 && strcmp(system_unit, "second") == 0;
}

/* The run's CPU time is the one that hyperfine measured, less the guard's. Its wall time is that
 * plus the guard's `work_ns - cpu_ns`, which is the time that the program slept. If threads ran
 * side by side, that difference is negative, and brings the CPU time down to the time that
 * passed. */
static bool read_result(json_t *result, json_int_t schema, TimedRun *run) {
    double user = 0;
    double system = 0;
    if (!read_cpu_seconds(result, schema, &user, &system)) {
        return false;
    }
    const GuardReport *report = &run->report;
    const double cpu_ns = fmax((user + system) * 1e9 - (double)report->guard_cpu_ns, 1);
    run->sample = sample_empty();
    run->sample.figures[FIGURE_CPU_NS] = cpu_ns;
    run->sample.figures[FIGURE_WALL_NS] =
        fmax(cpu_ns + (double)report->work_ns - (double)report->cpu_ns, 1);
    return true;
}

/* hyperfine writes its export again after each command, and stops when a guard exits with 1 after a
 * time-out. So the export has a result for every run before that one. */
static bool read_results(json_t *results, json_int_t schema, TimedRun *runs, guint count,
                         guint *finished) {
    bool timed_out = false;
    for (*finished = 0; *finished < count && !timed_out; ++*finished) {
        TimedRun *run = &runs[*finished];
        if (!read_report(run)) {
            break;
        }
        timed_out = run->report.ending == ENDING_OUT_OF_TIME;
        if (!timed_out && !read_result(json_array_get(results, *finished), schema, run)) {
            break;
        }
    }
    return timed_out || *finished == count;
}

static bool read_export(json_t *root, const Child *hyperfine, TimedRun *runs, guint count,
                        guint *finished, GError **error) {
    json_int_t schema = 0;
    if (!check_schema(root, &schema, error)) {
        return false;
    }
    if (read_results(json_object_get(root, "results"), schema, runs, count, finished)) {
        return true;
    }
    if (!child_succeeded(hyperfine)) {
        return child_blame_tool(hyperfine, "hyperfine", error);
    }
    return scratch_check_space(hyperfine->messages, error) &&
           failure(error, EXIT_SYSTEM,
                   "hyperfine ran, but did not write each command's CPU time in seconds where "
                   "version %d of its JSON has it",
                   (int)schema);
}

bool hyperfine_run(TimedRun *runs, guint count, guint *finished, GError **error) {
    g_autofree char *guard = paths_plain_helper("guard", error);
    if (guard == NULL) {
        return false;
    }
    g_autofree char *json = scratch_path("hyperfine.json");
    g_remove(json);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "hyperfine", "--style=none", "--export-json", json, NULL);
    if (needs_shell) {
        g_strv_builder_add(builder, "--runs=2");
    } else {
        g_strv_builder_add_many(builder, "--runs=1", "--shell=none", NULL);
    }
    for (guint i = 0; i < count; i++) {
        g_autofree char *text = command_text(&runs[i], guard);
        g_strv_builder_add(builder, text);
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(Child) child = {0};
    if (!child_run((ChildCommand){.argv = (const char *const *)argv}, &child, error)) {
        return false;
    }
    json_t *root = json_load_file(json, 0, NULL);
    const bool read = read_export(root, &child, runs, count, finished, error);
    json_decref(root);
    return read;
}
