#include "bench/grade/class.h"

#include <math.h>
#include <unistd.h>

#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/pattern.h"
#include "bench/support/pool.h"

static void clear_entry(gpointer item) {
    Entry *entry = item;
    g_free(entry->path);
    judgement_clear(&entry->judgement);
    g_free(entry->trouble);
}

Class class_new(Judging judging) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    return (Class){.judging = judging, .entries = entries, .percent = 100};
}

void class_clear(Class *class) {
    g_array_unref(class->entries);
    judging_clear(&class->judging);
}

/* `seen` has the absolute path of each entry. */
static void add_file(GArray *entries, GHashTable *seen, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_hash_table_add(seen, g_strdup(absolute))) {
        return;
    }
    g_autofree char *real = file_real_path(path);
    g_autofree char *folder = g_path_get_dirname(real != NULL ? real : absolute);
    sandbox_hide(folder);
    g_array_append_vals(entries, &(Entry){.path = g_strdup(path), .median_ns = NAN}, 1);
}

/* A class often has a folder for each student. Hidden names and links to folders are passed over.
 */
static bool add_folder(GArray *entries, GHashTable *seen, const char *top, GError **error) {
    g_autoptr(GPtrArray) paths = file_list_all(top, "", error);
    bool going = paths != NULL;
    for (guint i = 0; going && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (file_is_hidden(path)) {
            continue;
        }
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && language_of_file(path) != NULL) {
            add_file(entries, seen, path);
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            going = file_list_into(paths, path, error);
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            say("warning: %s is a link to a folder, which is graded only if you name it", path);
        } else if (language_of_file(path) != NULL) {
            going = file_check_usable(path, error);
        }
    }
    return going;
}

bool class_add_programs(Class *class, char *const *words, GError **error) {
    GArray *entries = class->entries;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *const *word = words; *word != NULL; word++) {
        if (g_file_test(*word, G_FILE_TEST_IS_DIR)) {
            if (!add_folder(entries, seen, *word, error)) {
                return false;
            }
        } else if (g_file_test(*word, G_FILE_TEST_IS_REGULAR)) {
            add_file(entries, seen, *word);
        } else {
            return file_check_usable(*word, error) &&
                   failure(error, EXIT_USAGE, "there is no file or folder %s", *word);
        }
    }
    return entries->len > 0 ||
           failure(error, EXIT_USAGE, "%s has no source file of a known language", words[0]);
}

/* A class may mix languages, so --language is only for the files that it can be meant for. */
static const Language *language_for(const char *path, const Language *wanted) {
    const Language *own = language_of_file(path);
    if (wanted != NULL && own != NULL && g_strcmp0(own->faster, wanted->option) != 0) {
        return NULL;
    }
    return wanted;
}

/* What goes wrong with one program's tools must not cost the others their verdicts. */
static bool check_one(void *context, guint index, GError **error) {
    Class *class = context;
    Entry *entry = class_entry(class, index);
    g_autoptr(GError) cause = NULL;
    Judging judging = class->judging;
    judging.opening.language = language_for(entry->path, judging.opening.language);
    judging_check(&judging, entry->path, &entry->judgement, &cause);
    if (cause != NULL && failure_status(cause) == EXIT_INTERRUPTED) {
        return interrupt_check(error);
    }
    entry->trouble = cause != NULL ? format_printable(cause->message, false) : NULL;
    if (!isatty(STDERR_FILENO)) {
        say("[%d/%u] %s: %s", g_atomic_int_add(&class->checked, 1) + 1, class->entries->len,
            entry->path,
            cause != NULL ? "not checked" : outcome_name(entry->judgement.outcome.kind));
    }
    return true;
}

/* A folder's own programs are opened first, while a program may still load the files beside it. A
 * header among the words, as from a shell's *, is the class's and nobody's submission. */
bool class_prepare(Class *class, GError **error) {
    Judging *judging = &class->judging;
    if (!judging_prepare(judging, error) || !task_hide_variants(judging->task, error)) {
        return false;
    }
    for (guint i = 0; i < class->entries->len; i++) {
        const char *path = class_entry(class, i)->path;
        if (!pattern_found("\\.h(h|pp|xx)?$", path)) {
            sandbox_add_submission(path);
        }
    }
    const Example *disputed =
        judging->task->problem == NULL ? examples_first_dispute(&judging->examples) : NULL;
    return disputed == NULL ||
           failure(error, EXIT_USAGE, "nobody can be graded: %s", disputed->answer.dispute);
}

bool class_check(Class *class, GError **error) {
    return pool_run(class->entries->len, check_one, class, "checking the programs", error);
}

ExitStatus class_status(const Class *class) {
    ExitStatus status = EXIT_OK;
    for (guint i = 0; i < class->entries->len; i++) {
        if (class_entry(class, i)->trouble != NULL) {
            return EXIT_SYSTEM;
        }
        if (!entry_passed(class_entry(class, i))) {
            status = EXIT_WRONG;
        }
    }
    return status;
}
