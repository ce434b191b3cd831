#include "bench/subject/program.h"

#include "bench/support/files.h"
#include "bench/support/scratch.h"

static bool build_source(Subject *program, const char *path, GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    Compilation compilation = {.problem = program->problem, .source = path, .folder = folder};
    const bool built = folder != NULL && program->language->build(&compilation, error);
    program->argv = compilation.argv;
    program->compiler_messages = compilation.messages;
    return built;
}

static bool open_file(Subject *program, GError **error) {
    g_autofree char *path = g_canonicalize_filename(program->name, NULL);
    program->language = language_of_file(path);
    if (program->language != NULL) {
        return build_source(program, path, error);
    }
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
        return failure(error, EXIT_USAGE, "%s is not executable, nor a .c, .cpp, .py or .java file",
                       program->name);
    }
    g_autoptr(GString) start = file_read(path, 256, NULL);
    if (start != NULL && g_str_has_prefix(start->str, "#!") &&
        start->str[strcspn(start->str, "\r\n")] == '\r') {
        return failure(error, EXIT_USAGE, "%s has Windows line endings, which break its #! line",
                       program->name);
    }
    program->argv = g_strdupv((char *[]){path, NULL});
    program->language = language_of_command(path);
    return true;
}

/* Words are split as a shell would split them, but nothing is expanded. */
static bool open_command(Subject *program, GError **error) {
    g_autofree char *found = g_shell_parse_argv(program->name, NULL, &program->argv, NULL)
                                 ? g_find_program_in_path(program->argv[0])
                                 : NULL;
    if (found == NULL) {
        return failure(error, EXIT_USAGE, "'%s' is neither a file nor a command in PATH",
                       program->name);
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

/* Every file that the command names counts, also inside a word as in sh -c './a | tail'. For C and
 * C++ that is the executable, which covers the headers. */
static char *fingerprint(const Subject *program) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    add_if_file(program->name, checksum);
    for (char **word = program->argv; word != NULL && *word != NULL; word++) {
        add_if_file(*word, checksum);
        g_auto(GStrv) parts = g_strsplit_set(*word, " =;|&<'\"", -1);
        for (char **part = parts; *part != NULL && parts[1] != NULL; part++) {
            add_if_file(*part, checksum);
        }
    }
    return g_strdup(g_checksum_get_string(checksum));
}

Subject *program_open(const Problem *problem, const char *given, GError **error) {
    g_autoptr(Subject) program = subject_new(SUBJECT_PROGRAM, problem, given);
    const bool opened = g_file_test(given, G_FILE_TEST_IS_REGULAR) ? open_file(program, error)
                                                                   : open_command(program, error);
    if (!opened) {
        return NULL;
    }
    program->fingerprint = fingerprint(program);
    return g_steal_pointer(&program);
}
