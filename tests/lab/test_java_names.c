/* The names that a Java source needs: that of its file, and that of the class to start. */
#include "bench/core/compile/java_names.h"
#include "tests/support/test.h"

TEST(the_class_with_main_is_found) {
    static const char *const cases[][3] = {
        {"class Solution { public static void main(String[] a) {} }", "Main", "Solution"},
        {"import java.util.*; public final class A { static public void main (String... a) {} }",
         "A", "A"},
        {"package 백준.삼성;\n public class Boj_숲 { public static void main(String[] a) {} }",
         "Boj_숲", "백준.삼성.Boj_숲"},
        {"/* public class Old { void main() {} } */ // public class Older {\nclass Tree { public "
         "int age; char c = '{'; }\n"
         "class B { String s = \"class C {\"; public static void main(String[] a) { "
         "B.class.getName(); } }",
         "Main", "B"},
        {"class T { static void main(String[] a) {} } public class U { public static class V {} "
         "public static void main(String[] a) {} }",
         "U", "U"},
        {"public class W { static class X { public static void main(String[] a) {} } }", "W",
         "W$X"},
        {"public class Tree { int age; } void main() {}", "Main", "Main"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(JavaNames) names = java_names_find(cases[i][0]);
        assert_string_equal(names.file, cases[i][1]);
        assert_string_equal(names.entry, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_class_with_main_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
