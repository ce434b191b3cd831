/* Compiling a user's C and C++: the layouts, the libraries of solvers, and the cache. */
#include <dlfcn.h>

#include "bench/compile/native.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"
#include "tests/support/programs.h"

#define SOLVER "\"$SOURCE\"/examples/solvers/tanks.c"

static Compiled compile_for_timing(const char *file, const char *recipe, bool is_solver) {
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    const NativeSource source = {.source = path,
                                 .language = language_of_file(path),
                                 .recipe = recipe,
                                 .is_solver = is_solver,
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
        bool is_solver;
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
        g_auto(Compiled) compiled = compile_for_timing("a.c", recipe, cases[i].is_solver);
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
    assert_layouts_differ(need_new_gcc());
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

int main(void) {
    paths_start(BUILD_DIR "/bin/gridlab");
    g_setenv("XDG_CACHE_HOME", "cache", TRUE); /* in each test's own folder */
    const struct CMUnitTest tests[] = {
        shell_test(the_layouts_differ_with_gcc),
        shell_test(the_layouts_differ_with_clang),
        shell_test(the_layouts_differ_with_a_current_gcc),
        shell_test(the_verdict_says_why_layout_was_not_averaged_out),
        shell_test(a_solver_in_cpp_keeps_its_exceptions_and_can_be_unloaded),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    scratch_remove();
    return failed;
}
