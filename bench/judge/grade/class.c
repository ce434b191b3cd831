#include "bench/judge/grade/class.h"

#include <math.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/pool.h"
#include "bench/core/compile/entry_points.h"

static void clear_entry(gpointer item) {
    ClassEntry *entry = item;
    g_free(entry->path);
    g_free(entry->folder);
    judgement_clear(&entry->judgement);
    g_free(entry->trouble);
}

Class class_new(Judging judging) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(ClassEntry));
    g_array_set_clear_func(entries, clear_entry);
    return (Class){.judging = judging, .entries = entries, .percent = 100};
}

void class_clear(Class *class) {
    g_array_unref(class->entries);
    judging_clear(&class->judging);
}

/* The search for a class's programs. */
typedef struct {
    GArray *entries;
    GHashTable *seen; /* the absolute path of each entry */
    bool has_source;
} ProgramSearch;

/* `folder` is as in ClassEntry. */
static void add_entry(ProgramSearch *search, const char *path, const char *folder) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_hash_table_add(search->seen, g_strdup(absolute))) {
        return;
    }
    g_autofree char *real = file_real_path(path);
    g_autofree char *parent = g_path_get_dirname(real != NULL ? real : absolute);
    sandbox_hide(parent);
    search->has_source |= !g_file_test(path, G_FILE_TEST_IS_DIR);
    const ClassEntry entry = {.path = g_strdup(path), .folder = g_strdup(folder), .median_ns = NAN};
    g_array_append_val(search->entries, entry);
}

static bool is_header(const char *path) {
    return pattern_found("\\.h(h|pp|xx)?$", path);
}

static bool is_source(const char *path) {
    return language_of_file(path) != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool has_any(const GPtrArray *paths, bool (*test)(const char *path)) {
    for (guint i = 0; i < paths->len; i++) {
        if (!file_is_hidden(g_ptr_array_index(paths, i)) && test(g_ptr_array_index(paths, i))) {
            return true;
        }
    }
    return false;
}

/* What a folder is taken for, until its entry points show more. */
typedef enum {
    FOLDER_OF_CLASS,   /* it is the only path that the user gave */
    FOLDER_OF_STUDENT, /* it is one of several paths, or lies in a class's or a group's folder */
    FOLDER_BESIDE_SOURCES,
} FolderUse;

/* Whether the folder holds a single program, which needs exactly one entry point. A class in which
 * only one student has written a main has one too. So a folder that was given alone counts as one
 * program only if its entry point lies directly in it and is called main. */
static bool is_one_program(const GPtrArray *entry_points, const GPtrArray *paths, FolderUse use) {
    if (entry_points->len != 1) {
        return false;
    }
    const char *entry = g_ptr_array_index(entry_points, 0);
    return use != FOLDER_OF_CLASS ||
           (source_is_called_main(entry) &&
            g_ptr_array_find_with_equal_func((GPtrArray *)paths, entry, g_str_equal, NULL));
}

/* Adds the programs in the folder. Hidden names and links to folders are passed over. A folder that
 * has headers and no sources is shared by the class, and is no student's. */
// NOLINTNEXTLINE(misc-no-recursion): it follows no link, so the length of a path bounds it
static bool add_folder(ProgramSearch *search, const char *folder, FolderUse use, GError **error) {
    g_autoptr(GPtrArray) paths = file_list_all(folder, "", error);
    g_autoptr(GPtrArray) sources = paths != NULL ? sources_in_folder(folder, error) : NULL;
    if (sources == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) entry_points = entry_points_among(sources);
    if (is_one_program(entry_points, paths, use)) {
        add_entry(search, g_ptr_array_index(entry_points, 0), folder);
        return true;
    }
    if (sources->len == 0 && use == FOLDER_OF_STUDENT) {
        if (!has_any(paths, is_header)) {
            add_entry(search, folder, NULL);
        }
        return true;
    }
    const bool holds_students =
        use == FOLDER_OF_CLASS || (use == FOLDER_OF_STUDENT && !has_any(paths, is_source));
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (file_is_hidden(path) || folder_is_generated(path)) {
            continue;
        }
        if (is_source(path)) {
            add_entry(search, path, NULL);
        } else if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            continue;
        } else if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            say("warning: %s is a link to a folder, which is graded only if you name it", path);
        } else if (!add_folder(search, path,
                               holds_students ? FOLDER_OF_STUDENT : FOLDER_BESIDE_SOURCES, error)) {
            return false;
        }
    }
    return true;
}

bool class_add_programs(Class *class, char *const *words, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ProgramSearch search = {.entries = class->entries, .seen = seen};
    const FolderUse use = words[1] == NULL ? FOLDER_OF_CLASS : FOLDER_OF_STUDENT;
    for (char *const *word = words; *word != NULL; word++) {
        if (g_file_test(*word, G_FILE_TEST_IS_DIR)) {
            if (!add_folder(&search, *word, use, error)) {
                return false;
            }
        } else if (g_file_test(*word, G_FILE_TEST_IS_REGULAR)) {
            add_entry(&search, *word, NULL);
        } else {
            return file_check_usable(*word, error) &&
                   failure(error, EXIT_USAGE, "there is no file or folder %s", *word);
        }
    }
    return search.has_source ||
           failure(error, EXIT_USAGE, "%s has no source file of a known language", words[0]);
}

static Judgement judge_without_source(const char *folder) {
    const char *cause = "the folder has no source file of a known language";
    return (Judgement){.subject = subject_new(SUBJECT_PROGRAM, NULL, folder),
                       .outcome = outcome_new(OUTCOME_NOT_COMPILED, "%s", cause),
                       .cause = g_strdup(cause),
                       .report =
                           g_strdup_printf("%s: %s.\n", outcome_name(OUTCOME_NOT_COMPILED), cause)};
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
    ClassEntry *entry = class_entry(class, index);
    g_autoptr(GError) cause = NULL;
    Judging judging = class->judging;
    judging.opening.language = language_for(entry->path, judging.opening.language);
    judging.opening.folder = entry->folder;
    if (g_file_test(entry->path, G_FILE_TEST_IS_DIR)) {
        entry->judgement = judge_without_source(entry->path);
    } else {
        judging_check(&judging, entry->path, &entry->judgement, &cause);
    }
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

/* Keeps the other programs from reading this one's sources. A header that the user named, as
 * through a shell's *, is shared by the class and stays readable. */
static bool hide_from_classmates(const ClassEntry *entry, GError **error) {
    if (entry->folder == NULL) {
        if (!is_header(entry->path) && !g_file_test(entry->path, G_FILE_TEST_IS_DIR)) {
            sandbox_add_submission(entry->path);
        }
        return true;
    }
    g_autoptr(GPtrArray) sources = sources_in_folder(entry->folder, error);
    for (guint i = 0; sources != NULL && i < sources->len; i++) {
        sandbox_add_submission(g_ptr_array_index(sources, i));
    }
    return sources != NULL;
}

/* The task's own programs are opened before anything is hidden, because they may need the files
 * that lie beside them. */
bool class_prepare(Class *class, GError **error) {
    Judging *judging = &class->judging;
    if (!judging_prepare(judging, error) || !task_hide_variants(judging->task, error)) {
        return false;
    }
    for (guint i = 0; i < class->entries->len; i++) {
        if (!hide_from_classmates(class_entry(class, i), error)) {
            return false;
        }
    }
    const Test *disputed = judging_first_dispute(judging);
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
