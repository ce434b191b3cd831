#include "bench/core/subject/preparation.h"

#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/subject/braces.h"

enum { SHOWN_BYTES = 2000 };

/* The commands of the setup that is in force and of the cleanup that is due. Either may be NULL. */
static GStrv setup_in_force, cleanup_due;

/* The last runs of two of the hooks. A server that one has started lives until its Child is
 * cleared. */
static Child last_setup, last_prepare;

bool preparation_is_needed(const Subject *subject) {
    const CommandOptions *command = subject->command;
    return command != NULL &&
           (command->setup != NULL || command->prepare != NULL || command->cleanup != NULL);
}

/* Returns the words that run the script under a shell, or NULL if there is no script. */
static GStrv hook_command(const CommandOptions *command, const char *script,
                          const Settings *values) {
    if (script == NULL) {
        return NULL;
    }
    g_autofree char *filled = braces_fill_script(script, values);
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    strv_builder_add_all(argv, command->shell != NULL ? command->shell : (GStrv)WORDS(USUAL_SHELL));
    g_strv_builder_add_many(argv, "-c", filled, NULL);
    return g_strv_builder_end(argv);
}

static bool blame_hook(const char *option, const Child *child, const char *messages_path,
                       GError **error) {
    g_autofree char *ending = ending_describe(&child->report);
    g_autoptr(GString) messages = file_read(messages_path, SHOWN_BYTES, NULL);
    g_autofree char *said =
        g_strstrip(format_printable(messages != NULL ? messages->str : "", true));
    return failure(error, EXIT_USAGE, "the command of %s %s%s%s", option, ending,
                   *said != '\0' ? ". It said:\n" : "", said);
}

/* The hook's messages go to a file, since a server would fill a pipe that nobody reads. */
static bool run_hook(const char *option, char *const *argv, Child *child, GError **error) {
    if (argv == NULL) {
        return true;
    }
    if (!scratch_open(error)) {
        return false;
    }
    g_autofree char *messages_path = scratch_new_path();
    g_autofree char *messages_order = g_strconcat("messages=", messages_path, NULL);
    const ChildCommand command = {.argv = (const char *const *)argv,
                                  .input = "/dev/null",
                                  .orders = WORDS("is_hook=1", "output=/dev/null", messages_order),
                                  .keeps_environment = true};
    const bool succeeded =
        child_start(command, child, error) && child_await_report(child, error) &&
        (child_succeeded(child) || blame_hook(option, child, messages_path, error));
    g_remove(messages_path);
    return succeeded;
}

static bool clean_up(GError **error) {
    g_auto(GStrv) cleanup = g_steal_pointer(&cleanup_due);
    g_clear_pointer(&setup_in_force, g_strfreev);
    g_auto(Child) child = {0};
    const bool cleaned = run_hook("--cleanup", cleanup, &child, error);
    child_clear(&last_prepare);
    child_clear(&last_setup);
    return cleaned;
}

static bool are_same_words(char *const *one, char *const *other) {
    return one == NULL || other == NULL
               ? one == other
               : g_strv_equal((const char *const *)one, (const char *const *)other);
}

/* A setup that has failed gets no cleanup, which might remove what the setup never made. One that
 * was interrupted does. */
static bool set_up(char *const *setup, char *const *cleanup, GError **error) {
    if (are_same_words(setup, setup_in_force) && are_same_words(cleanup, cleanup_due)) {
        return true;
    }
    if (!interrupt_check(error) || !clean_up(error) || !interrupt_check(error)) {
        return false;
    }
    const bool is_set_up = run_hook("--setup", setup, &last_setup, error);
    if (is_set_up || interrupt_seen()) {
        setup_in_force = g_strdupv((GStrv)setup);
        cleanup_due = g_strdupv((GStrv)cleanup);
    }
    return is_set_up;
}

bool preparation_run(const Subject *subject, const Settings *values, GError **error) {
    const CommandOptions *command = subject->command;
    if (command == NULL) {
        return true;
    }
    g_auto(GStrv) setup = hook_command(command, command->setup, values);
    g_auto(GStrv) prepare = hook_command(command, command->prepare, values);
    g_auto(GStrv) cleanup = hook_command(command, command->cleanup, values);
    return set_up(setup, cleanup, error) && run_hook("--prepare", prepare, &last_prepare, error);
}

bool preparation_finish(GError **error) {
    interrupt_forget();
    return clean_up(error);
}
