#include "bench/present/gnuplot.h"

#include <math.h>

#include "bench/support/child.h"
#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

enum { MOST_TICKS = 7 };

static void append_quoted(GString *script, const char *text) {
    g_string_append_c(script, '"');
    for (; *text != '\0'; text++) {
        g_string_append_printf(script, g_ascii_isalpha(*text) ? "%c" : "\\%03o", (guchar)*text);
    }
    g_string_append_c(script, '"');
}

void gnuplot_text(GString *script, const char *variable, const char *text) {
    g_string_append_printf(script, "%s = ", variable);
    append_quoted(script, text);
    g_string_append_c(script, '\n');
}

void gnuplot_number(GString *script, const char *variable, double number) {
    g_string_append_printf(script, "%s = %.9g\n", variable, number);
}

/* Ticks are numbered along 1, 2, 5, 10, 20 and so on; tick 0 is 1. */
static double tick_value(int32_t tick) {
    static const double digits[] = {1, 2, 5};
    const double decade = floor(tick / 3.0);
    return digits[tick - 3 * (int32_t)decade] * pow(10, decade);
}

void gnuplot_log_axis(GString *script, char axis, double low, double high, TickLabel *label) {
    int32_t first = 3 * (int32_t)floor(log10(low));
    int32_t last = 3 * (int32_t)ceil(log10(high));
    while (tick_value(first + 1) <= low) {
        first++;
    }
    while (last > first + 1 && tick_value(last - 1) >= high) {
        last--;
    }
    last = MAX(last, first + 1);
    const int32_t step = last - first < MOST_TICKS ? 1 : 3 * (1 + (last - first) / 3 / MOST_TICKS);
    g_string_append_printf(
        script, "%c_low = %g\nset logscale %c\nset %crange [%g:%g]\nset %ctics (", axis,
        tick_value(first), axis, axis, tick_value(first), tick_value(last), axis);
    const char *separator = "";
    for (int32_t tick = first; tick <= last; tick++) {
        if (tick % step == 0) {
            g_autofree char *text = label(tick_value(tick));
            g_string_append(script, separator);
            append_quoted(script, text);
            g_string_append_printf(script, " %g", tick_value(tick));
            separator = ", ";
        }
    }
    g_string_append(script, ")\n");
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
    if (!append_template(whole, "style", error) || !append_template(whole, template_name, error) ||
        !file_write(path, whole, false, error) ||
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
