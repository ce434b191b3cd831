#include "bench/core/subject/source_subject.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/compile/cached_compilation.h"
#include "bench/core/compile/fallbacks.h"
#include "bench/core/compile/line_blame.h"
#include "bench/core/compile/missing_return.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/toolchain.h"

/* Each report goes on after it is printed, where it can. judge/diagnose/sanitizer_report.c reads
 * them. */
#define SANITIZER_OPTIONS "color=never:stack_trace_format=\"" SANITIZER_FRAME "%l %s\""

static void add_note(Subject *subject, char *note) {
    if (note != NULL) {
        g_ptr_array_add(subject->source->notes, note);
    }
}

/* Takes a compiler's messages. They name a copy of the file, so that name is replaced by the one
 * that the user gave. */
static void take_messages(Subject *subject, const char *messages) {
    if (messages == NULL) {
        return;
    }
    g_autofree char *name = format_printable(subject->name, false);
    g_autoptr(GString) text = g_string_new(messages);
    g_string_replace(text, subject->source->copy, name, 0);
    const char *pattern = subject->language->copy_in_messages;
    if (pattern != NULL) {
        g_autoptr(GRegex) copy = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
        subject->compiler_messages = g_regex_replace_literal(copy, text->str, -1, 0, name, 0, NULL);
    } else {
        subject->compiler_messages = g_strdup(text->str);
    }
    g_autofree char *line = first_error(subject->compiler_messages);
    subject->unfit = outcome_new(OUTCOME_NOT_COMPILED, "does not compile: %s", line);
}

static GStrv sanitizer_environment(const char *runtime) {
    g_autofree char *preload = runtime != NULL ? g_strconcat("LD_PRELOAD=", runtime, NULL) : NULL;
    return g_strdupv((char *[]){
        "ASAN_OPTIONS=halt_on_error=0:detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:"
        "handle_sigill=1:print_legend=0:quarantine_size_mb=16:" SANITIZER_OPTIONS,
        "UBSAN_OPTIONS=print_stacktrace=1:" SANITIZER_OPTIONS, preload, NULL});
}

/* Compiles a copy of a C source in which missing returns are marked. That copy may not compile, as
 * when a function returns a struct, and the plain source then serves. */
static bool compile_sanitized(NativeSource source, Compiled *compiled, GError **error) {
    g_autofree char *marked = NULL;
    if (strcmp(source.language->dialect, "c") == 0 &&
        !missing_return_mark(&source, &marked, error)) {
        return false;
    }
    if (marked != NULL) {
        NativeSource copy = source;
        copy.source = marked;
        const bool ran = native_compile(&copy, compiled, error);
        if (!ran || compiled->messages == NULL) {
            return ran;
        }
        compiled_clear(compiled);
    }
    return native_compile(&source, compiled, error);
}

/* A file with a `main` is a program of its own, and is built without the harness. Any other file is
 * linked with the harness into a program. It is built as a library for a worker too, but only if it
 * is to be timed or counted. */
static bool attach_harness(Subject *subject, NativeSource *source, NativeSource *harness,
                           GError **error) {
    bool has_main = false;
    if (!native_has_main(source, &has_main, error)) {
        return false;
    }
    if (has_main) {
        g_clear_pointer(&subject->source->harness, g_free);
        return true;
    }
    subject->kind = purpose_is_measured(source->purpose) ? SUBJECT_HARNESSED : SUBJECT_PROGRAM;
    harness->original = subject->source->harness;
    harness->language = language_of_file(subject->source->harness);
    source->harness = harness;
    return true;
}

/* If the library does not compile, the subject counts as not compiled, with these messages. */
static bool compile_library(Subject *subject, NativeSource source, Compiled *program,
                            GError **error) {
    source.is_library = true;
    g_auto(Compiled) library = {0};
    if (!native_compile(&source, &library, error)) {
        return false;
    }
    subject->user->libraries = g_steal_pointer(&library.files);
    program->messages = g_steal_pointer(&library.messages);
    if (program->layout_flaw == NULL) {
        program->layout_flaw = g_steal_pointer(&library.layout_flaw);
    }
    return true;
}

static bool build(Subject *subject, NativeSource *source, Compiled *compiled, GError **error) {
    char *note = NULL;
    const bool ran = source->purpose == PURPOSE_SANITIZE
                         ? compile_sanitized(*source, compiled, error)
                         : fallbacks_compile(source, compiled, &note, error);
    add_note(subject, note);
    if (subject->kind == SUBJECT_SOLVER) {
        subject->user->libraries = g_strdupv(compiled->files);
    }
    return ran && (subject->kind != SUBJECT_HARNESSED || compiled->files == NULL ||
                   compile_library(subject, *source, compiled, error));
}

