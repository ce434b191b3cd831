/* Compiling a user's C and C++: the layouts, the libraries of solvers, and the cache. */
#include <dlfcn.h>

#include "bench/compile/native.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"
#include "tests/support/programs.h"

#define SOLVER "\"$SOURCE\"/examples/solvers/tanks.c"

static Compiled compile_for_timing(const char *file, const char *recipe, bool is_library) {
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    const NativeSource source = {.source = path,
                                 .original = path,
                                 .language = language_of_file(path),
                                 .recipe = recipe,
                                 .is_library = is_library,
                                 .purpose = PURPOSE_TIME};
    Compiled compiled = {0};
    assert_true(native_compile(&source, &compiled, NULL));
    if (compiled.messages != NULL) {
        fail_msg("%s", compiled.messages);
    }
    return compiled;
}

/* The loop in `tight` is one that gcc aligns from version 14. */
static const char aligned_source[] =
    "volatile unsigned count;\n"
    "__attribute__((noinline, aligned(64))) void wide(void) { count = 0; }\n"
    "__attribute__((noinline)) int tight(void) {\n"
    "    unsigned sum = 0;\n"
    "    for (unsigned i = count; i > 0; i--) sum = sum * 3 + count;\n"
    "    return sum;\n"
    "}\n"
    "__attribute__((visibility(\"default\"))) int gridlab_run(void) { wide(); return tight(); }\n"
    "int main(void) { return gridlab_run(); }\n";

/* Where in its cache line the function starts in each layout, as nm has it. An address that is the
 * same as the one before is left out. */
static const char *places_of(const char *function, const Compiled *compiled) {
    g_autofree char *folder = g_path_get_dirname(compiled->files[0]);
    g_autofree char *quoted = g_shell_quote(folder);
    return shell(0,
                 "nm %s/layout-? | grep ' %s$' | uniq | while read address rest; do "
                 "printf '%%d ' $((0x$address %% 64)); done",
                 quoted, function);
}

static void assert_layouts_differ(const char *compiler) {
    static const struct {
        bool is_library;
        const char *flags, *places;
    } cases[] = {
        {true, "", "0 16 32 48 "},
        {false, "-static", "0 16 32 48 "},
        {false, "-ffunction-sections -Wl,--gc-sections", "0 16 32 48 "},
        {true, "-flto -g", "0 16 32 48 "},
        {false, "-flto", "0 16 32 48 "},
        {true, "-falign-functions=32", "0 32 32 0 "},
        {true, "-falign-functions=64 -ffunction-sections -Wl,--gc-sections", "0 0 0 0 "},
    };
    write_file("a.c", aligned_source);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *recipe = g_strjoin(" ", compiler, "-O2", cases[i].flags, NULL);
        g_auto(Compiled) compiled = compile_for_timing("a.c", recipe, cases[i].is_library);
        assert_string_equal(places_of("tight", &compiled), cases[i].places);
        assert_string_equal(places_of("wide", &compiled), "0 0 0 0 ");
        assert_null(compiled.layout_flaw);
    }
}

TEST(the_layouts_differ_with_gcc) {
    assert_layouts_differ("gcc");
}

TEST(the_layouts_differ_with_clang) {
    need_tool("clang");
    assert_layouts_differ("clang");
}

TEST(the_layouts_differ_with_a_current_gcc) {
    assert_layouts_differ(need_tool_named_in("GRIDLAB_NEW_GCC"));
}

TEST(the_verdict_says_why_layout_was_not_averaged_out) {
    static const char *const cases[][2] = {
        {"gcc b.o", "is linked with b.o, which is compiled already"},
        {"gcc -Wl,-T,packed.ld", "that could not be moved"},
        {"./no-assembly", "cannot be linked from its compiler's assembly"},
    };
    write_file("a.c", aligned_source);
    write_file("packed.ld", "SECTIONS { .packed : SUBALIGN(1) { *(.text*) } } INSERT AFTER .init");
    write_file("no-assembly", "#!/bin/sh\ncase \" $* \" in *' -S '*) echo no >&2; exit 1;; esac\n"
                              "exec gcc \"$@\"\n");
    shell(0, "chmod +x no-assembly; echo 'int b;' | gcc -c -x c - -o b.o");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Compiled) compiled = compile_for_timing("a.c", cases[i][0], true);
        assert_non_null(compiled.layout_flaw);
        assert_contains(compiled.layout_flaw, cases[i][1]);
    }
    assert_shell(0, "b.c is linked without the symbols that show where its functions lie, so",
                 "cp " SOLVER
                 " b.c; gridlab gen tanks --size 4 > a.in; gridlab diff tanks plan b.c "
                 "--input a.in --max-seconds 0.001 --build 'gcc -s' | tr '\\n' ' '");
}

