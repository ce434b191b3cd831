/* Sources and suites, as editors save them. tests/cli/encodings.bats has the results files. */
#include "bench/core/base/files.h"
#include "bench/core/base/key_file.h"
#include "bench/core/compile/source.h"
#include "tests/support/test.h"

typedef struct {
    const char *encoding;
    const char *mark; /* the bytes that come before the text */
} Form;

static const Form unicode_forms[] = {
    {"UTF-8", ""}, {"UTF-8", "\xEF\xBB\xBF"}, {"UTF-16LE", "\xFF\xFE"}, {"UTF-16BE", "\xFE\xFF"}};
static const Form korean = {"CP949", ""};
static const Form latin = {"ISO-8859-1", ""};

/* This holds the saved source, and the cache with its copy in UTF-8. */
static char *folder;

static int make_folder(void **state G_GNUC_UNUSED) {
    folder = g_dir_make_tmp("gridlab-test-XXXXXX", NULL);
    return folder == NULL || !g_setenv("XDG_CACHE_HOME", folder, TRUE);
}

static int remove_folder(void **state G_GNUC_UNUSED) {
    file_remove_tree(folder);
    g_free(folder);
    return 0;
}

static GString *encode(const char *text, Form form) {
    gsize length = 0;
    g_autofree char *bytes = g_convert(text, -1, form.encoding, "UTF-8", NULL, &length, NULL);
    assert_non_null(bytes);
    return g_string_append_len(g_string_new(form.mark), bytes, (gssize)length);
}

/* Saves the bytes as a source, and expects gridlab and the compiler to get the text. */
static void expect_text(const GString *bytes, const char *text) {
    g_autofree char *path = g_build_filename(folder, "saved", NULL);
    assert_true(g_file_set_contents(path, bytes->str, (gssize)bytes->len, NULL));
    g_auto(SourceFile) source = {0};
    assert_true(source_open(path, &source, NULL));
    assert_string_equal(source.text->str, text);
    g_autoptr(GString) compiled = file_read(source.path, SIZE_MAX, NULL);
    assert_contains(compiled->str, text);
}

static void expect_source(const char *text, Form form) {
    g_autoptr(GString) bytes = encode(text, form);
    expect_text(bytes, text);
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
    expect_source("public class Main { int 어항 = 0; }\n", korean);
    expect_source("# 똠방각하의 어항을 정리하고, 물고기의 수를 조절한다\n어항 = []\n", korean);
    expect_source("int 햏 = 0, 어항 = 1;\n", korean); /* not in EUC-KR */
    expect_source("int 똠;\n", korean);
    expect_source("café = 'déjà vu' # é\nprint(café)\n", latin);
}

/* As when a line was pasted in from a file in Latin-1. */
TEST(a_stray_byte_spoils_no_other_letter) {
    g_autoptr(GString) bytes = g_string_new("어항 = 1 # caf\xE9\n");
    expect_text(bytes, "어항 = 1 # café\n");
}

TEST(a_source_that_names_its_encoding_is_left_alone) {
    g_autoptr(GString) bytes =
        g_string_new("#!/usr/bin/python3\n# coding: koi8-r\n\xD2\xD9\xC2\xC1 = 1\n");
    expect_text(bytes, bytes->str);
}

TEST(a_suite_in_unicode_is_never_misread) {
    for (size_t form = 0; form < G_N_ELEMENTS(unicode_forms); form++) {
        g_autoptr(GString) bytes = encode("[어항]\nquestion = Café?\n", unicode_forms[form]);
        g_autoptr(KeyFile) file = key_file_parse(bytes, "saved", NULL);
        g_autofree char *question = g_key_file_get_value(file->values, "어항", "question", NULL);
        assert_string_equal(question, "Café?");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_in_unicode_is_never_misread),
        cmocka_unit_test(a_source_in_an_older_encoding_keeps_its_names),
        cmocka_unit_test(a_stray_byte_spoils_no_other_letter),
        cmocka_unit_test(a_source_that_names_its_encoding_is_left_alone),
        cmocka_unit_test(a_suite_in_unicode_is_never_misread),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
