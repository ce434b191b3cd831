#include "bench/core/compile/native_job.h"

#include <glib/gstdio.h>

#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/fallbacks.h"
#include "bench/core/compile/precompiled.h"
#include "bench/core/compile/toolchain.h"

static bool parse_recipe(NativeJob *job, GError **error) {
    const NativeSource *source = job->source;
    g_autofree char *text = source->recipe != NULL
                                ? g_strdup(source->recipe)
                                : g_strjoin(" ", source->language->recipe, source->flags, NULL);
    if (!recipe_parse(&job->recipe, text, source->original, source->checkout, error)) {
        return false;
    }
    job->compiled->flags = g_strdup(job->recipe.as_given);
    return true;
}

static bool find_files(NativeJob *job, GError **error) {
    const NativeSource *source = job->source;
    return program_files_find(&job->files, source->original, source->folder, source->language,
                              error) &&
           program_files_add_recipe(&job->files, &job->recipe, error);
}

static char *new_path(NativeJob *job) {
    return g_strdup_printf("%s/file-%u", job->folder, ++job->files_named);
}

char *job_new_folder(NativeJob *job, GError **error) {
    g_autofree char *path = new_path(job);
    if (g_mkdir(path, 0700) != 0) {
        failure_of_file(error, "create", path);
        return NULL;
    }
    return g_steal_pointer(&path);
}

/* The paths in a user's recipe are relative to the working folder. */
static bool confine(NativeJob *job, GError **error) {
    const NativeSource *source = job->source;
    job->folder = scratch_new_folder(error);
    if (job->folder == NULL) {
        return false;
    }
    job->access = toolchain_access(job->recipe.words[0], job->folder, source->recipe != NULL);
    program_files_allow(&job->files, job->access, source->program_access);
    access_read(job->access, source->source);
    if (source->checkout != NULL) {
        access_read(job->access, source->checkout->copy);
    }
    return true;
}

/* These overrule the recipe. An optimizer would remove bad accesses, and blur the lines. Without
 * -no-pie, AddressSanitizer before GCC 13.3 now and then hangs where addresses are very random. */
static void add_purpose_flags(const NativeJob *job, GStrvBuilder *argv) {
    const Purpose purpose = job->source->purpose;
    if ((purpose == PURPOSE_SANITIZE || purpose == PURPOSE_SAMPLE) &&
        strcmp(job->source->language->dialect, "c") == 0) {
        g_strv_builder_add(argv,
                           "-fgnu89-inline"); /* a plain `inline` links only if it is inlined */
    }
    if (purpose == PURPOSE_SANITIZE) {
        g_strv_builder_add_many(argv, "-O0", "-fsanitize=address,undefined",
                                "-fno-sanitize=vptr,alignment", "-fsanitize-recover=address",
                                "-D_GLIBCXX_ASSERTIONS", job->source->is_library ? NULL : "-no-pie",
                                NULL);
    } else if (purpose == PURPOSE_SAMPLE) {
        g_strv_builder_add_many(argv, "-O1", "-fPIC", job->source->is_library ? NULL : "-pie",
                                NULL);
    }
}

/* The recipe comes after gridlab's own flags, so that it can overrule them. */
static GStrvBuilder *start_command(const NativeJob *job) {
    const NativeSource *source = job->source;
    GStrvBuilder *argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe.words[0], "-w", "-gdwarf-4", "-g1", NULL);
    if (source->is_library) {
        g_autofree char *headers = paths_data("include");
        g_strv_builder_add_many(argv, "-fPIC", "-fvisibility=hidden", "-I", headers, NULL);
    } else {
        g_strv_builder_add_many(argv, "-DONLINE_JUDGE", "-DBOJ", NULL);
    }
    if (job->is_harness) {
        g_autofree char *header = paths_data("runners/harness.h");
        g_strv_builder_add_many(argv, "-D_GNU_SOURCE", "-include", header,
                                source->is_library ? NULL : "-DGRIDLAB_HARNESS_PROGRAM", NULL);
        if (source->purpose == PURPOSE_SANITIZE) {
            g_strv_builder_add(argv, "-DGRIDLAB_HARNESS_SANITIZED");
        }
    }
    if (source->lenient) {
        g_autofree char *headers = paths_data("lenient");
        g_strv_builder_add_many(argv, "-idirafter", headers, "-include", "lenient.h", NULL);
    }
    g_strv_builder_addv(argv, (const char **)job->recipe.words + 1);
    add_purpose_flags(job, argv);
    if (source->purpose == PURPOSE_SANITIZE) {
        g_strv_builder_add(argv, "-fsanitize-coverage=trace-pc"); /* for block_counter.c */
    }
    return argv;
}

