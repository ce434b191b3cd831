#include "bench/subject/command_line.h"

#include "bench/compile/toolchain.h"

/* Without a shell these would become arguments, and the program would run on something else. */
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
    return !g_regex_match_simple("^\\s*[A-Za-z_]\\w*=", command, G_REGEX_RAW, 0) ||
           failure(error, EXIT_USAGE, "'%s' sets a variable, but no shell runs it. Write 'env %s'",
                   command, command);
}

bool command_line_open(Subject *program, GError **error) {
    if (!check_syntax(program->name, error)) {
        return false;
    }
    g_autofree char *found = g_shell_parse_argv(program->name, NULL, &program->argv, NULL)
                                 ? g_find_program_in_path(program->argv[0])
                                 : NULL;
    if (found == NULL) {
        return failure(error, EXIT_USAGE,
                       "'%s' is neither a file nor a command in PATH, nor a variant of %s",
                       program->name, program->problem->name);
    }
    program->language = language_of_command(found);
    const bool is_interpreted = program->language->command != NULL;
    if (!is_interpreted) {
        program->layout_flaw = g_strdup("is given as a command");
    }
    const bool may_be_shim = strstr(found, "/shims/py") != NULL;
    g_autofree char *real = may_be_shim ? toolchain_real_python(found, error) : g_strdup(found);
    if (real != NULL) {
        g_free(program->argv[0]);
        program->argv[0] = g_canonicalize_filename(real, NULL);
    }
    return real != NULL;
}
