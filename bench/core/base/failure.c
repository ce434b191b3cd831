#include "bench/core/base/failure.h"

#include <errno.h>

#include "bench/core/base/format.h"

static GQuark domain(void) {
    return g_quark_from_static_string("gridlab");
}

bool failure(GError **error, ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(domain(), (gint)status, format, arguments));
    va_end(arguments);
    return false;
}

bool failure_of_library(GError **error, gridlab_status status, const gridlab_error *cause) {
    return failure(error, exit_status_of(status), "%s", cause->message);
}

bool failure_of_file(GError **error, const char *action, const char *path) {
    const int cause = errno;
    const bool wrong_path = cause == ENOENT || cause == EISDIR || cause == ENOTDIR ||
                            cause == EEXIST || cause == ENAMETOOLONG;
    return failure(error, wrong_path ? EXIT_USAGE : EXIT_SYSTEM, "cannot %s %s: %s%s", action, path,
                   g_strerror(cause), cause == EFBIG ? "; see ulimit -f" : "");
}

ExitStatus failure_status(const GError *error) {
    return error->domain == domain() ? (ExitStatus)error->code : EXIT_SYSTEM;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = format_printable(message, true);
    fflush(stdout);
    fprintf(stderr, "gridlab: %s\n", shown);
}
