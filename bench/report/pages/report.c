#include "bench/report/pages/report.h"

#include "bench/core/base/words.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/report_parts.h"

enum { MOST_RUNS = 50 };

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
    return page_make(
        REPORT_TITLE,
        WORDS("report.css", "bars.css", "filter.js", "links.js", "sort.js", "download.js"), body,
        error);
}
