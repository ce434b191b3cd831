#include "bench/present/report.h"

#include "bench/present/charts.h"
#include "bench/present/findings.h"
#include "bench/present/page.h"
#include "bench/present/tables.h"

/* A page with more is no longer read, and each chart costs a run of gnuplot. */
enum { MOST_CHARTS_OF_A_KIND = 40, MOST_RUNS = 50 };

static const struct {
    const char *heading, *guide;
} sections[CHART_KINDS] = {
    {"Speed-ups", "Longer is faster. Each bar is the median ratio over paired rounds. A verdict "
                  "needs its whole interval on one side of 1×."},
    {"Scaling", "Lower is faster. An exponent of 1 means that the time per step grows in "
                "proportion to the cells; it is fitted to the three largest sizes, less any that "
                "fixed costs dominate."},
    {"Ladders", "Each row changes one thing in the row above it."},
    {"Counts", "What one solve of the first input does. The misses come from valgrind's models of "
               "the caches and the branch predictor."},
    {"Phases", "The phase steps is the simulation alone, answer is reading the result from it, and "
               "total is both with the set-up."},
    {"Memory", "Under the kernel timer, the solve's own heap and stack. Under the process timer, "
               "the whole process."},
    {"Spread", "One dot for each round. A wide row means that the machine was noisy."},
};

/* As an image, an SVG keeps its ids to itself and can run nothing. */
static bool append_chart(GString *page, const Chart *chart, Palette *palette, GError **error) {
    g_autoptr(GString) picture = chart_draw(chart, palette, "svg", error);
    if (picture != NULL) {
        g_autofree char *encoded = g_base64_encode((const guchar *)picture->str, picture->len);
        page_append(page, "<img alt=\"%s: %s\" src=\"data:image/svg+xml;base64,%s\">\n",
                    sections[chart->kind].heading, chart->title, encoded);
    }
    return picture != NULL;
}

static bool append_charts(GString *page, GString *links, const Results *results, GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    for (guint first = 0, end = 0; first < gallery.charts->len; first = end) {
        const ChartKind kind = ((const Chart *)g_ptr_array_index(gallery.charts, first))->kind;
        page_append(links, "<a href=\"#%s\">%s</a>\n", chart_kind_name(kind),
                    sections[kind].heading);
        page_append(page, "<h2 id=\"%s\">%s</h2>\n<p>%s</p>\n<div class=charts>\n",
                    chart_kind_name(kind), sections[kind].heading, sections[kind].guide);
        for (; end < gallery.charts->len &&
               ((const Chart *)g_ptr_array_index(gallery.charts, end))->kind == kind;
             end++) {
            if (end - first < MOST_CHARTS_OF_A_KIND &&
                !append_chart(page, g_ptr_array_index(gallery.charts, end), gallery.palette,
                              error)) {
                return false;
            }
        }
        g_string_append(page, "</div>\n");
        if (end - first > MOST_CHARTS_OF_A_KIND) {
            page_append(page,
                        "<p class=remark>These are the first %d of %u; <code>gridlab plot</code> "
                        "draws them all.</p>\n",
                        MOST_CHARTS_OF_A_KIND, end - first);
        }
    }
    return true;
}

static void append_runs(GString *page, const Results *results) {
    g_string_append(page, "<h2 id=\"machine\">Machine and command</h2>\n");
    for (guint i = 0; i < MIN(results->runs->len, MOST_RUNS); i++) {
        const RunInfo *run = g_ptr_array_index(results->runs, i);
        page_append(
            page,
            "<h3>Run %u: "
            "%s</"
            "h3>\n<dl><dt>Machine<dd>%s<dt>Compiler<dd>%s<dt>Flags<dd>%s<dt>Commit<dd>%s<dt>"
            "Started<dd>%s</dl>\n"
            "<p>To repeat it, give this command a new name for its results:</p>\n<pre>%s</pre>\n",
            run->number, run->name, run->cpu, run->compiler, run->flags, run->commit, run->date,
            run->command);
    }
    if (results->runs->len > MOST_RUNS) {
        page_append(page, "<p class=remark>These are the first %d of %u runs.</p>\n", MOST_RUNS,
                    results->runs->len);
    }
}

GString *report_make(const Results *results, GError **error) {
    g_autoptr(GString) charts = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    if (!append_charts(charts, links, results, error)) {
        return NULL;
    }
    g_autoptr(GString) page = g_string_new(NULL);
    g_string_append_printf(
        page,
        "<h1>gridlab report</h1>\n"
        "<nav>\n%s<a href=\"#tables\">Tables</a>\n<a href=\"#machine\">Machine</a>\n</nav>\n"
        "<h2>Findings</h2>\n<ul>\n",
        links->str);
    findings_print(findings_main(results), STYLE_HTML, page);
    findings_print(findings_caveats(results), STYLE_HTML, page);
    g_string_append(page, "</ul>\n<details><summary>The winner of each workload</summary>\n<ul>\n");
    findings_print(findings_by_workload(results), STYLE_HTML, page);
    g_string_append_printf(
        page,
        "</ul>\n</details>\n%s<h2 id=\"tables\">Tables</h2>\n"
        "<p>The kernel timer runs from parsed input to answer. The process timer includes "
        "start-up and reading; its floor is an empty program.</p>\n",
        charts->str);
    tables_append(results, STYLE_HTML, page);
    append_runs(page, results);
    return page_make(REPORT_TITLE, (const char *const[]){"report.css", NULL}, page, error);
}
