#include "bench/core/subject/command_line.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/toolchain.h"
#include "bench/core/subject/braces.h"

/* Patterns for the parts of a command that a shell takes as they are. */
#define ESCAPED "\\\\."
#define SINGLE_QUOTED "'[^']*'"
#define DOUBLE_QUOTED "\"(?:\\\\.|[^\"\\\\])*\""
#define DOUBLE_QUOTED_PLAINLY "\"(?:\\\\.|[^\"\\\\$`])*\""

#define SETS_VARIABLE "^\\s*[A-Za-z_]\\w*="

/* The words that start a command of the shell's own, and are no program in PATH. */
#define SHELL_WORDS                                                                                \
    "!|\\{|:|\\.|alias|cd|command|eval|exec|exit|export|hash|read|set|source|trap|type|ulimit|"    \
    "umask|"                                                                                       \
    "unset|wait"

/* Returns the command with one plain letter in place of each match, as a new string. */
static char *mask(const char *command, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    char *masked = g_regex_replace_literal(regex, command, -1, 0, "%", 0, NULL);
    return masked != NULL ? masked : g_strdup(command);
}

bool command_line_needs_shell(const char *text) {
    g_autofree char *bare = mask(text, ESCAPED "|" SINGLE_QUOTED "|" DOUBLE_QUOTED_PLAINLY);
    return pattern_found(
        "[|&;<>()$`*?[\n]|(^|\\s)[~#]|" SETS_VARIABLE "|^\\s*(" SHELL_WORDS ")(\\s|$)", bare);
}

/* Refuses what only a shell would understand. Without one, a redirection or a pipe would become
 * arguments, and the program would run on something else than the user meant. */
