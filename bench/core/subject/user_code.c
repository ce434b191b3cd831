#include "bench/core/subject/user_code.h"

#include <elf.h>

#include "bench/core/base/files.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/entry_points.h"
#include "bench/core/compile/git.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/user_build.h"
#include "bench/core/subject/command_line.h"
#include "bench/core/subject/source_subject.h"
#include "variants/registry.h"

/* For an executable or a library, which runs where it lies. */
static void take_file(Subject *subject, const char *path) {
    g_auto(ProgramFiles) files = {0};
    program_files_add_named(&files, path);
    program_files_allow(&files, NULL, subject->user->access);
    subject->fingerprint = program_files_checksum(&files);
}

/* As an absolute path, which lies in the checkout if there is one. NULL if the program has no
 * folder of its own, or if at that revision its entry point lay elsewhere. */
static char *find_own_folder(const char *entry, const char *given, const Checkout *checkout) {
    if (given == NULL) {
        return NULL;
    }
    g_autofree char *folder =
        checkout != NULL ? checkout_path(checkout, given) : g_canonicalize_filename(given, NULL);
    return folder != NULL && file_is_within(entry, folder) ? g_steal_pointer(&folder) : NULL;
}

/* A revision is built with the harness that it had, since the two agree on what the harness calls.
 * A harness outside the repository serves every revision. */
static char *find_harness(const char *harness, const Checkout *checkout) {
    g_autofree char *own = checkout != NULL ? checkout_path(checkout, harness) : NULL;
    return g_strdup(own != NULL && g_file_test(own, G_FILE_TEST_EXISTS) ? own : harness);
}

/* `command` runs the file with arguments, as command_line_around_file gives it; or it is NULL. */
static bool open_executable(Subject *program, const char *path, const char *command,
                            GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
        return failure(error, EXIT_USAGE,
                       "%s is not executable, and its extension names no language; see --language",
                       program->name);
    }
    g_autoptr(GString) start = file_read(path, 256, NULL);
    if (start != NULL && g_str_has_prefix(start->str, "#!") &&
        start->str[strcspn(start->str, "\r\n")] == '\r') {
        return failure(error, EXIT_USAGE, "%s has Windows line endings, which break its #! line",
                       program->name);
    }
    if (!command_line_open(program, command != NULL ? command : "{" FILE_NAME "}", path, error)) {
        return false;
    }
    g_free(program->user->layout_flaw);
    program->user->layout_flaw = g_strdup("is given as an executable");
    return true;
}

/* Where no problem is named, `./build.py` is a command as it is in a shell, and not a source. */
static bool is_typed_script(const char *given, const Opening *opening) {
    return opening->command != NULL && opening->language == NULL && g_str_has_prefix(given, "./") &&
           g_file_test(given, G_FILE_TEST_IS_EXECUTABLE) && file_starts_with(given, "#!");
}

static bool is_solver(const char *path, WantedKind wanted) {
    if (wanted != WANTED_ANY) {
        return wanted == WANTED_SOLVER;
    }
    g_autoptr(GString) text =
        subject_takes_recipe(path) ? file_read(path, LARGEST_SOURCE, NULL) : NULL;
    return g_str_has_suffix(path, ".so") ||
           (text != NULL && (strstr(text->str, "gridlab_solve_") != NULL ||
                             strstr(text->str, "gridlab_solver.h") != NULL));
}

static bool open_file(Subject *subject, const char *path, const Opening *opening,
                      const Checkout *checkout, GError **error) {
    subject->language = opening->language != NULL ? opening->language : language_of_file(path);
    if (subject->problem != NULL && is_solver(path, opening->wanted)) {
        subject->kind = SUBJECT_SOLVER;
        subject->build = opening->defaults.build;
        if (subject->problem->solver_input == NULL) {
            return failure(error, EXIT_USAGE, "%s takes no solvers: it needs `solver_input`",
                           subject->problem->name);
        }
    }
    if (subject->language != NULL &&
        (subject->language->recipe != NULL || subject->kind == SUBJECT_PROGRAM)) {
        subject_add_source(subject)->recipe =
            subject->language->recipe != NULL ? g_strdup(opening->recipe) : NULL;
        if (subject->language->recipe != NULL && opening->harness != NULL) {
            subject->source->harness = find_harness(opening->harness, checkout);
            subject->build = opening->defaults.build;
        }
        subject->source->lines = opening->lines;
        subject->source->folder = find_own_folder(path, opening->folder, checkout);
        return source_subject_compile(subject, path, opening->purpose, checkout, error);
    }
    if (subject->kind == SUBJECT_SOLVER) {
        subject->language = language_of_command(path);
        take_file(subject, path);
        subject->user->layouts = g_strdupv((char *[]){(char *)path, NULL});
        subject->user->libraries = g_strdupv(subject->user->layouts);
        subject->user->layout_flaw = g_strdup("is given as a binary");
        return strstr(path, ".so") != NULL ||
               failure(error, EXIT_USAGE, "a solver is a .c, .cpp or .so file, and %s is not",
                       subject->name);
    }
    return open_executable(subject, path, NULL, error);
}

