/* The layouts in which a user's C and C++ are linked. The tests share a scratch folder. */
#include <dlfcn.h>
#include <glib/gstdio.h>

#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/compile/native.h"
#include "tests/support/test.h"

static void write_file(const char *name, const char *text) {
    assert_true(g_file_set_contents(name, text, -1, NULL));
}

/* Runs a tool that must succeed, and returns its output as a new string. */
static char *output_of(char **arguments) {
    char *output = NULL;
    int ending = 0;
    assert_true(g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                             &ending, NULL));
    assert_int_equal(ending, 0);
    return output;
}

/* CI sets GRIDLAB_ALL_TOOLS, so that nothing is skipped there. */
static void need_tool(const char *name) {
    char *path = name != NULL ? g_find_program_in_path(name) : NULL;
    const bool found = path != NULL;
    g_free(path);
    if (!found) {
        assert_null(g_getenv("GRIDLAB_ALL_TOOLS"));
        skip();
    }
}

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

/* The function's address in that file, as nm has it. */
static guint64 address_of(const char *function, char *file) {
    g_autofree char *symbols = output_of((char *[]){"nm", file, NULL});
    g_autofree char *pattern = g_strdup_printf("^([0-9a-f]+) . %s$", function);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, symbols, G_REGEX_MULTILINE, 0);
    assert_int_equal(g_strv_length(parts), 3); /* what comes before, the address, and the rest */
    return g_ascii_strtoull(parts[1], NULL, 16);
}

/* `expected` lists where in its cache line the function starts in each layout. Even where that
 * place stays, the address must differ from the one in the layout before. */
static void assert_places(const char *function, const Compiled *compiled, const char *expected) {
    g_autoptr(GString) places = g_string_new(NULL);
    guint64 previous = 0;
    for (char **file = compiled->files; *file != NULL; file++) {
        const guint64 address = address_of(function, *file);
        assert_int_not_equal(address, previous);
        g_string_append_printf(places, "%u ", (unsigned)(address % 64));
        previous = address;
    }
    assert_string_equal(places->str, expected);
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
        assert_places("tight", &compiled, cases[i].places);
        assert_places("wide", &compiled, "0 0 0 0 ");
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
    const char *gcc = g_getenv("GRIDLAB_NEW_GCC"); /* of version 14 or later */
    need_tool(gcc);
    assert_layouts_differ(gcc);
}

TEST(a_build_says_why_its_layouts_do_not_differ) {
    static const char *const cases[][2] = {
        {"gcc b.o", "is linked with b.o, which is compiled already"},
        {"gcc -Wl,-T,packed.ld", "that could not be moved"},
        {"./no-assembly", "cannot be linked from its compiler's assembly"},
    };
    write_file("a.c", aligned_source);
    write_file("packed.ld", "SECTIONS { .packed : SUBALIGN(1) { *(.text*) } } INSERT AFTER .init");
    write_file("no-assembly", "#!/bin/sh\ncase \" $* \" in *' -S '*) echo no >&2; exit 1;; esac\n"
                              "exec gcc \"$@\"\n");
    assert_int_equal(g_chmod("no-assembly", 0700), 0);
    write_file("b.c", "int b;\n");
    g_free(output_of((char *[]){"gcc", "-c", "b.c", NULL}));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Compiled) compiled = compile_for_timing("a.c", cases[i][0], true);
        assert_non_null(compiled.layout_flaw);
        assert_contains(compiled.layout_flaw, cases[i][1]);
    }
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
    if (!scratch_open(NULL)) {
        return 1;
    }
    g_autofree char *cache = scratch_path("cache");
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_autofree char *folder = scratch_path("gridlab test '"); /* a name that needs quoting */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layouts_differ_with_gcc),
        cmocka_unit_test(the_layouts_differ_with_clang),
        cmocka_unit_test(the_layouts_differ_with_a_current_gcc),
        cmocka_unit_test(a_build_says_why_its_layouts_do_not_differ),
        cmocka_unit_test(a_solver_in_cpp_keeps_its_exceptions_and_can_be_unloaded),
    };
    const bool entered = g_mkdir(folder, 0700) == 0 && g_chdir(folder) == 0;
    const int failed = entered ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    scratch_remove();
    return failed;
}