/* If the source or its harness is refused, the fault may lie with a line of the suite file. */
static bool build_or_blame(Subject *subject, NativeSource *source, Compiled *compiled,
                           GError **error) {
    g_autoptr(GError) cause = NULL;
    const bool ran = build(subject, source, compiled, &cause);
    const bool is_refused = ran ? compiled->messages != NULL : failure_status(cause) == EXIT_USAGE;
    if (is_refused && !line_blame_check(source, error)) {
        return false;
    }
    if (!ran) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return ran;
}

static bool compile_native(Subject *subject, const SourceFile *text, Purpose purpose,
                           const Checkout *checkout, GError **error) {
    NativeSource source = {.source = text->path,
                           .language = subject->language,
                           .recipe = subject->source->recipe,
                           .lines = subject->source->lines,
                           .checkout = checkout,
                           .original = subject->source->file,
                           .folder = subject->source->folder,
                           .program_access = subject->user->access,
                           .flags = subject->source->fallback_flags,
                           .lenient = subject->source->lenient,
                           .is_library = subject->kind == SUBJECT_SOLVER,
                           .purpose = purpose};
    g_auto(SourceFile) harness_text = {0};
    if (subject->source->harness != NULL &&
        !source_open(subject->source->harness, &harness_text, error)) {
        return false;
    }
    NativeSource harness = {.source = harness_text.path};
    if (subject->source->harness != NULL && !attach_harness(subject, &source, &harness, error)) {
        return false;
    }
    g_auto(Compiled) compiled = {0};
    const bool ran = build_or_blame(subject, &source, &compiled, error);
    if (compiled.runtime != NULL) {
        access_read(subject->user->access, compiled.runtime);
    }
    subject->language = source.language;
    subject->source->fallback_flags = source.flags;
    subject->source->lenient = source.lenient;
    subject->source->copy = g_strdup(text->path);
    subject->environment =
        purpose == PURPOSE_SANITIZE ? sanitizer_environment(compiled.runtime) : NULL;
    subject->user->argv =
        compiled.files != NULL ? g_strdupv((char *[]){compiled.files[0], NULL}) : NULL;
    subject->user->layouts = g_steal_pointer(&compiled.files);
    subject->user->layout_flaw = g_steal_pointer(&compiled.layout_flaw);
    subject->compiler = g_steal_pointer(&compiled.compiler);
    subject->flags = g_steal_pointer(&compiled.flags);
    subject->fingerprint = g_steal_pointer(&compiled.fingerprint);
    take_messages(subject, compiled.messages);
    return ran;
}

static bool compile_other(Subject *program, Purpose purpose, GError **error) {
    const Language *language = program->language;
    g_auto(ProgramFiles) files = {0};
    if (!program_files_find(&files, program->source->file, program->source->folder, language,
                            error)) {
        return false;
    }
    const SourceFile *source = &program_file(&files, 0)->source;
    g_autofree char *tool = paths_tool(language->tool, language->package, error);
    g_autofree char *folder = tool != NULL ? scratch_new_folder(error) : NULL;
    if (folder == NULL) {
        return false;
    }
    g_autoptr(Access) compiler_access = toolchain_access(tool, folder, false);
    g_autofree char *runners = paths_data("runners");
    access_read(program->user->access, folder);
    access_read(program->user->access, runners);
    Compilation compilation = {.limits = program->limits,
                               .files = &files,
                               .source = source,
                               .compiler_access = compiler_access,
                               .program_access = program->user->access,
                               .folder = folder,
                               .tool = tool,
                               .purpose = purpose};
    const bool ran = compile_or_reuse(language, &compilation, error);
    g_autofree char *messages = compilation.messages;
    program->user->argv = compilation.argv;
    program->source->many_inputs_argv = compilation.many_inputs_argv;
    program->source->copy = compilation.copy != NULL ? compilation.copy : g_strdup(source->path);
    program->fingerprint = compilation.fingerprint;
    const bool is_machine_code = language->command == NULL;
    if (is_machine_code) {
        program->user->layout_flaw =
            g_strdup_printf("is in %s, which is linked in one layout only", language->name);
    }
    add_note(program, compilation.note);
    take_messages(program, messages);
    return ran;
}

bool source_subject_compile(Subject *subject, const char *path, Purpose purpose,
                            const Checkout *checkout, GError **error) {
    g_auto(SourceFile) source = {0};
    if (!source_open(path, &source, error)) {
        return false;
    }
    subject->source->file = g_strdup(path);
    if (source.saved_as != NULL) {
        add_note(subject, g_strdup_printf("the file was read as %s. A judge expects UTF-8.",
                                          source.saved_as));
    }
    return subject->language->recipe != NULL
               ? compile_native(subject, &source, purpose, checkout, error)
               : compile_other(subject, purpose, error);
}