/* Opens a file in a copy of the repository. The program may load libraries from anywhere in that
 * copy, and none from the work tree. */
static bool open_in_copy(Subject *subject, const char *given, const char *path,
                         const Opening *opening, const Checkout *checkout, GError **error) {
    access_read(subject->user->access, checkout->copy);
    g_autofree char *command = command_line_around_file(given);
    const bool opened = command != NULL || is_typed_script(given, opening)
                            ? open_executable(subject, path, command, error)
                            : open_file(subject, path, opening, checkout, error);
    if (!opened) {
        return false;
    }
    g_auto(GStrv) own = subject->environment;
    g_auto(GStrv) search_paths = checkout_environment(checkout);
    g_autoptr(GStrvBuilder) environment = g_strv_builder_new();
    strv_builder_add_all(environment, own);
    strv_builder_add_all(environment, search_paths);
    subject->environment = g_strv_builder_end(environment);
    return true;
}

static void mention_absent_submodule(Subject *subject, const Checkout *checkout) {
    if (subject->compiler_messages != NULL && checkout->absent_submodule != NULL) {
        g_autofree char *messages = subject->compiler_messages;
        subject->compiler_messages =
            g_strdup_printf("%s\nThe submodule %s is empty: 'git submodule update --init' gets it.",
                            messages, checkout->absent_submodule);
    }
}

static bool open_revision(Subject *subject, const char *given, const Opening *opening,
                          GError **error) {
    g_autofree char *file = command_line_file(given);
    g_autofree char *folder = g_path_get_dirname(file);
    g_auto(Checkout) checkout = {0};
    if (!checkout_find(&checkout, folder, file, error) ||
        !checkout_to_read(&checkout, opening->revision, error)) {
        return false;
    }
    subject->commit = g_strndup(checkout.commit, 12);
    g_autofree char *path = checkout_find_file(&checkout, file);
    if (path == NULL) {
        subject->unfit = outcome_new(OUTCOME_NOT_COMPILED, "the revision %s has no file %s",
                                     opening->revision, file);
        return true;
    }
    const bool opened = open_in_copy(subject, given, path, opening, &checkout, error);
    mention_absent_submodule(subject, &checkout);
    return opened;
}

static bool copy_to_make(Subject *subject, const char *revision, Checkout *checkout,
                         GError **error) {
    if (!checkout_find(checkout, ".", "the working folder", error)) {
        return false;
    }
    if (revision == NULL) {
        subject->commit = git_describe(checkout->repository);
        return checkout_work_tree(checkout, error);
    }
    if (!checkout_to_build(checkout, revision, error)) {
        return false;
    }
    subject->commit = g_strndup(checkout->commit, 12);
    return true;
}

static bool open_made(Subject *subject, const char *given, const Opening *opening, GError **error) {
    g_auto(Checkout) checkout = {0};
    g_auto(UserBuild) build = {0};
    g_autofree char *file = command_line_file(given);
    if (!copy_to_make(subject, opening->revision, &checkout, error) ||
        !user_build_run(&build, &checkout, opening->make, file, error)) {
        return false;
    }
    if (build.messages != NULL) {
        subject->unfit = outcome_new(OUTCOME_NOT_COMPILED, "does not build");
        subject->compiler_messages = g_steal_pointer(&build.messages);
        mention_absent_submodule(subject, &checkout);
        return true;
    }
    if (build.artifact == NULL) {
        subject->unfit = outcome_new(
            OUTCOME_NOT_COMPILED,
            "the command of --make succeeded in %s, but made no file %s there",
            opening->revision != NULL ? opening->revision : "a copy of the work tree", file);
        return true;
    }
    if (!open_in_copy(subject, given, build.artifact, opening, &checkout, error)) {
        return false;
    }
    if (subject->source == NULL) {
        g_free(subject->user->layout_flaw);
        subject->user->layout_flaw = g_strdup("comes from --make, where layouts are not varied");
    }
    return true;
}

