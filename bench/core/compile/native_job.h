/* The compiler's and the linker's commands for one C or C++ source, and their sandbox. native.c
 * decides which to run. */
#pragma once

#include "bench/core/compile/native.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/replacements.h"

typedef struct NativeJob {
    const NativeSource *source;
    struct NativeJob *harness; /* which compiles the source's; or NULL */
    bool is_harness;
    Recipe recipe;
    ProgramFiles files;
    bool is_static, is_prepared;
    Replacements replacements; /* of a library, from job_prepare_link */
    char *support_object;      /* data/runners/replacements.c, compiled for those; or NULL */
    char *folder;              /* the only one that the compiler may write in */
    uint32_t files_named;
    Access *access;
    Compiled *compiled;
} NativeJob;

/* For a job that has its `source` and its `compiled`. */
bool job_start(NativeJob *job, GError **error);
void job_clear(NativeJob *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NativeJob, job_clear)

/* Within the job's own. NULL after a failure. */
char *job_new_folder(NativeJob *job, GError **error);

/* The steps below fail after an error, and also once the compiler has refused something. This tells
 * the two apart. */
bool job_is_refused(const NativeJob *job);

/* Translates the program's sources and its harness. `mode` is -E, -S or -c, with
 * any flags that must overrule the recipe. Returns the files made; or NULL. */
GStrv job_translate(NativeJob *job, const char *const *mode, GError **error);

/* Call before job_link, with its inputs but no flag that has the linker make anything else. Once it
 * has succeeded, further calls do nothing. */
bool job_prepare_link(NativeJob *job, char *const *inputs, GError **error);

bool job_link(NativeJob *job, const char *const *inputs, const char *output, GError **error);