static bool check_syntax(const char *command, GError **error) {
    g_autofree char *bare = mask(command, ESCAPED "|" SINGLE_QUOTED "|" DOUBLE_QUOTED);
    const char *sign = strpbrk(bare, "<>|&;");
    if (sign != NULL) {
        return failure(
            error, EXIT_USAGE, "'%s' has a '%c', but no shell runs it. %s", command, *sign,
            *sign == '<' ? "gridlab gives the program its input; to time it on a file of "
                           "yours, use --input FILE"
                         : "If you need one, write \"sh -c 'COMMAND'\"");
    }
    return !pattern_found(SETS_VARIABLE, command) ||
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
        const GRegex *words = pattern_compiled("(?:'[^']*'|\"[^\"$`]*\"|[^\\s'\";|&<>()=])+");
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
static void take_paths(Subject *program, ProgramFiles *files) {
    GStrv argv = program->user->argv;
    for (guint i = 1; argv[i] != NULL; i++) {
        g_autofree char *absolute =
            take_paths_in(files, argv[i], subject_word_is_script(program, i));
        if (sandbox_is_on()) {
            g_free(argv[i]);
            argv[i] = g_steal_pointer(&absolute);
        }
    }
}

/* Lets a confined command reach the files that it names. `executable` may be NULL. */
static bool confine(Subject *program, const char *executable, GError **error) {
    UserPart *user = program->user;
    g_auto(ProgramFiles) files = {0};
    if (executable != NULL) {
        const bool may_be_shim = strstr(executable, "/shims/py") != NULL;
        g_autofree char *real =
            may_be_shim ? toolchain_real_python(executable, error) : g_strdup(executable);
        if (real == NULL) {
            return false;
        }
        g_free(user->argv[0]);
        user->argv[0] = g_canonicalize_filename(real, NULL);
    }
    program_files_add_named(&files, user->argv[0]);
    if (user->file != NULL) {
        program_files_add_named(&files, user->file);
    }
    take_paths(program, &files);
    program_files_allow(&files, NULL, user->access);
    program->fingerprint = program_files_checksum(&files);
    return true;
}

static bool split(Subject *program, const char *text, GError **error) {
    if (program->command != NULL && program->command->shell != NULL) {
        g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
        strv_builder_add_all(argv, program->command->shell);
        g_strv_builder_add_many(argv, "-c", text, NULL);
        program->user->argv = g_strv_builder_end(argv);
        return true;
    }
    return check_syntax(text, error) &&
           (g_shell_parse_argv(text, NULL, &program->user->argv, NULL) ||
            failure(error, EXIT_USAGE, "'%s' is no command: it is empty, or a quote is not closed",
                    program->name));
}

/* Whether a hook may yet make or change the program. */
static bool may_be_made_by_hook(const Subject *program) {
    const CommandOptions *command = program->command;
    return command != NULL && (command->setup != NULL || command->prepare != NULL);
}

/* For a command whose first word is no executable now. That is no mistake if a hook may make it, or
 * if a sweep has yet to fill the word in. */
static bool check_missing(const Subject *program, GError **error) {
    const Settings values = subject_values(program, NULL, NULL);
    g_autofree char *first = braces_fill_word(program->user->argv[0], &values);
    if (may_be_made_by_hook(program) || (program->command != NULL && strchr(first, '{') != NULL)) {
        return true;
    }
    if (strchr(first, '/') != NULL && g_file_test(first, G_FILE_TEST_IS_REGULAR)) {
        return failure(error, EXIT_USAGE, "%s is not executable", first);
    }
    if (g_file_test(first, G_FILE_TEST_IS_REGULAR)) {
        return failure(error, EXIT_USAGE, "'%s' is no command in PATH; for the file, write ./%s",
                       first, first);
    }
    return failure(error, EXIT_USAGE, "'%s' is neither a file nor a command in PATH%s%s", first,
                   program->problem != NULL ? ", nor a variant of " : "",
                   program->problem != NULL ? program->problem->name : "");
}

/* A command that runs as typed may read anything, so only its executable is known to be its own. */
static char *checksum_of_executable(const Subject *program, const char *executable) {
    const char *own = program->user->file != NULL ? program->user->file : executable;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (own != NULL && !may_be_made_by_hook(program)) {
        file_checksum(own, checksum, NULL);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

bool command_line_open(Subject *program, const char *text, const char *file, GError **error) {
    program->user->has_braces = true;
    program->user->file = g_strdup(file);
    if (!split(program, text, error)) {
        return false;
    }
    g_autofree char *executable = subject_executable(program, 0);
    if (executable == NULL && !check_missing(program, error)) {
        return false;
    }
    program->language = language_of_command(executable != NULL ? executable : "");
    const bool is_interpreted = program->language->command != NULL;
    if (!is_interpreted && executable != NULL && !sandbox_is_shared(executable)) {
        program->user->layout_flaw = g_strdup("is given as a command");
    }
    if (subject_runs_as_typed(program)) {
        program->fingerprint = checksum_of_executable(program, executable);
        return true;
    }
    return confine(program, executable, error);
}

/* ---- A command that starts with a file of a repository ---- */

/* Returns the first word as it was typed, with its quotes, as a new string. Returns NULL if `given`
 * is a file's name as it stands. */
static char *first_word(const char *given) {
    if (strpbrk(given, " \t") == NULL || g_file_test(given, G_FILE_TEST_EXISTS)) {
        return NULL;
    }
    g_autoptr(GPtrArray) words = pattern_find_all(
        "^\\s*((?:" ESCAPED "|" SINGLE_QUOTED "|" DOUBLE_QUOTED "|[^\\s'\"|&;<>])+)", given);
    return words->len > 0 ? g_ptr_array_steal_index(words, 0) : NULL;
}

char *command_line_file(const char *given) {
    g_autofree char *typed = first_word(given);
    char *file = typed != NULL ? g_shell_unquote(typed, NULL) : NULL;
    return file != NULL ? file : g_strdup(given);
}

/* A pipe may run the file twice, as in `lz4 -c a | lz4 -d`. A word without a slash names the file
 * only where a command starts, since elsewhere it may be an argument like any other. */
char *command_line_around_file(const char *given) {
    g_autofree char *typed = first_word(given);
    if (typed == NULL) {
        return NULL;
    }
    const char *path = g_str_has_prefix(typed, "./") ? typed + strlen("./") : typed;
    g_autofree char *escaped = g_regex_escape_string(path, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?:(?:^|[|&;(])\\s*\\K(?:\\./)?|(?<=\\s)(?:\\./)%s)%s(?=$|[\\s|&;<>)])",
                        strchr(path, '/') != NULL ? "?" : "", escaped);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return regex != NULL ? g_regex_replace_literal(regex, given, -1, 0, "{" FILE_NAME "}", 0, NULL)
                         : NULL;
}
