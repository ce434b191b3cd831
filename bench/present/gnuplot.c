#include "bench/present/gnuplot.h"

#include "bench/support/child.h"
#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

void gnuplot_quote(GString *script, const char *text) {
    g_string_append_c(script, '"');
    for (; *text != '\0'; text++) {
        g_string_append_printf(script, g_ascii_isalpha(*text) ? "%c" : "\\%03o", (guchar)*text);
    }
    g_string_append_c(script, '"');
}

void gnuplot_text(GString *script, const char *variable, const char *text) {
    g_string_append_printf(script, "%s = ", variable);
    gnuplot_quote(script, text);
    g_string_append_c(script, '\n');
}

void gnuplot_number(GString *script, const char *variable, double number) {
    g_string_append_printf(script, "%s = %.9g\n", variable, number);
}

static bool append_template(GString *script, const char *name, GError **error) {
    g_autofree char *relative = g_strconcat("plots/", name, ".gp", NULL);
    g_autofree char *path = paths_data(relative);
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    if (text != NULL) {
        g_string_append(script, text->str);
    }
    return text != NULL;
}

GString *gnuplot_draw(const GString *script, const char *template_name, const char *format,
                      GError **error) {
    g_autofree char *gnuplot = paths_tool("gnuplot", "gnuplot-nox", error);
    if (gnuplot == NULL || !scratch_open(error)) {
        return NULL;
    }
    g_autoptr(GString) whole = g_string_new("set encoding utf8\n");
    gnuplot_text(whole, "picture_format", format);
    g_string_append(whole, script->str);
    g_autofree char *path = scratch_path("chart.gp");
    remove(path);
    g_auto(Child) child = {0};
    if (!append_template(whole, template_name, error) || !file_write(path, whole, false, error) ||
        !child_run(
            (ChildCommand){.argv = (const char *const[]){gnuplot, "--default-settings", path, NULL},
                           .limits.seconds = 120},
            &child, error)) {
        return NULL;
    }
    if (!child_succeeded(&child) || child.output->len == 0) {
        child_blame_tool(&child, "gnuplot", error);
        return NULL;
    }
    return g_steal_pointer(&child.output);
}
