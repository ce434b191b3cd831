#include "bench/judge/grade/class_page.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/judge/grade/class_text.h"
#include "bench/report/pages/page.h"

enum { LARGEST_DOWNLOAD = 4 << 20 };

/* The length of the folders that every program's path starts with. */
static size_t shared_folders(const Class *class) {
    const char *first = class_entry(class, 0)->path;
    size_t length = strlen(first);
    for (guint i = 0; i < class->entries->len; i++) {
        const char *path = class_entry(class, i)->path;
        while (length > 0 && (first[length - 1] != '/' || strncmp(first, path, length) != 0)) {
            length--;
        }
    }
    return length;
}

/* The name of the download has all that tells the program from its classmates, as in
 * "kim-main.c-failing.in". */
static void append_download(const Class *class, const ClassEntry *entry, GString *page) {
    const Test *failing = entry->judgement.failing;
    g_autoptr(GBytes) input = failing != NULL ? test_input_bytes(failing, NULL) : NULL;
    if (input == NULL || g_bytes_get_size(input) > LARGEST_DOWNLOAD) {
        return;
    }
    g_autofree char *name = format_printable(entry->path + shared_folders(class), false);
    g_strdelimit(name, "/", '-');
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
    page_append(page,
                "<p><a download=\"%s-failing.in\" href=\"data:application/octet-stream;base64,%s\">"
                "Download this failing input</a></p>\n",
                name, encoded);
}

static void append_details(const Class *class, guint index, GString *page) {
    const ClassEntry *entry = class_entry(class, index);
    g_autofree char *name = format_printable(entry->path, false);
    g_autoptr(GString) report = g_string_new(entry->trouble);
    if (entry->judgement.subject != NULL) {
        g_string_append(report, entry->judgement.report);
    }
    g_autofree char *printable = format_printable(report->str, true);
    page_append(page,
                "<details%s><summary>%s: <b class=%s>%s</b></summary>\n<pre id=" ENTRY_ID
                ">%s</pre>\n",
                entry_passed(entry) ? "" : " open", name, entry_passed(entry) ? "passed" : "failed",
                entry_verdict(entry), index + 1, printable);
    append_download(class, entry, page);
    g_string_append(page, "</details>\n");
}

static GString *make_page(const Class *class, GError **error) {
    const Opening *opening = &class->judging.opening;
    g_autofree char *title = g_strconcat(GRADE_TITLE ": ", class->judging.task->name, NULL);
    g_autoptr(GString) page = g_string_new(NULL);
    page_append(page, "<h1>%s</h1>\n<p class=remark>%s.%s %s</p>\n", title,
                class->judging.task->title,
                opening->rules == RULES_CODETREE ? " Judged by CodeTree's rules." : "",
                sandbox_is_on() ? "Each program ran alone, in a sandbox."
                                : "The programs ran with limits, but in no sandbox.");
    class_append_table(class, STYLE_HTML, page);
    g_string_append(page, "<h2>Each program</h2>\n");
    for (guint i = 0; i < class->entries->len; i++) {
        append_details(class, i, page);
    }
    return page_make(title, WORDS("grade.css", "links.js", "sort.js"), page, error);
}

bool class_write_page(const Class *class, const char *wanted, bool may_replace, GError **error) {
    g_autoptr(GString) page = make_page(class, error);
    if (page == NULL) {
        return false;
    }
    g_autofree char *path = file_save(wanted, page, may_replace, error);
    if (path != NULL) {
        say("each program's report and smallest failing input are in %s", path);
    }
    return path != NULL;
}
