#include "bench/core/compile/compilers.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/compile/java_names.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/python_imports.h"
#include "bench/core/compile/toolchain.h"

static GStrv joined(const char *const *start, const char *const *rest) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)start);
    g_strv_builder_addv(words, (const char **)rest);
    return g_strv_builder_end(words);
}

/* Runs the compiler, and if that succeeds takes `run` as the program's command. */
static bool compile(Compilation *compilation, const char *const *compiler, const char *probe,
                    const char *const *run, GError **error) {
    program_files_allow(compilation->files, compilation->compiler_access,
                        compilation->program_access);
    if (!toolchain_compile(compiler, compilation->compiler_access, probe, &compilation->messages,
                           error)) {
        return false;
    }
    compilation->argv = compilation->messages == NULL ? g_strdupv((char **)run) : NULL;
    return true;
}

/* Copies the source under the name that its compiler wants. A judge accepts a file of any name, and
 * many compilers do not. */
static bool copy_as(Compilation *compilation, const char *name, GError **error) {
    compilation->copy = g_build_filename(compilation->folder, name, NULL);
    return file_write(compilation->copy, compilation->source->text, false, error);
}

/* Copies each source but the first into `folder`, under its name in the program, and adds the
 * copy's path to `copies` unless that is NULL. A name that is taken keeps its file. */
static bool copy_other_sources(const ProgramFiles *files, const char *folder, GStrvBuilder *copies,
                               GError **error) {
    for (guint i = 1; i < files->list->len; i++) {
        const ProgramFile *file = program_file(files, i);
        g_autofree char *copy = g_build_filename(folder, program_file_name(files, file), NULL);
        if (file->source.text == NULL || g_file_test(copy, G_FILE_TEST_EXISTS)) {
            continue;
        }
        g_autofree char *parent = g_path_get_dirname(copy);
        g_mkdir_with_parents(parent, 0700);
        if (!file_write(copy, file->source.text, false, error)) {
            return false;
        }
        if (copies != NULL) {
            g_strv_builder_add(copies, copy);
        }
    }
    return true;
}

/* NULL unless the program is to be sampled. */
static char *sampler(const Compilation *compilation, const char *name) {
    g_autofree char *relative = g_build_filename("runners", name, NULL);
    return compilation->purpose == PURPOSE_SAMPLE ? paths_data(relative) : NULL;
}

/* Beside a lone file, somebody else's copy.py would pass for the standard module. In a program's
 * own folder every module is its own, and a student's lone file has none. */
static bool find_modules(Compilation *compilation, const char *python, GError **error) {
    g_autofree char *standard = compilation->files->folder == NULL && !sandbox_has_class()
                                    ? python_standard_modules(python, error)
                                    : g_strdup("");
    return standard != NULL && program_files_add_modules(compilation->files, standard, error);
}

/* Python looks for a module beside its source first. So it runs a copy, beside copies of only its
 * own modules. */
static bool copy_python(Compilation *compilation, GError **error) {
    return copy_as(compilation, "main.py", error) &&
           copy_other_sources(compilation->files, compilation->folder, NULL, error);
}

bool compile_python(Compilation *compilation, GError **error) {
    const char *check_syntax = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "
                               "'rb').read(), sys.argv[1], 'exec')";
    g_autofree char *python = toolchain_real_python(compilation->tool, error);
    if (python == NULL || !find_modules(compilation, python, error) ||
        (sandbox_is_on() && !copy_python(compilation, error))) {
        return false;
    }
    program_files_add_tool(compilation->files, python);
    const char *source = sandbox_is_on() ? compilation->copy : compilation->source->path;
    g_autofree char *wrapper = sampler(compilation, "sampler.py");
    return compile(compilation, WORDS(python, "-I", "-c", check_syntax, source), "--version",
                   wrapper != NULL ? WORDS(python, "-B", wrapper, source)
                                   : WORDS(python, "-B", source),
                   error);
}

