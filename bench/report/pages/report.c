#include "bench/report/pages/report.h"

#include "bench/core/base/words.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/report_parts.h"

enum { MOST_RUNS = 50, MOST_IN_TITLE = 3, LETTERS_IN_TITLE = 30 };

static void append_runs(const Results *results, GString *out) {
    g_string_append(out, "<h2 id=\"machine\">Machine and command</h2>\n");
    for (guint i = 0; i < MIN(results->runs->len, MOST_RUNS); i++) {
        const RunInfo *run = g_ptr_array_index(results->runs, i);
        const char *const facts[][2] = {{"Machine", run->cpu},  {"Compiler", run->compiler},
                                        {"Flags", run->flags},  {"Commit", run->commit},
                                        {"Started", run->date}, {"Command", run->command}};
        page_append(out, "<h3>Run %u: %s</h3>\n<dl>", run->number, run->name);
        for (size_t f = 0; f < G_N_ELEMENTS(facts); f++) {
            if (*facts[f][1] != '\0') {
                page_append(out, "<dt>%s<dd>%s", facts[f][0], facts[f][1]);
            }
        }
        g_string_append(out, "</dl>\n");
    }
    if (results->runs->len > MOST_RUNS) {
        page_append(out, "<p class=remark>These are the first %d of %u runs.</p>\n", MOST_RUNS,
                    results->runs->len);
    }
}

/* What tells one report's tab from another's comes first: its problems, and the day of its run. */
static char *make_title(const Results *results) {
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint c = 0; c < results->cases->len && problems->len < MOST_IN_TITLE; c++) {
        const char *problem = results_case(results, c)->problem;
        if (!g_ptr_array_find(problems, problem, NULL)) {
            g_ptr_array_add(problems, (gpointer)problem);
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", problem);
        }
    }
    const RunInfo *run = g_ptr_array_index(results->runs, results->runs->len - 1);
    g_autofree char *shortened = format_shortened(names->str, LETTERS_IN_TITLE);
    g_autofree char *moment = g_strdelimit(format_shortened(run->date, LETTERS_IN_TITLE), "T", ' ');
    return g_strconcat(shortened, *moment != '\0' ? ", " : "", moment, " · " REPORT_TITLE, NULL);
}

GString *report_make(const Results *results, const BarChart *opening, const char *download,
                     VariantIdea *idea, GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    g_autoptr(GString) body = g_string_new(
        "<header>\n<h1>" REPORT_TITLE "</h1>\n<nav>\n<a href=\"#tables\">Workloads</a>\n"
        "<a href=\"#counts\">Variants</a>\n<a href=\"#machine\">Machine</a>\n"
        "<a id=\"download\" href=\"#\" download=\"results.csv\" hidden>Download the CSV</a>\n"
        "</nav>\n</header>\n<main>\n");
    if (opening != NULL) {
        g_string_append(body, "<div id=\"opening\" class=cards>\n");
        report_append_card(opening, "", body);
        g_string_append(body, "</div>\n");
    }
    report_append_answers(results, &gallery, body);
    report_append_workloads(results, &gallery, body);
    report_append_variants(results, gallery.palette, idea, body);
    append_runs(results, body);
    page_append(body, "</main>\n<template id=\"rows\">%s</template>\n", download);
    g_autofree char *title = make_title(results);
    return page_make(
        title, WORDS("report.css", "bars.css", "filter.js", "links.js", "sort.js", "download.js"),
        body, error);
}
