#include "bench/core/task/cached_output.h"

#include "bench/core/base/files.h"
#include "bench/core/base/progress.h"
#include "bench/core/compile/cache.h"

#define OUTPUT_FILE "output"
#define SECONDS_FILE "seconds"

typedef struct {
    OutputMaker *make;
    void *context;
} Making;

static bool write_in(const char *folder, const char *name, const GString *bytes, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, bytes, false, error);
}

static bool fill_entry(const char *folder, void *context, GError **error) {
    const Making *making = context;
    const double started = clock_seconds();
    g_autoptr(GString) output = making->make(making->context, folder, error);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GString) seconds =
        g_string_new(g_ascii_dtostr(number, sizeof number, clock_seconds() - started));
    return output != NULL && write_in(folder, OUTPUT_FILE, output, error) &&
           write_in(folder, SECONDS_FILE, seconds, error);
}

char *cached_output(const char *key, OutputMaker *make, void *context, double *seconds,
                    GError **error) {
    g_autofree char *entry =
        cache_obtain_confined(key, fill_entry, &(Making){make, context}, error);
    if (entry == NULL) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(entry, SECONDS_FILE, NULL);
    g_autofree char *number = file_line(path, 1);
    *seconds = number != NULL ? g_ascii_strtod(number, NULL) : 0;
    return g_build_filename(entry, OUTPUT_FILE, NULL);
}