/* The extension decides between the two kinds of module, whatever package.json lies nearby. */
bool compile_javascript(Compilation *compilation, GError **error) {
    const char *path = compilation->source->path;
    const bool imports = g_str_has_suffix(path, ".mjs") ||
                         (!g_str_has_suffix(path, ".cjs") &&
                          pattern_found("(?m)^import[\\s{*]", compilation->source->text->str));
    const char *node = compilation->tool;
    g_autofree char *wrapper = sampler(compilation, "sampler.cjs");
    return copy_as(compilation, imports ? "main.mjs" : "main.cjs", error) &&
           compile(compilation, WORDS(node, "--check", compilation->copy), "--version",
                   wrapper != NULL
                       ? WORDS(node, "--stack-size=65500", "--require", wrapper, compilation->copy)
                       : WORDS(node, "--stack-size=65500", compilation->copy),
                   error);
}

/* For a compiler that writes the executable `program`. */
static bool compile_executable(Compilation *compilation, const char *const *compiler,
                               const char *probe, const char *program, GError **error) {
    if (!compile(compilation, compiler, probe, WORDS(program), error)) {
        return false;
    }
    return compilation->messages != NULL || toolchain_check_runnable(program, error);
}

bool compile_rust(Compilation *compilation, GError **error) {
    if (!copy_as(compilation, "main.rs", error)) {
        return false;
    }
    g_autofree char *program = g_build_filename(compilation->folder, "main", NULL);
    const char *const *plain = WORDS(compilation->tool, "--edition=2021", "-O", "-Awarnings", "-o",
                                     program, compilation->copy);
    /* The sampler watches machine code from outside, and needs only its line tables. */
    if (compilation->purpose != PURPOSE_SAMPLE) {
        return compile_executable(compilation, plain, "--version", program, error);
    }
    g_auto(GStrv) sampled = joined(plain, WORDS("-Cdebuginfo=1"));
    return compile_executable(compilation, (const char *const *)sampled, "--version", program,
                              error);
}

/* Go compiles its standard library into its cache, which takes far longer than a program does. */
static void share_go_cache(Compilation *compilation) {
    g_autofree char *cache = paths_cache();
    g_autofree char *absolute = g_build_filename(cache, "go", NULL);
    if (g_mkdir_with_parents(absolute, 0700) == 0 && g_access(absolute, W_OK) == 0) {
        access_write(compilation->compiler_access, absolute);
        access_set_variable(compilation->compiler_access, "GOCACHE", absolute);
    }
}

/* Go takes only files of one folder, so the sampler is copied beside the source. */
bool compile_go(Compilation *compilation, GError **error) {
    share_go_cache(compilation);
    g_autofree char *wrapper = sampler(compilation, "sampler.go");
    g_autofree char *beside = NULL; /* without a sampler, this ends the command early */
    if (wrapper != NULL) {
        beside = g_build_filename(compilation->folder, "sampler.go", NULL);
        if (!file_copy(wrapper, beside, error)) {
            return false;
        }
    }
    g_autofree char *program = g_build_filename(compilation->folder, "main", NULL);
    return copy_as(compilation, "main.go", error) &&
           compile_executable(
               compilation,
               WORDS(compilation->tool, "build", "-o", program, compilation->copy, beside),
               "version", program, error);
}

static bool is_all_ascii(const ProgramFiles *files) {
    for (guint i = 0; i < files->list->len; i++) {
        const GString *text = program_file(files, i)->source.text;
        if (text != NULL && !g_str_is_ascii(text->str)) {
            return false;
        }
    }
    return true;
}

/* A machine that cannot start is found out here, and not taken for a crash of the program. */
static GStrv jvm_command(Compilation *compilation, const char *classes, const char *entry,
                         GError **error) {
    g_autofree char *java = paths_tool("java", "default-jdk-headless", error);
    const uint32_t megabytes = language_heap_megabytes(&compilation->limits);
    g_autofree char *heap = g_strdup_printf("-Xmx%um", megabytes);
    /* An array must fit in the old generation, which by default has only two thirds of the heap. */
    g_autofree char *young = g_strdup_printf("-XX:MaxNewSize=%um", MAX(megabytes / 8, 2));
    g_autofree char *version =
        java != NULL ? toolchain_ask(WORDS(java, heap, "-Xss256m", "-version"), error) : NULL;
    if (version == NULL) {
        return NULL;
    }
    g_autofree char *wrapper = sampler(compilation, "Sampler.java");
    g_autofree char *runner = paths_data("runners/ManyInputs.java");
    const char *const *start = WORDS(java, heap, young, "-Xss256m", "-XX:+UseSerialGC",
                                     "-XX:-UsePerfData", "-DONLINE_JUDGE=1", "-DBOJ=1");
    /* The locale matters only for the files of classes whose names are not ASCII. */
    g_auto(GStrv) command = is_all_ascii(compilation->files)
                                ? g_strdupv((char **)start)
                                : joined(WORDS("env", "LC_ALL=C.UTF-8"), start);
    compilation->many_inputs_argv = joined(
        (const char *const *)command, WORDS("-XX:TieredStopAtLevel=1", runner, classes, entry));
    return joined((const char *const *)command, wrapper != NULL
                                                    ? WORDS("-cp", classes, wrapper, entry)
                                                    : WORDS("-cp", classes, entry));
}