/* The sandbox knows the system calls of one processor, and would end such a program at its first.
 */
static bool check_word_size(const Subject *subject, GError **error) {
    if (subject->user->argv == NULL || !sandbox_is_on() || subject_runs_as_typed(subject) ||
        sizeof(void *) == sizeof(uint32_t)) {
        return true;
    }
    g_autoptr(GString) start = file_read(subject->user->argv[0], EI_NIDENT, NULL);
    if (start != NULL && g_str_has_prefix(start->str, ELFMAG) &&
        start->str[EI_CLASS] == ELFCLASS32) {
        return failure(error, EXIT_USAGE,
                       "%s is a 32-bit program, which the sandbox cannot run; " SANDBOX_HINT,
                       subject->name);
    }
    return true;
}

/* Opens a built-in variant under the name that was given, which may be an alias such as `baseline`.
 */
static Subject *open_variant(const char *given, const Opening *opening, GError **error) {
    g_autoptr(Subject) variant = subject_variant(opening->problem, given, opening->defaults);
    if (!isa_supported(variant->built->isa)) {
        failure(error, EXIT_USAGE, "this machine cannot run %s", given);
        return NULL;
    }
    g_free(variant->name);
    variant->name = g_strdup(given);
    return g_steal_pointer(&variant);
}

/* A file that can be neither compiled nor run must not hide the command of the same name. */
static bool is_program_file(const char *given) {
    g_autofree char *command = strchr(given, '/') == NULL ? g_find_program_in_path(given) : NULL;
    return g_file_test(given, G_FILE_TEST_IS_REGULAR) &&
           (command == NULL || language_of_file(given) != NULL ||
            g_file_test(given, G_FILE_TEST_IS_EXECUTABLE));
}

/* --resume must notice a change to a command or its options, even where --name hides that. */
static void add_options_to_fingerprint(Subject *subject, const char *given) {
    const CommandOptions *command = subject->command;
    g_autofree char *shell = command->shell != NULL ? g_strjoinv(" ", command->shell) : NULL;
    const char *const texts[] = {subject->fingerprint, given,           shell, command->setup,
                                 command->prepare,     command->cleanup};
    g_autoptr(GString) all = g_string_new(NULL);
    g_string_printf(all, "%d %d", command->ignores_failure, command->is_confined);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        g_string_append_printf(all, "\n%s", texts[i] != NULL ? texts[i] : "");
    }
    g_free(subject->fingerprint);
    subject->fingerprint = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

static void remember_opening(SourcePart *source, const char *given, const Opening *opening) {
    source->given = g_intern_string(given);
    source->opening = g_memdup2(opening, sizeof *opening);
    source->opening->folder = g_intern_string(opening->folder);
    source->opening->recipe = g_intern_string(opening->recipe);
    source->opening->revision = g_intern_string(opening->revision);
    source->opening->make = g_intern_string(opening->make);
}

