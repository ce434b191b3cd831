/* How explain reads Callgrind's output, and names the functions in it. */
#include "bench/lab/profile/callgrind_file.h"
#include "bench/lab/profile/profile_text.h"
#include "tests/support/test.h"

TEST(callgrinds_output_is_summed_by_function_and_line) {
    g_autoptr(Profile) profile = profile_parse(
        "events: Ir Dr I1mr D1mr DLmw Bcm\nfl=a.c\nfn=outer.part.0\n3 10 4 1 2\ncfn=inner\ncalls=1 "
        "9\n4 999 9 9 9 9 9\n"
        "fi=b.h\n7 30 0 0 0 5 "
        "6\nfl=./sysdeps/multiarch/memmove-vec.S\nfn=__memcpy_avx_unaligned\n1 60\ntotals: 100\n",
        NULL);
    const double *totals = profile->totals.figures;
    assert_true(totals[FIGURE_INSTRUCTIONS] == 100 && totals[FIGURE_L1_MISSES] == 3 &&
                totals[FIGURE_LAST_LEVEL_MISSES] == 5 && totals[FIGURE_BRANCH_MISSES] == 6);
    g_autofree char *summary = profile_summarize(profile);
    assert_string_equal(summary, "memmove 60%, outer 40%");
    const Hotspot *second = g_ptr_array_index(profile->lines, 1);
    assert_true(strcmp(second->file, "b.h") == 0 && second->line == 7 && second->cost == 30);
    assert_null(profile_parse("events: Ir\n1 5\n", NULL));
}

TEST(a_function_goes_by_its_plain_name) {
    static const char *const names[][2] = {
        {"std::_Rb_tree<int, std::pair<int, int> >::_M_erase(Node<int>*) [clone .isra.0]",
         "std::_Rb_tree::_M_erase"},
        {"Node<int>* find<int>(int)", "find"},
        {"operator new(unsigned long)", "operator new"},
        {"main.(*Row).level", "main.(*Row).level"},
        {"<Map<I> as Iterator>::fold", "<Map as Iterator>::fold"},
        {"(anonymous namespace)::grow(Cell&)", "grow"},
        {"0x0000000000012340", "(libz.so.1)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = symbol_plain_name("/lib/libz.so.1", "a.cpp", names[i][0]);
        assert_string_equal(name, names[i][1]);
    }
}

TEST(the_worker_and_the_loader_are_left_out) {
    g_autoptr(Profile) profile = profile_parse(
        "events: Ir\nob=/x/gridlab-gbench\nfl=./bench/lab/worker/serve.c\nfn=work\n1 5\n"
        "fl=./variants/a.c\nfn=level\n1 30\nob=/lib/ld-linux-x86-64.so.2\nfn=_dl_start\n"
        "1 7\nob=/x/mine\nfl=bench/lab/worker/a.c\nfn=own\n1 10\ntotals: 52\n",
        NULL);
    g_autofree char *summary = profile_summarize(profile);
    assert_string_equal(summary, "level 75%, own 25%");
    assert_true(profile->totals.figures[FIGURE_INSTRUCTIONS] == 40);
}

TEST(an_inlined_call_does_not_take_the_lines_after_it) {
    g_autoptr(Profile) profile =
        profile_parse("events: Ir\nfl=a.c\nfn=f\nfi=b.h\ncalls=1 9\n63 40\n54 75\nfi=b.h\n68 "
                      "10\ncalls=1 9\n69 40\n68 15\ntotals: 100\n",
                      NULL);
    g_autofree char *lines = profile_list_lines(profile);
    assert_string_equal(lines, "75.0% a.c:54: (in f) ¦ 25.0% b.h:68: (in f)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callgrinds_output_is_summed_by_function_and_line),
        cmocka_unit_test(a_function_goes_by_its_plain_name),
        cmocka_unit_test(the_worker_and_the_loader_are_left_out),
        cmocka_unit_test(an_inlined_call_does_not_take_the_lines_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
