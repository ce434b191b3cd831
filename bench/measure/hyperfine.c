#include "bench/measure/hyperfine.h"

#include <glib/gstdio.h>
#include <jansson.h>

#include "bench/support/paths.h"
#include "bench/support/scratch.h"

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

/* hyperfine splits a command as a shell does, so every word is quoted or escaped. */
static char *command_text(const TimedCommand *command, const char *launcher) {
    GString *text = g_string_new(needs_shell ? "exec" : "");
    if (command->input != NULL) {
        g_autofree char *quoted = g_shell_quote(launcher);
        g_string_append_printf(text, " %s ", quoted);
        g_string_append_uri_escaped(text, command->input, "/", FALSE);
    }
    for (char **word = command->argv; *word != NULL; word++) {
        g_autofree char *escaped =
            command->input != NULL ? g_uri_escape_string(*word, "/", FALSE) : g_strdup(*word);
        g_autofree char *quoted = g_shell_quote(escaped);
        g_string_append_printf(text, " %s", quoted);
    }
    return g_string_free(text, FALSE);
}

static bool read_result(json_t *result, TimedCommand *command) {
    double wall = 0;
    double user = 0;
    double system = 0;
    json_t *codes = NULL;
    if (json_unpack(result, "{s:F, s:F, s:F, s:o}", "min", &wall, "user", &user, "system", &system,
                    "exit_codes", &codes) != 0) {
        return false;
    }
    command->sample = sample_empty();
    command->sample.figures[FIGURE_WALL_NS] = wall * 1e9;
    command->sample.figures[FIGURE_CPU_NS] = (user + system) * 1e9;
    command->failed = false;
    for (size_t i = 0; i < json_array_size(codes); i++) {
        json_t *code = json_array_get(codes, i);
        command->failed |= !json_is_integer(code) || json_integer_value(code) != 0;
    }
    return true;
}

/* hyperfine writes the file again after each command. */
static guint read_results(const char *path, TimedCommand *commands, guint count) {
    json_t *root = json_load_file(path, 0, NULL);
    guint read = 0;
    while (read < count &&
           read_result(json_array_get(json_object_get(root, "results"), read), &commands[read])) {
        read++;
    }
    json_decref(root);
    return read;
}

static double seconds_since_written(const char *path) {
    GStatBuf file;
    return g_stat(path, &file) == 0
               ? (double)g_get_real_time() / 1e6 - (double)file.st_mtim.tv_sec -
                     (double)file.st_mtim.tv_nsec / 1e9
               : 0;
}

bool hyperfine_run(TimedCommand *commands, guint count, ChildLimits limits, guint *finished,
                   double *stuck_seconds, GError **error) {
    g_autofree char *launcher = paths_plain_helper("feed", error);
    if (launcher == NULL) {
        return false;
    }
    g_autofree char *json = scratch_path("hyperfine.json");
    g_remove(json);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "hyperfine", "--style=none", "--ignore-failure",
                            "--export-json", json, needs_shell ? "--runs=2" : "--runs=1",
                            needs_shell ? NULL : "--shell=none", NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *text = command_text(&commands[i], launcher);
        g_strv_builder_add(builder, text);
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(Child) child = {0};
    if (!child_run((ChildCommand){.argv = (const char *const *)argv, .limits = limits}, &child,
                   error)) {
        return false;
    }
    *finished = read_results(json, commands, count);
    *stuck_seconds = seconds_since_written(json);
    return *finished == count || child.report.ending == ENDING_OUT_OF_TIME ||
           child_blame_tool(&child, "hyperfine", error);
}
