#include "bench/subject/own_code.h"

#include "bench/subject/native.h"
#include "bench/support/files.h"
#include "bench/support/scratch.h"

enum { LARGEST_SOURCE = 64 << 20 };

static void take_compiler_messages(Subject *subject, char *messages) {
    subject->compiler_messages = messages;
    if (messages == NULL) {
        return;
    }
    const char *line = strstr(messages, "rror") != NULL ? strstr(messages, "rror") : messages;
    while (line > messages && line[-1] != '\n') {
        line--;
    }
    /* The folder, which may be the cache's, would only hide the cause. */
    const char *slash = *line == '/' ? g_strrstr_len(line, (gssize)strcspn(line, ":"), "/") : NULL;
    line = slash != NULL ? slash + 1 : line;
    subject->unfit =
        outcome_new(OUTCOME_NOT_BUILT, "does not compile: %.*s", (int)strcspn(line, "\n"), line);
}

static bool build_native(Subject *subject, const char *path, const Opening *opening,
                         const Checkout *checkout, GError **error) {
    const NativeSource source = {path,
                                 subject->language,
                                 opening->recipe,
                                 checkout,
                                 subject->kind == SUBJECT_SOLVER,
                                 opening->purpose};
    NativeBuild build = {0};
    const bool built = native_build(&source, &build, error);
    subject->recipe = g_strdup(opening->recipe);
    subject->layouts = build.files;
    subject->argv = build.files != NULL ? g_strdupv((char *[]){build.files[0], NULL}) : NULL;
    subject->compiler = build.compiler;
    subject->flags = build.flags;
    subject->fingerprint = build.fingerprint;
    take_compiler_messages(subject, build.messages);
    return built;
}

static bool build_other(Subject *program, const char *path, GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    Compilation compilation = {.problem = program->problem, .source = path, .folder = folder};
    const bool built = folder != NULL && program->language->build(&compilation, error);
    program->argv = compilation.argv;
    take_compiler_messages(program, compilation.messages);
    return built;
}

static bool open_executable(Subject *program, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
        return failure(error, EXIT_USAGE,
                       "%s is not executable, nor a .c, .cpp, .py, .java or .so file",
                       program->name);
    }
    g_autoptr(GString) start = file_read(path, 256, NULL);
    if (start != NULL && g_str_has_prefix(start->str, "#!") &&
        start->str[strcspn(start->str, "\r\n")] == '\r') {
        return failure(error, EXIT_USAGE, "%s has Windows line endings, which break its #! line",
                       program->name);
    }
    program->argv = g_strdupv((char *[]){(char *)path, NULL});
    program->language = language_of_command(path);
    return true;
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
    subject->language = language_of_file(path);
    if (is_solver(path, opening->wanted)) {
        subject->kind = SUBJECT_SOLVER;
        subject->build = opening->defaults.build;
        if (subject->problem->solver_input == NULL) {
            return failure(error, EXIT_USAGE, "%s takes no solvers: it needs `solver_input`",
                           subject->problem->name);
        }
    }
    if (subject_takes_recipe(path)) {
        return build_native(subject, path, opening, checkout, error);
    }
    if (subject->kind == SUBJECT_SOLVER) {
        subject->language = language_of_command(path);
        subject->layouts = g_strdupv((char *[]){(char *)path, NULL});
        return strstr(path, ".so") != NULL ||
               failure(error, EXIT_USAGE, "a solver is a .c, .cpp or .so file, and %s is not",
                       subject->name);
    }
    return subject->language != NULL ? build_other(subject, path, error)
                                     : open_executable(subject, path, error);
}

static bool open_revision(Subject *subject, const char *given, const Opening *opening,
                          GError **error) {
    g_auto(Checkout) checkout = {0};
    if (!git_check_out(given, opening->revision, &checkout, error)) {
        return false;
    }
    subject->commit = g_strndup(checkout.commit, 12);
    if (checkout.path == NULL) {
        subject->unfit = outcome_new(OUTCOME_NOT_BUILT, "the revision %s has no file %s",
                                     opening->revision, given);
        return true;
    }
    return open_file(subject, checkout.path, opening, &checkout, error);
}

/* Words are split as a shell would split them, but nothing is expanded. */
static bool open_command(Subject *program, GError **error) {
    g_autofree char *found = g_shell_parse_argv(program->name, NULL, &program->argv, NULL)
                                 ? g_find_program_in_path(program->argv[0])
                                 : NULL;
    if (found == NULL) {
        return failure(error, EXIT_USAGE,
                       "'%s' is neither a file nor a command in PATH, nor a variant of %s",
                       program->name, program->problem->name);
    }
    program->language = language_of_command(found);
    g_free(program->argv[0]);
    program->argv[0] = g_canonicalize_filename(found, NULL);
    return true;
}

static void add_if_file(const char *word, GChecksum *checksum) {
    if (g_file_test(word, G_FILE_TEST_IS_REGULAR)) {
        file_checksum(word, checksum, NULL);
    }
}

/* Every file that the command names counts, also inside a word as in sh -c './a | tail'. */
static char *fingerprint(const Subject *subject) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    add_if_file(subject->name, checksum);
    for (char **word = subject->argv; word != NULL && *word != NULL; word++) {
        add_if_file(*word, checksum);
        g_auto(GStrv) parts = g_strsplit_set(*word, " =;|&<'\"", -1);
        for (char **part = parts; *part != NULL && parts[1] != NULL; part++) {
            add_if_file(*part, checksum);
        }
    }
    return g_strdup(g_checksum_get_string(checksum));
}

Subject *subject_open(const char *given, const Opening *opening, GError **error) {
    const bool is_file = g_file_test(given, G_FILE_TEST_IS_REGULAR);
    if (!is_file && opening->revision == NULL && opening->wanted == WANTED_ANY &&
        subject_variant_valid(opening->problem, given, NULL)) {
        g_autoptr(Subject) variant = subject_variant(opening->problem, given, opening->defaults);
        g_free(variant->name);
        variant->name = g_strdup(given);
        return isa_supported(variant->isa) ||
                       failure(error, EXIT_USAGE, "this machine cannot run %s", given)
                   ? g_steal_pointer(&variant)
                   : NULL;
    }
    g_autofree char *name = g_strjoin("@", given, opening->revision, NULL);
    g_autofree char *path = g_canonicalize_filename(given, NULL);
    g_autoptr(Subject) subject = subject_new(SUBJECT_PROGRAM, opening->problem, name);
    bool opened = false;
    if (opening->revision != NULL) {
        opened = open_revision(subject, given, opening, error);
    } else if (is_file) {
        opened = open_file(subject, path, opening, NULL, error);
        subject->commit = opened && opening->purpose == PURPOSE_TIME ? git_describe(path) : NULL;
    } else if (opening->wanted == WANTED_SOLVER) {
        failure(error, EXIT_USAGE, "there is no file %s", given);
    } else {
        opened = open_command(subject, error);
    }
    if (opened && subject->fingerprint == NULL) {
        subject->fingerprint = fingerprint(subject);
    }
    return opened ? g_steal_pointer(&subject) : NULL;
}

bool subject_takes_recipe(const char *given) {
    const Language *language = language_of_file(given);
    return language != NULL && language->recipe != NULL;
}

void subject_name_recipe(Subject *subject, const char *recipe) {
    g_autofree char *plain = subject->name;
    subject->name = g_strdup_printf("%s [%s]", plain, recipe);
}