bool job_is_refused(const NativeJob *job) {
    return job->compiled->messages != NULL;
}

static bool run_compiler(const NativeJob *job, GStrvBuilder *builder, GError **error) {
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return toolchain_compile_with((const char *const *)argv, job->recipe.environment, job->access,
                                  "--version", &job->compiled->messages, error) &&
           !job_is_refused(job);
}

/* A file with the entry point's kind of extension follows it, as when a .c file proves to be C++.
 */
static const Language *language_of(const NativeJob *job, const ProgramFile *file) {
    const Language *own = language_of_file(file->path);
    return own == language_of_file(job->source->original) ? job->source->language : own;
}

/* `index` is that of a source among the job's files. A copy still finds the headers that lie beside
 * the user's file. */
static bool translate(const NativeJob *job, const char *const *mode, guint index,
                      const char *output, GError **error) {
    const NativeSource *source = job->source;
    const ProgramFile *file = program_file(&job->files, index);
    const char *path = index == 0 ? source->source : file->source.path;
    g_autoptr(GStrvBuilder) argv = start_command(job);
    g_auto(GStrv) command = g_strv_builder_end(argv);
    g_strv_builder_addv(argv, (const char **)command);
    if (source->flags == NULL && source->recipe == NULL &&
        (source->purpose == PURPOSE_CHECK || source->purpose == PURPOSE_SANITIZE)) {
        const char *headers = precompiled_folder(path, command);
        if (headers != NULL) {
            access_read(job->access, headers);
            g_strv_builder_add_many(argv, "-I", headers, NULL);
        }
    }
    if (strcmp(path, file->path) != 0) {
        g_autofree char *headers = g_path_get_dirname(file->path);
        g_strv_builder_add_many(argv, "-iquote", headers, NULL);
    }
    g_strv_builder_addv(argv, (const char **)mode);
    g_strv_builder_add_many(argv, "-o", output, "-x", language_of(job, file)->dialect, path, NULL);
    return run_compiler(job, argv, error);
}

GStrv job_translate(NativeJob *job, const char *const *mode, GError **error) {
    NativeJob *harness = job->harness;
    g_autofree char *of_harness = harness != NULL ? new_path(harness) : NULL;
    if (harness != NULL) {
        access_read(job->access, harness->folder);
        if (!translate(harness, mode, 0, of_harness, error)) {
            if (job_is_refused(harness)) {
                g_autofree char *line = first_error(harness->compiled->messages);
                failure(error, EXIT_USAGE, "the harness does not compile: %s", line);
            }
            return NULL;
        }
    }
    g_autoptr(GStrvBuilder) made = g_strv_builder_new();
    for (guint i = 0; i < job->files.list->len; i++) {
        if (program_file(&job->files, i)->role != FILE_SOURCE) {
            continue;
        }
        g_autofree char *output = new_path(job);
        if (!translate(job, mode, i, output, error)) {
            return NULL;
        }
        g_strv_builder_add(made, output);
    }
    g_strv_builder_add_many(made, of_harness, NULL);
    return g_strv_builder_end(made);
}

static bool is_cpp(const Language *language) {
    return strcmp(language->dialect, "c++") == 0;
}

static bool has_cpp(const NativeJob *job) {
    for (guint i = 0; i < job->files.list->len; i++) {
        const ProgramFile *file = program_file(&job->files, i);
        if (file->role == FILE_SOURCE && is_cpp(language_of(job, file))) {
            return true;
        }
    }
    return job->harness != NULL && is_cpp(job->harness->source->language);
}

