/* Any bytes can be what a tool prints: a compiler, a sanitizer, a runtime, a sampler, git, the
 * symbolizer, objdump, the watcher of refusals or another build of gridlab. None is started, since
 * the linker sends every child_run here. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/cache.h"
#include "bench/core/compile/checkout.h"
#include "bench/core/compile/git.h"
#include "bench/core/compile/missing_return.h"
#include "bench/core/compile/toolchain.h"
#include "bench/core/subject/harness_fault.h"
#include "bench/core/subject/refusal.h"
#include "bench/core/subject/user_code.h"
#include "bench/judge/diagnose/hot_lines.h"
#include "bench/judge/diagnose/sanitizer_report.h"
#include "bench/lab/profile/callers.h"
#include "tests/fuzz/fixture.h"

/* Every submodule has the same ones in it, so git must fall silent at some point. */
enum { MOST_ANSWERS = 12 };

static const GString *printed;
static guint answers_left;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the names that --wrap asks for
__typeof__(child_run) __wrap_child_run;
__typeof__(cache_obtain) __wrap_cache_obtain;
__typeof__(subject_reopen) __wrap_subject_reopen;

bool __wrap_child_run(ChildCommand command G_GNUC_UNUSED, Child *child,
                      GError **error G_GNUC_UNUSED) {
    const size_t length = answers_left > 0 ? printed->len : 0;
    answers_left -= MIN(answers_left, 1);
    child_clear(child);
    *child = (Child){.output = g_string_new_len(printed->str, (gssize)length),
                     .messages = g_strdup(""),
                     .raw_messages = g_string_new(NULL),
                     .last_messages = g_string_new(printed->str),
                     .message_bytes = strlen(printed->str)};
    return true;
}

/* So that no checkout is written. */
char *__wrap_cache_obtain(const char *key G_GNUC_UNUSED, CacheMaker *make G_GNUC_UNUSED,
                          void *context G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    return NULL;
}

Subject *__wrap_subject_reopen(const Subject *subject, const Language *language G_GNUC_UNUSED,
                               Purpose purpose G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    return subject_ref(subject);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

/* The source that the reports are about. Targets run in the project's top folder. */
#define SOURCE "bench/core/libexec/floor.c"

static void check_line(const SourceLine *line) {
    fixture_check_printable(g_strconcat(line->where, line->code, line->what, NULL));
}

static void read_as_messages(void) {
    g_autoptr(Subject) subject = subject_new(SUBJECT_PROGRAM, NULL, "main.py");
    subject->language = language_of_file("main.py");
    subject_add_source(subject)->file = g_strdup(SOURCE);
    subject->source->copy = g_strdup(SOURCE);
    subject->user->argv = g_strsplit("/bin/true", " ", -1);
    const SanitizerFinding finding = sanitizer_report_read(subject, printed->str);
    const SourceLine traced = source_line_of_trace(subject, printed->str);
    SourceLine hot[HOT_LINES] = {0};
    g_autoptr(Test) test = test_new(NULL);
    hot_lines_find(subject, test, hot, NULL);
    check_line(&finding.line);
    check_line(&traced);
    check_line(&hot[0]);

    g_autofree char *input = scratch_path("input");
    char *refusal = NULL;
    refusal_find((RunnerSpec){.subject = subject, .mode = RUN_AS_PROCESS}, input, &refusal, NULL);
    fixture_check_printable(refusal);
    subject->source->harness = g_strdup("/bin/true");
    harness_fault_check(subject, WORDS(input), 1, NULL);

    g_free(first_error(printed->str));
    g_autofree char *marked = NULL;
    const NativeSource native = {
        .source = SOURCE, .original = SOURCE, .language = language_of_file(SOURCE)};
    missing_return_mark(&native, &marked, NULL);
    if (marked != NULL) {
        remove(marked);
    }
}

static void read_as_symbols(void) {
    g_autofree char *path = fixture_file("printed", printed);
    g_autoptr(Samples) samples = samples_read(path, NULL);
    profile_free(samples_profile(samples));
    callers_free(callers_new(samples, 1));
    g_autoptr(Binary) binary = binary_open("/bin/true", NULL);
    g_array_unref(binary_disassemble(binary, &(Function){"main", 0x1000, 0x2000}, NULL));
}

static void read_as_git(void) {
    g_strfreev(git_earlier_names(".", "a.c", "HEAD"));
    g_array_unref(git_history(".", "a..b", "a.c", NULL));
    g_auto(Checkout) checkout = {.repository = g_strdup(".")};
    answers_left = MOST_ANSWERS;
    checkout_to_read(&checkout, "HEAD", NULL);
}

static void read_as_facts(void) {
    g_autofree char *bin = scratch_path("bin");
    g_mkdir_with_parents(bin, 0700);
    g_autoptr(GString) nothing = g_string_new(NULL);
    for (const char *const *name = WORDS("bin/gridlab-gbench", "bin/gridlab-solve"); *name != NULL;
         name++) {
        g_autofree char *path = fixture_file(*name, nothing);
        g_chmod(path, 0700);
    }
    g_autofree char *folder = g_path_get_dirname(bin);
    Build *build = build_open(folder, NULL);
    g_clear_pointer(&build, build_free);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) text = fixture_text(data, size);
    printed = text;
    answers_left = G_MAXUINT;
    read_as_messages();
    read_as_symbols();
    read_as_facts();
    read_as_git();
    return 0;
}
