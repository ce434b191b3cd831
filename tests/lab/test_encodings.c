/* Sources, suites and results, as editors and spreadsheets save them. */
#include "bench/compile/source.h"
#include "bench/support/files.h"
#include "bench/support/key_file.h"
#include "tests/support/shell.h"

/* Each turns the UTF-8 on its standard input into one form of Unicode. */
static const char *const unicode_forms[] = {
    "cat",
    "(printf '\\xef\\xbb\\xbf'; cat)",
    "(printf '\\xff\\xfe'; iconv -f UTF-8 -t UTF-16LE)",
    "(printf '\\xfe\\xff'; iconv -f UTF-8 -t UTF-16BE)",
};

/* Saves the text through the filter, and expects to read it back. */
static void expect_source(const char *text, const char *filter) {
    write_file("clean", text);
    shell(0, "%s < clean > saved", filter);
    g_auto(SourceFile) source = {0};
    assert_true(source_open("saved", &source, NULL));
    assert_string_equal(source.text->str, text);
    g_autoptr(GString) compiled = file_read(source.path, SIZE_MAX, NULL);
    assert_contains(compiled->str, text);
}

TEST(a_source_in_unicode_is_never_misread) {
    static const char *const texts[] = {
        "",
        "x = 1 # café\n",
        "# and then the other thing is in the end of the one and of the other in a café\n",
        "int 어항 = 0; // 🐟\n",
        "text.replace('\uFEFF', '')\n",
    };
    for (size_t form = 0; form < G_N_ELEMENTS(unicode_forms); form++) {
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            expect_source(texts[i], unicode_forms[form]);
        }
    }
}

TEST(a_source_in_an_older_encoding_keeps_its_names) {
    expect_source("public class Main { int 어항 = 0; }\n", "iconv -f UTF-8 -t CP949");
    expect_source("# 똠방각하의 어항을 정리하고, 물고기의 수를 조절한다\n어항 = []\n",
                  "iconv -f UTF-8 -t CP949");
    expect_source("int 햏 = 0, 어항 = 1;\n", "iconv -f UTF-8 -t CP949"); /* not in EUC-KR */
    expect_source("int 똠;\n", "iconv -f UTF-8 -t CP949");
    expect_source("café = 'déjà vu' # é\nprint(café)\n", "iconv -f UTF-8 -t ISO-8859-1");
}

TEST(a_source_that_names_its_encoding_is_left_alone) {
    expect_source("#!/usr/bin/python3\n# coding: koi8-r\n\xD2\xD9\xC2\xC1 = 1\n", "cat");
}

TEST(a_suite_is_unicode_or_refused) {
    write_file("clean", "[어항]\nquestion = Café?\n");
    for (size_t form = 0; form < G_N_ELEMENTS(unicode_forms); form++) {
        shell(0, "%s < clean > saved", unicode_forms[form]);
        g_autoptr(GString) bytes = file_read("saved", SIZE_MAX, NULL);
        g_autoptr(KeyFile) file = key_file_parse(bytes, "saved", NULL);
        g_autofree char *question = g_key_file_get_value(file->values, "어항", "question", NULL);
        assert_string_equal(question, "Café?");
    }
    static const char *const others[] = {"printf '[caf\\xe9]\\n'", "printf '[\\xb3\\xaa]\\n'",
                                         "iconv -f UTF-8 -t UTF-16LE clean",
                                         "iconv -f UTF-8 -t UTF-16 clean | head -c -1"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        assert_shell(2, "s is not UTF-8 or UTF-16 text", "%s > s; gridlab bench --suite ./s",
                     others[i]);
    }
}

/* It is read in several pieces. The first is all ASCII, and others end within a letter. */
static void write_long_results(void) {
    g_autoptr(GString) rows =
        g_string_new("format,run,round,timer,phase,problem,workload,variant,wall_ns,status\n");
    for (uint32_t round = 1; round <= 6000; round++) {
        g_string_append_printf(rows, "1,r,%u,kernel,total,tanks,w,%s,%u,ok\n", round,
                               round <= 2000 ? "grid" : "🐟어항🐟어항🐟어항🐟어항🐟어항", round);
    }
    write_file("clean", rows->str);
}

TEST(results_in_unicode_read_alike_through_a_pipe) {
    write_long_results();
    assert_shell(0, "🐟어항,", "gridlab compare clean --format csv | tee expected");
    for (size_t form = 0; form < G_N_ELEMENTS(unicode_forms); form++) {
        shell(0, "%s < clean | gridlab compare /dev/stdin --format csv | diff expected -",
              unicode_forms[form]);
    }
    shell(0, "(head -9 clean | iconv -f UTF-8 -t UTF-16; sed 2,9d clean | iconv -f UTF-8 -t UTF-16)"
             " | gridlab compare /dev/stdin --format csv | diff expected -");
}

TEST(results_in_another_encoding_are_not_misread) {
    write_long_results();
    assert_shell(2, "row 2002: 'variant' is not UTF-8",
                 "sed 's/🐟//g' clean | iconv -f UTF-8 -t CP949 > a; gridlab compare a");
    assert_shell(2, "row 2: 'variant' is not UTF-8",
                 "head -9 clean | sed 's/grid/caf\\xe9/' > a; gridlab compare a");
    /* What gridlab does not read may be in any encoding. */
    shell(0, "(printf 'Caf\\xe9\\n'; head -9 clean) > a; gridlab compare a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(a_source_in_unicode_is_never_misread),
        shell_test(a_source_in_an_older_encoding_keeps_its_names),
        shell_test(a_source_that_names_its_encoding_is_left_alone),
        shell_test(a_suite_is_unicode_or_refused),
        shell_test(results_in_unicode_read_alike_through_a_pipe),
        shell_test(results_in_another_encoding_are_not_misread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