static Subject *open_named(const char *given, const Opening *opening, GError **error) {
    const bool is_file = is_program_file(given);
    if (!is_file && opening->revision == NULL && opening->make == NULL &&
        opening->wanted == WANTED_ANY && opening->problem != NULL &&
        subject_variant_valid(opening->problem, given, NULL)) {
        return open_variant(given, opening, error);
    }
    const bool starts_with_path = given[strcspn(given, " /")] == '/';
    if ((is_file || starts_with_path) && !file_check_readable(given, error)) {
        return NULL;
    }
    const bool has_name = opening->command != NULL && opening->command->name != NULL;
    g_autofree char *name =
        g_strjoin("@", has_name ? opening->command->name : given, opening->revision, NULL);
    g_autofree char *path = g_canonicalize_filename(given, NULL);
    g_autoptr(Subject) subject = subject_new(SUBJECT_PROGRAM, opening->problem, name);
    subject->limits =
        opening->problem != NULL ? problem_run_limits(opening->problem) : opening->limits;
    subject->threads = MAX(opening->defaults.threads, 1);
    subject->command = opening->command;
    if (opening->problem != NULL && variant_reference_by(opening->problem, opening->rules) !=
                                        variant_reference(opening->problem)) {
        subject->rules = opening->rules;
    }
    bool opened = false;
    if (opening->make != NULL) {
        opened = open_made(subject, given, opening, error);
    } else if (opening->revision != NULL) {
        opened = open_revision(subject, given, opening, error);
    } else if (is_file) {
        opened = is_typed_script(given, opening) ? open_executable(subject, path, NULL, error)
                                                 : open_file(subject, path, opening, NULL, error);
        subject->commit = opened && opening->purpose == PURPOSE_TIME ? git_describe(path) : NULL;
    } else if (opening->wanted == WANTED_SOLVER) {
        failure(error, EXIT_USAGE, "there is no file %s", given);
    } else {
        opened = command_line_open(subject, given, NULL, error);
    }
    if (!opened || !check_word_size(subject, error)) {
        return NULL;
    }
    if (subject->source != NULL && subject->language->recipe != NULL) {
        remember_opening(subject->source, given, opening);
    }
    if (subject->command != NULL) {
        add_options_to_fingerprint(subject, given);
    }
    if (subject->threads > 1) {
        g_autofree char *count = g_strdup_printf("%u", subject->threads);
        subject->environment =
            g_environ_setenv(subject->environment, "OMP_NUM_THREADS", count, TRUE);
    }
    return g_steal_pointer(&subject);
}

/* A folder may have the name of a variant or a command, and a bare word then means that. */
static bool names_folder(const char *given, const Problem *problem) {
    g_autofree char *command = g_find_program_in_path(given);
    return g_file_test(given, G_FILE_TEST_IS_DIR) && command == NULL &&
           (problem == NULL || !subject_variant_valid(problem, given, NULL));
}

bool subject_word_is_file(const char *given) {
    return is_program_file(given) || names_folder(given, NULL);
}

Subject *subject_open(const char *given, const Opening *opening, GError **error) {
    if (!names_folder(given, opening->problem)) {
        return open_named(given, opening, error);
    }
    g_autoptr(GPtrArray) sources = sources_in_folder(given, error);
    if (sources == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) entry_points = entry_points_among(sources);
    if (entry_points->len != 1) {
        failure(
            error, EXIT_USAGE,
            "the folder %s is not one program: it has %u entry points, such as a file with main",
            given, entry_points->len);
        return NULL;
    }
    Opening in_folder = *opening;
    in_folder.folder = given;
    return open_named(g_ptr_array_index(entry_points, 0), &in_folder, error);
}

Subject *subject_reopen(const Subject *subject, const Language *language, Purpose purpose,
                        GError **error) {
    g_autoptr(Subject) again = subject_new(subject->kind, subject->problem, subject->name);
    again->limits = subject->limits;
    access_free(again->user->access);
    again->user->access = access_copy(subject->user->access);
    again->language = language;
    subject_add_source(again)->recipe = g_strdup(subject->source->recipe);
    again->source->lines = subject->source->lines;
    again->source->folder = g_strdup(subject->source->folder);
    again->source->harness = g_strdup(subject->source->harness);
    again->source->owns_its_crashes = TRUE;
    again->rules = subject->rules;
    again->build = subject->build;
    again->source->fallback_flags = subject->source->fallback_flags;
    again->source->lenient = subject->source->lenient;
    return source_subject_compile(again, subject->source->file, purpose, NULL, error)
               ? g_steal_pointer(&again)
               : NULL;
}

bool subject_takes_recipe(const char *given) {
    g_autoptr(GPtrArray) sources =
        g_file_test(given, G_FILE_TEST_IS_DIR) ? sources_in_folder(given, NULL) : NULL;
    g_autoptr(GPtrArray) entry_points = sources != NULL ? entry_points_among(sources) : NULL;
    const bool is_one_program = entry_points != NULL && entry_points->len == 1;
    return recipe_takes_source(is_one_program ? g_ptr_array_index(entry_points, 0) : given);
}

void subject_name_recipe(Subject *subject, const char *recipe) {
    g_autofree char *plain = subject->name;
    subject->name = g_strdup_printf("%s [%s]", plain, recipe);
}