TEST(a_solver_in_cpp_keeps_its_exceptions_and_can_be_unloaded) {
    write_file("a.cpp",
               "#include <stdexcept>\n#include <string>\n"
               "extern \"C\" __attribute__((visibility(\"default\"))) int gridlab_run(int n) {\n"
               "    try { throw std::runtime_error(std::to_string(n)); }\n"
               "    catch (const std::exception &e) { return std::stoi(e.what()); }\n"
               "}\n");
    g_auto(Compiled) compiled = compile_for_timing("a.cpp", NULL, true);
    assert_null(compiled.layout_flaw);
    assert_non_null(dlopen("libstdc++.so.6", RTLD_NOW)); /* as a worker has it */
    void *library = dlopen(compiled.files[3], RTLD_NOW);
    assert_non_null(library);
    int (*run)(int) = NULL;
    *(void **)&run = dlsym(library, "gridlab_run");
    assert_int_equal(run(1234), 1234);
    assert_int_equal(dlclose(library), 0);
    assert_null(dlopen(compiled.files[3], RTLD_NOW | RTLD_NOLOAD));
}

#define RACE                                                                                       \
    "echo '4 100 1 1 1 1' > a.in; cp " SOLVER " b.c; "                                             \
    "gridlab diff tanks plan b.c --input a.in --max-seconds 0.001"

TEST(what_was_deleted_from_the_cache_is_compiled_again) {
    shell(0, RACE " && rm cache/gridlab/*/layout-2 && " RACE " && [ -x cache/gridlab/*/layout-2 ]");
    shell(0, "find cache -type f -delete; " RACE);
}

TEST(a_string_that_looks_like_a_line_marker_is_only_a_string) {
    write_file("a.cpp", "const char *text = R\"(\n# 1 \"a\\\"\n)\";\nint main() {}\n");
    assert_null(strstr(shell(0, "echo 1 > a.in; gridlab diff a.cpp true --input a.in "
                                "--max-seconds 0.001"),
                       "GLib"));
}

/* The large files are sparse. */
TEST(the_cache_drops_what_was_unused_for_longest) {
    shell(0, "mkdir -p cache/gridlab/other; cd cache/gridlab; for days in 1 2 3; do "
             "name=$(printf %%032d $days); mkdir $name; truncate -s 200M $name/a; "
             "touch -d \"$days days ago\" $name; done; touch -d '99 days ago' other");
    assert_string_equal(
        shell(0, RACE " > log && ls cache/gridlab | sed -n 's/^0\\{31\\}//p; /other/p'"),
        "1\n2\nother\n");
}

/* A noexec mount refuses a file as a mode without the x does. */
TEST(a_cache_that_runs_nothing_is_not_the_programs_fault) {
    assert_shell(3, "mounted noexec", RACE " && chmod -x cache/gridlab/*/layout-? && " RACE);
}

TEST(a_full_or_noexec_disk_under_the_cache_is_named) {
    if (strstr(shell(0, "unshare -rm mount -t tmpfs none tmp && echo mounted; true"), "mounted") ==
        NULL) {
        skip();
    }
    write_file("race", RACE);
    const char *const cases[][2] = {{"size=8k", "No space left"}, {"noexec", "mounted noexec"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *printed = shell(
            3, "mkdir -p cache; unshare -rm sh -c 'mount -t tmpfs -o %s none cache; . ./race'",
            cases[i][0]);
        assert_contains(printed, "/cache/gridlab/");
        assert_contains(printed, cases[i][1]);
    }
}

/* The limit on processes does not bind root, so the compiler here only says what gcc then does. */
TEST(a_compiler_that_is_refused_a_process_is_not_the_programs_fault) {
    write_file("starved",
               "#!/bin/sh\n[ $1 = --version ] && exec gcc $1\n"
               "echo \"gcc: fatal error: cannot execute 'cc1': vfork: Resource temporarily "
               "unavailable\" >&2; exit 1\n");
    assert_shell(3, "Resource temporarily unavailable",
                 "chmod +x starved; " RACE " --build ./starved");
    write_file("a.c", "int main(void) { puts(\"Resource temporarily unavailable\") }");
    assert_shell(1, "does not compile", "gridlab check tanks a.c --cases 0");
}

TEST(a_huge_source_is_refused) {
    assert_shell(2, "a.c is over 64 MiB",
                 "cp " PROGRAMS
                 "/tanks.c a.c; truncate -s 65M a.c; gridlab check tanks a.c --cases 0");
}

int main(void) {
    paths_start(BUILD_DIR "/bin/gridlab");
    if (!scratch_open(NULL)) {
        return 1;
    }
    g_autofree char *cache = scratch_path("cache"); /* of this process; each shell has its own */
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    const struct CMUnitTest tests[] = {
        shell_test(the_layouts_differ_with_gcc),
        shell_test(the_layouts_differ_with_clang),
        shell_test(the_layouts_differ_with_a_current_gcc),
        shell_test(the_verdict_says_why_layout_was_not_averaged_out),
        shell_test(a_solver_in_cpp_keeps_its_exceptions_and_can_be_unloaded),
        shell_test(what_was_deleted_from_the_cache_is_compiled_again),
        shell_test(a_string_that_looks_like_a_line_marker_is_only_a_string),
        shell_test(the_cache_drops_what_was_unused_for_longest),
        shell_test(a_cache_that_runs_nothing_is_not_the_programs_fault),
        shell_test(a_full_or_noexec_disk_under_the_cache_is_named),
        shell_test(a_compiler_that_is_refused_a_process_is_not_the_programs_fault),
        shell_test(a_huge_source_is_refused),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    scratch_remove();
    return failed;
}
