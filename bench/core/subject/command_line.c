#include "bench/core/subject/command_line.h"

#include "bench/core/base/pattern.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/toolchain.h"

/* Refuses what only a shell would understand. Without one, a redirection or a pipe would become
 * arguments, and the program would run on something else than the user meant. */
static bool check_syntax(const char *command, GError **error) {
    g_autoptr(GRegex) quoted =
        g_regex_new("\\\\.|'[^']*'|\"(?:\\\\.|[^\"\\\\])*\"", G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(quoted, command, -1, 0, "", 0, NULL);
    const char *sign = bare != NULL ? strpbrk(bare, "<>|&;") : NULL;
    if (sign != NULL) {
        return failure(
            error, EXIT_USAGE, "'%s' has a '%c', but no shell runs it. %s", command, *sign,
            *sign == '<' ? "gridlab gives the program its input; to time it on a file of "
                           "yours, use --input FILE"
                         : "If you need one, write \"sh -c 'COMMAND'\"");
    }
    return !pattern_found("^\\s*[A-Za-z_]\\w*=", command) ||
           failure(error, EXIT_USAGE, "'%s' sets a variable, but no shell runs it. Write 'env %s'",
                   command, command);
}

/* Whether a word is meant as a path. A bare word that happens to name a folder is not. */
static bool names_path(const char *word) {
    return g_file_test(word, G_FILE_TEST_IS_REGULAR) ||
           (g_file_test(word, G_FILE_TEST_IS_DIR) && (strchr(word, '/') != NULL || *word == '.'));
}

/* The program starts in another folder, so it gets an absolute path. A new string. */
static char *take_path(ProgramFiles *files, const char *word) {
    char *absolute = g_canonicalize_filename(word, NULL);
    program_files_add_named(files, absolute);
    return absolute;
}

static gboolean take_path_in_script(const GMatchInfo *match, GString *script, gpointer files) {
    g_autofree char *word = g_match_info_fetch(match, 0);
    g_autofree char *bare = g_shell_unquote(word, NULL);
    if (bare == NULL || !g_file_test(bare, G_FILE_TEST_IS_REGULAR)) {
        g_string_append(script, word);
        return FALSE;
    }
    g_autofree char *absolute = take_path(files, bare);
    g_autofree char *quoted = g_shell_quote(absolute);
    g_string_append(script, quoted);
    return FALSE;
}

/* A path may be a word, the value in a word NAME=VALUE, or a word of the script after `sh -c`. */
static char *take_paths_in(ProgramFiles *files, const char *word, bool is_script) {
    const char *value = strchr(word, '=');
    if (is_script) {
        g_autoptr(GRegex) words =
            g_regex_new("(?:'[^']*'|\"[^\"$`]*\"|[^\\s'\";|&<>()=])+", G_REGEX_RAW, 0, NULL);
        return g_regex_replace_eval(words, word, -1, 0, 0, take_path_in_script, files, NULL);
    }
    if (names_path(word)) {
        return take_path(files, word);
    }
    if (value != NULL && names_path(value + 1)) {
        g_autofree char *absolute = take_path(files, value + 1);
        return g_strdup_printf("%.*s=%s", (int)(value - word), word, absolute);
    }
    return g_strdup(word);
}

/* Outside the sandbox the program starts in the working folder, so its words stay as they are. */
static void take_paths(Subject *program) {
    GStrv argv = program->user->argv;
    g_auto(ProgramFiles) files = {0};
    program_files_add_named(&files, argv[0]);
    for (guint i = 1; argv[i] != NULL; i++) {
        const bool is_script = i >= 2 && strcmp(argv[i - 1], "-c") == 0 &&
                               pattern_found("(^|/)(ba|da|z)?sh$", argv[i - 2]);
        g_autofree char *absolute = take_paths_in(&files, argv[i], is_script);
        if (sandbox_is_on()) {
            g_free(argv[i]);
            argv[i] = g_steal_pointer(&absolute);
        }
    }
    program_files_allow(&files, NULL, program->user->access);
    program->fingerprint = program_files_checksum(&files);
}

bool command_line_open(Subject *program, GError **error) {
    if (!check_syntax(program->name, error)) {
        return false;
    }
    g_autofree char *found = g_shell_parse_argv(program->name, NULL, &program->user->argv, NULL)
                                 ? g_find_program_in_path(program->user->argv[0])
                                 : NULL;
    if (found == NULL && program->problem == NULL) {
        return failure(error, EXIT_USAGE, "'%s' is neither a file nor a command in PATH",
                       program->name);
    }
    if (found == NULL) {
        return failure(error, EXIT_USAGE,
                       "'%s' is neither a file nor a command in PATH, nor a variant of %s",
                       program->name, program->problem->name);
    }
    program->language = language_of_command(found);
    const bool is_interpreted = program->language->command != NULL;
    if (!is_interpreted) {
        program->user->layout_flaw = g_strdup("is given as a command");
    }
    const bool may_be_shim = strstr(found, "/shims/py") != NULL;
    g_autofree char *real = may_be_shim ? toolchain_real_python(found, error) : g_strdup(found);
    if (real != NULL) {
        g_free(program->user->argv[0]);
        program->user->argv[0] = g_canonicalize_filename(real, NULL);
        take_paths(program);
    }
    return real != NULL;
}
