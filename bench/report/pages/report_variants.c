/* The report's section on variants: the idea of each, and its hottest lines. */
#include "bench/report/pages/links.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/report_parts.h"
#include "bench/report/text/counts.h"
#include "bench/report/text/labels.h"

enum { MOST_PROFILES = 3 };

/* A contestant's counts in one case. */
typedef struct {
    const CaseResult *case_result;
    const ContestantResult *contestant;
} Counted;

/* All the contestants of one problem and name. Each phase runs other code, so it has its own
 * counts. */
typedef struct {
    char *id;
    const char *problem, *folder;
    const ContestantResult *first;
    Counted counted[MOST_PROFILES];
    guint counted_count;
} VariantEntry;

static void free_entry(gpointer entry) {
    g_free(((VariantEntry *)entry)->id);
    g_free(entry);
}

static bool has_lines(Counted counted) {
    return *counted.contestant->hottest_lines != '\0';
}

/* Of each phase, the first counts are kept, unless only later ones have lines. */
static void add_counts(VariantEntry *entry, Counted counted) {
    for (guint i = 0; i < entry->counted_count; i++) {
        Counted *kept = &entry->counted[i];
        if (kept->case_result->phase.name == counted.case_result->phase.name) {
            if (!has_lines(*kept) && has_lines(counted)) {
                *kept = counted;
            }
            return;
        }
    }
    if (entry->counted_count < MOST_PROFILES) {
        entry->counted[entry->counted_count++] = counted;
    }
}

static GPtrArray *list_entries(const Results *results) {
    GPtrArray *entries = g_ptr_array_new_with_free_func(free_entry);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *one = case_contestant(case_result, i);
            if (contestant_is_yardstick(one)) {
                continue;
            }
            g_autofree char *id = link_to_variant(case_result->problem, one->name);
            VariantEntry *entry = g_hash_table_lookup(by_id, id);
            if (entry == NULL) {
                entry = g_new(VariantEntry, 1);
                *entry = (VariantEntry){.id = g_steal_pointer(&id),
                                        .problem = case_result->problem,
                                        .folder = case_result->folder,
                                        .first = one};
                g_hash_table_insert(by_id, entry->id, entry);
                g_ptr_array_add(entries, entry);
            }
            if (contestant_has_counts(one)) {
                add_counts(entry, (Counted){case_result, one});
            }
        }
    }
    return entries;
}

/* NULL for a variant that is not built in, such as a folder's. */
static const char *idea_of(const VariantEntry *entry, VariantIdea *idea) {
    if (entry->first->role != ROLE_VARIANT) {
        return entry->first->role == ROLE_PEER ? "another library's way to do this work"
                                               : "your own code";
    }
    /* What follows an @ in a name says how the variant was run, and is no part of its own name. */
    g_autofree char *name = g_strndup(entry->first->name, strcspn(entry->first->name, "@"));
    if (strcmp(name, "fastest") == 0) {
        return "picks the variant that suits the input";
    }
    return idea(entry->problem, name);
}

/* Each item of the column is "SHARE FILE:LINE: SOURCE", as docs/formats.md has it. */
static void append_lines(const char *hottest_lines, GString *out) {
    g_auto(GStrv) items = g_strsplit(hottest_lines, LINE_SEPARATOR, -1);
    g_string_append(out, "<dl class=lines>");
    for (char **item = items; *item != NULL; item++) {
        const char *source = "";
        char *end_of_place = strstr(*item, ": ");
        if (end_of_place != NULL) {
            *end_of_place = '\0';
            source = end_of_place + 2;
        }
        page_append(out, "<dt>%s<dd><code>%s</code>", *item, source);
    }
    g_string_append(out, "</dl>\n");
}

static void append_counts(Counted counted, GString *out) {
    const ContestantResult *one = counted.contestant;
    g_autofree char *input = case_describe_input_in_full(counted.case_result);
    g_autofree char *work = case_describe_work(counted.case_result);
    page_append(out, "<p class=remark>On %s, %s runs %s instructions", input, work,
                count_format(FIGURE_INSTRUCTIONS, contestant_instructions(one)).text);
    if (*one->hottest != '\0') {
        page_append(out, ". By function: %s", one->hottest);
    }
    g_string_append(out, ".</p>\n");
    if (has_lines(counted)) {
        append_lines(one->hottest_lines, out);
    }
}

/* Says how to get the hottest lines. A link takes the reader straight to one variant, so each
 * variant repeats this hint. Older results do not say where a problem's folder is. */
static void append_hint(const VariantEntry *entry, bool is_built_in, GString *out) {
    g_string_append(out,
                    "<p class=remark>This run has no hottest lines for it. <code>gridlab explain");
    const bool is_variant = entry->first->role == ROLE_VARIANT;
    if (is_variant && (is_built_in || *entry->folder != '\0')) {
        g_autofree char *problem = format_for_shell(is_built_in ? entry->problem : entry->folder);
        g_autofree char *name = format_for_shell(entry->first->name);
        page_append(out, " %s %s", problem, name);
    }
    g_string_append(out, "</code> shows them.</p>\n");
}

static void append_entry(const VariantEntry *entry, Palette *palette, VariantIdea *idea,
                         GString *out) {
    page_append(out,
                "<section id=\"%s\">\n<h3 class=swatch style=\"--colour:#%06x\">%s "
                "<small>%s</small></h3>\n",
                entry->id, palette_paint(palette, entry->problem, entry->first->name).rgb,
                entry->first->name, entry->problem);
    const char *phrase = idea_of(entry, idea);
    if (phrase != NULL) {
        page_append(out, "<p class=idea>%s.</p>\n", phrase);
    }
    bool shows_lines = false;
    for (guint i = 0; i < entry->counted_count; i++) {
        append_counts(entry->counted[i], out);
        shows_lines |= has_lines(entry->counted[i]);
    }
    if (!shows_lines) {
        append_hint(entry, phrase != NULL, out);
    }
    g_string_append(out, "</section>\n");
}

void report_append_variants(const Results *results, Palette *palette, VariantIdea *idea,
                            GString *out) {
    g_autoptr(GPtrArray) entries = list_entries(results);
    g_string_append(out, "<h2 id=\"counts\">Variants</h2>\n"
                         "<p>Each variant is one idea. Its hottest lines are those that run the "
                         "most instructions.</p>\n<div class=variants>\n");
    for (guint e = 0; e < entries->len; e++) {
        append_entry(g_ptr_array_index(entries, e), palette, idea, out);
    }
    g_string_append(out, "</div>\n");
}