/* `last_flags` overrule the recipe, and may be NULL. */
static bool run_linker(const NativeJob *job, const char *const *inputs,
                       const char *const *last_flags, const char *output, GError **error) {
    const NativeSource *source = job->source;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe.words[0], "-w", "-o", output, NULL);
    for (; *inputs != NULL; inputs++) {
        g_strv_builder_add(argv, *inputs);
        access_read(job->access, *inputs);
    }
    g_strv_builder_addv(argv, (const char **)job->recipe.words + 1);
    add_purpose_flags(job, argv);
    if (source->purpose == PURPOSE_SAMPLE || source->purpose == PURPOSE_SANITIZE) {
        g_autofree char *runner = paths_data(
            source->purpose == PURPOSE_SAMPLE ? "runners/sampler.c" : "runners/block_counter.c");
        g_strv_builder_add_many(argv, "-x", "c", runner, "-x", "none", NULL);
    }
    if (source->is_library) {
        g_autofree char *exports = paths_data("runners/solver.map");
        g_strv_builder_add_many(argv, "-shared", "-fPIC", "-Xlinker", "--version-script",
                                "-Xlinker", exports, NULL);
    } else if (job->is_static) {
        g_strv_builder_add(argv, "-static");
    }
    if (job->support_object != NULL) {
        g_strv_builder_add(argv, job->support_object);
    }
    if (has_cpp(job) && job->replacements.is_called_by_cpp_library) {
        g_strv_builder_add_many(argv, "-static-libstdc++", "-Wl,-Bstatic", "-lstdc++",
                                "-Wl,-Bdynamic", NULL);
    } else if (has_cpp(job)) {
        g_strv_builder_add(argv, "-lstdc++");
    }
    g_strv_builder_add(argv, "-lm");
    if (source->is_library && job->harness != NULL) {
        g_strv_builder_add(argv, "-Wl,-z,defs"); /* a function that the variant lacks shows now */
    }
    strv_builder_add_all(argv, (char *const *)last_flags);
    return run_compiler(job, argv, error);
}

/* The recipe is left out, since it may be one for C++ or ask for -flto. A sanitizer's runtime
 * brings a C++ library along, which the worker must not hold against a user's operator new. */
static bool compile_support(NativeJob *job, GError **error) {
    g_autofree char *source = paths_data("runners/replacements.c");
    g_free(job->support_object);
    job->support_object = new_path(job);
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe.words[0], "-w", "-O2", "-fPIC", "-c", "-o",
                            job->support_object, "-x", "c", source, NULL);
    if (job->replacements.has_malloc) {
        g_strv_builder_add(argv, "-DUSER_MALLOC");
    }
    if (job->replacements.has_operator_new && job->source->purpose != PURPOSE_SANITIZE) {
        g_strv_builder_add(argv, "-DUSER_OPERATOR_NEW");
    }
    return run_compiler(job, argv, error);
}

/* A trial link shows what the library defines, in its archives too. */
bool job_prepare_link(NativeJob *job, char *const *inputs, GError **error) {
    if (!job->source->is_library || job->is_prepared) {
        return true;
    }
    g_autofree char *trial = new_path(job);
    if (!run_linker(job, (const char *const *)inputs, replacements_trial_flags, trial, error) ||
        !replacements_find(trial, has_cpp(job) ? job->recipe.words[0] : NULL, &job->replacements,
                           error)) {
        return false;
    }
    const Replacements *found = &job->replacements;
    job->is_prepared =
        !(found->has_malloc || found->is_called_by_cpp_library) || compile_support(job, error);
    return job->is_prepared;
}

/* Some systems have no static C library, and a recipe may name a library that is only shared. */
static bool link_dynamically_instead(NativeJob *job, const char *const *inputs, const char *output,
                                     GError **error) {
    g_clear_pointer(&job->compiled->messages, g_free);
    job->is_static = false;
    const bool linked = run_linker(job, inputs, NULL, output, error);
    job->is_static = !linked;
    return linked;
}

bool job_link(NativeJob *job, const char *const *inputs, const char *output, GError **error) {
    if (run_linker(job, inputs, NULL, output, error)) {
        return true;
    }
    if (!job_is_refused(job)) {
        return false;
    }
    const bool lacks_library = strstr(job->compiled->messages, "cannot find -l") != NULL;
    if (job->replacements.is_called_by_cpp_library && lacks_library) {
        g_clear_pointer(&job->compiled->messages, g_free);
        return failure(error, EXIT_SYSTEM,
                       "%s replaces a function that the C++ library calls, such as operator new. "
                       "That needs the static C++ library, which is not installed",
                       job->source->original);
    }
    return job->is_static && (lacks_library || job->source->recipe != NULL) &&
           link_dynamically_instead(job, inputs, output, error);
}

void job_clear(NativeJob *job) {
    recipe_clear(&job->recipe);
    program_files_clear(&job->files);
    g_free(job->folder);
    g_free(job->support_object);
    g_clear_pointer(&job->access, access_free);
}

bool job_start(NativeJob *job, GError **error) {
    if (!parse_recipe(job, error) || !find_files(job, error)) {
        return false;
    }
    /* The judge links statically, and so does gridlab-solve. Every program that may race them, or
     * each other, is linked in the same way. Counting, sanitizing and sampling need a loader. */
    const NativeSource *source = job->source;
    job->is_static = !source->is_library && !recipe_chooses_linking(&job->recipe) &&
                     (source->purpose == PURPOSE_CHECK || source->purpose == PURPOSE_TIME);
    return confine(job, error);
}
