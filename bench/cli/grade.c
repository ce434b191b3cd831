#include "bench/cli/grade.h"

#include <math.h>
#include <unistd.h>

#include "bench/present/page.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/pool.h"

typedef struct {
    JudgingOptions judging;
    char *format, *output;
    gboolean force;
} Given;

static void clear_entry(gpointer item) {
    Entry *entry = item;
    g_free(entry->path);
    g_clear_pointer(&entry->subject, subject_unref);
    subject_check_clear(&entry->check);
    g_free(entry->trouble);
}

static void class_clear(Class *class) {
    g_array_unref(class->entries);
    judging_clear(&class->judging);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Class, class_clear)

static void add_file(GArray *entries, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *other =
            g_canonicalize_filename(g_array_index(entries, Entry, i).path, NULL);
        if (strcmp(absolute, other) == 0) {
            return;
        }
    }
    g_array_append_vals(entries, &(Entry){.path = g_strdup(path), .median_ns = NAN}, 1);
}

/* A class often has a folder for each student. Hidden names and links to folders are passed over.
 */
static void add_folder(GArray *entries, const char *top) {
    g_autoptr(GPtrArray) paths = file_list(top, "");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (strrchr(path, '/')[1] == '.') {
            continue;
        }
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && language_of_file(path) != NULL) {
            add_file(entries, path);
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            g_ptr_array_extend_and_steal(paths, file_list(path, ""));
        }
    }
}

static bool list_programs(char *const *words, GArray *entries, GError **error) {
    for (char *const *word = words; *word != NULL; word++) {
        if (g_file_test(*word, G_FILE_TEST_IS_DIR)) {
            add_folder(entries, *word);
        } else if (g_file_test(*word, G_FILE_TEST_IS_REGULAR)) {
            add_file(entries, *word);
        } else {
            return failure(error, EXIT_USAGE, "there is no file or folder %s", *word);
        }
    }
    return entries->len > 0 ||
           failure(error, EXIT_USAGE, "%s has no source file of a known language", words[0]);
}

/* A class may mix languages, so --language is only for the files that it can be meant for. */
static const Language *language_for(const char *path, const Language *wanted) {
    const Language *own = language_of_file(path);
    return wanted != NULL && (own == NULL || g_strcmp0(own->faster, wanted->option) == 0) ? wanted
                                                                                          : NULL;
}

/* What goes wrong with one program's tools must not cost the others their verdicts. */
static bool check_one(void *context, guint index, GError **error) {
    Class *class = context;
    Entry *entry = &g_array_index(class->entries, Entry, index);
    g_autoptr(GError) cause = NULL;
    Judging judging = class->judging;
    judging.opening.language = language_for(entry->path, judging.opening.language);
    entry->subject = judging_check(&judging, entry->path, &entry->check, &cause);
    if (cause != NULL && failure_status(cause) == EXIT_INTERRUPTED) {
        return interrupt_check(error);
    }
    entry->trouble = cause != NULL ? format_printable(cause->message, false) : NULL;
    if (!isatty(STDERR_FILENO)) {
        say("[%d/%u] %s: %s", g_atomic_int_add(&class->checked, 1) + 1, class->entries->len,
            entry->path,
            cause != NULL ? "not checked" : outcome_name(entry->check.result.outcome.kind));
    }
    return true;
}

/* The ranked come first, and the others keep their order. */
static gint best_first(gconstpointer a, gconstpointer b) {
    const Entry *first = a;
    const Entry *second = b;
    if ((first->rank == 0) != (second->rank == 0) || first->rank == 0) {
        return (first->rank == 0) - (second->rank == 0);
    }
    return first->rank != second->rank
               ? (gint)first->rank - (gint)second->rank
               : (first->median_ns > second->median_ns) - (first->median_ns < second->median_ns);
}

static ExitStatus status_of(const GArray *entries) {
    ExitStatus status = EXIT_OK;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        status = MAX(status, entry->trouble != NULL ? EXIT_SYSTEM
                                                    : (entry_passed(entry) ? EXIT_OK : EXIT_WRONG));
    }
    return status;
}

/* Unless it may replace a file, it takes another name if `wanted` is taken. */
static bool write_page(const Class *class, const char *wanted, bool may_replace, GError **error) {
    g_autoptr(GString) page = grade_page(class, error);
    g_autofree char *path = NULL;
    if (page != NULL && !may_replace) {
        path = file_write_new(wanted, page, error);
    } else if (page != NULL && file_write(wanted, page, true, error)) {
        path = g_strdup(wanted);
    }
    if (path != NULL) {
        say("each program's report and smallest failing input are in %s", path);
    }
    return path != NULL;
}

static bool check_output(const char *output, bool may_replace, const GArray *entries,
                         GError **error) {
    for (guint i = 0; output != NULL && i < entries->len; i++) {
        if (!file_check_distinct(output, (char *[]){g_array_index(entries, Entry, i).path, NULL},
                                 error)) {
            return false;
        }
    }
    return file_check_writable(output != NULL ? output : "grade.html",
                               may_replace || output == NULL, error);
}

static bool grade(Call *call, const Given *given, GError **error) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_auto(Class) class = {.entries = entries, .percent = 100};
    g_array_set_clear_func(entries, clear_entry);
    OutputFormat format = OUTPUT_TABLE;
    const bool may_replace =
        given->force || (given->output != NULL && page_is_own(given->output, GRADE_TITLE));
    if (!judging_parse(&given->judging, &class.judging, error) ||
        !parse_problem(call->words[0], &class.judging.opening.problem, error) ||
        !parse_format(given->format, &format, error) ||
        !list_programs(call->words + 1, entries, error) ||
        !check_output(given->output, may_replace, entries, error)) {
        return false;
    }
    say("these programs run with limits, but this is not a sandbox: they can do whatever you can");
    interrupt_catch();
    if (!judging_prepare(&class.judging, error)) {
        return false;
    }
    g_autoptr(GError) stop = NULL;
    if (pool_run(entries->len, check_one, &class, "checking the programs", &stop)) {
        grade_rank(&class, call->line, &stop);
    }
    g_array_sort(entries, best_first);
    grade_print(&class, format);
    call->status = status_of(entries);
    const char *wanted = given->output != NULL ? given->output : "grade.html";
    /* An unfinished page never replaces another. */
    if (!write_page(&class, wanted, may_replace && given->output != NULL && stop == NULL, error)) {
        return false;
    }
    if (stop != NULL) {
        g_propagate_error(error, g_steal_pointer(&stop));
    }
    return *error == NULL;
}

static bool run(Call *call, GError **error) {
    Given given = {0};
    const GOptionEntry options[] = {
        JUDGING_OPTIONS(given.judging),
        OPTION("format", 0, given.format, "F", "table (the default), markdown or csv"),
        OPTION("output", 'o', given.output, "FILE",
               "Where the page goes (default: a new file here)"),
        FLAG("force", given.force,
             "Replace FILE even if it is not an earlier page of this command"),
        {0},
    };
    const bool done = call_parse(call, options, 2, G_MAXUINT, error) && grade(call, &given, error);
    options_free(options);
    return done;
}

const Command grade_command = {
    "grade", "PROBLEM FILE|FOLDER...",
    "Check a class's programs, and rank the right ones.\n"
    "Ctrl-C keeps the verdicts so far. They run with limits, but this is not a sandbox.",
    "gridlab grade trees submissions -o class.html", run};