/* The other sources lie apart, since the first has been renamed and may now have the name of one.
 * The reader knows them by their own names. */
static bool run_javac(Compilation *compilation, char *const *run, GError **error) {
    g_autofree char *others = g_strconcat(compilation->folder, "/other-sources/", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, compilation->tool, "-J-XX:TieredStopAtLevel=1",
                            "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-d", compilation->folder,
                            compilation->copy, NULL);
    if (!copy_other_sources(compilation->files, others, builder, error)) {
        return false;
    }
    g_auto(GStrv) javac = g_strv_builder_end(builder);
    if (!compile(compilation, (const char *const *)javac, "-version", (const char *const *)run,
                 error)) {
        return false;
    }
    if (compilation->messages != NULL) {
        g_autofree char *printed = compilation->messages;
        g_auto(GStrv) pieces = g_strsplit(printed, others, -1);
        compilation->messages = g_strjoinv("", pieces);
    }
    return true;
}

bool compile_java(Compilation *compilation, GError **error) {
    g_auto(JavaNames) names = java_names_find(compilation->source->text->str);
    g_autofree char *file = g_strconcat(names.file, ".java", NULL);
    const char *entry = names.entry != NULL ? names.entry : "Main";
    g_auto(GStrv) run = jvm_command(compilation, compilation->folder, entry, error);
    if (run == NULL || !copy_as(compilation, file, error) || !run_javac(compilation, run, error)) {
        return false;
    }
    if (compilation->messages == NULL && names.entry == NULL) {
        g_clear_pointer(&compilation->argv, g_strfreev);
        compilation->messages = g_strdup("error: no class has a method 'static void main'");
    } else if (strcmp(entry, "Main") != 0) {
        compilation->note = g_strdup_printf(
            "main is in %s. A judge wants it in a class Main, with no package.", entry);
    }
    return true;
}

/* Debian's Kotlin lacks readln and much else that judges have. */
static bool check_kotlin_version(const Compilation *compilation, GError **error) {
    const char *unknown = compilation->messages != NULL
                              ? strstr(compilation->messages, "unresolved reference")
                              : NULL;
    if (unknown == NULL) {
        return true;
    }
    g_autofree char *version = toolchain_ask(WORDS(compilation->tool, "-version"), error);
    if (version == NULL) {
        return false;
    }
    if (!pattern_found("kotlinc-jvm 1\\.[0-5]\\b", version)) {
        return true;
    }
    return failure(error, EXIT_SYSTEM,
                   "this kotlinc is older than the judges', which may be why it has an %.*s. "
                   "Install Kotlin 1.6 or later, such as conda-forge's package kotlin",
                   (int)strcspn(unknown, "\n"), unknown);
}

bool compile_kotlin(Compilation *compilation, GError **error) {
    g_autofree char *jar = g_build_filename(compilation->folder, "main.jar", NULL);
    g_autofree char *entry = kotlin_entry(compilation->source->text->str);
    g_auto(GStrv) run = jvm_command(compilation, jar, entry, error);
    return run != NULL && copy_as(compilation, "Main.kt", error) &&
           compile(compilation,
                   WORDS(compilation->tool, "-nowarn", "-include-runtime", "-d", jar,
                         compilation->copy),
                   "-version", (const char *const *)run, error) &&
           check_kotlin_version(compilation, error);
}
