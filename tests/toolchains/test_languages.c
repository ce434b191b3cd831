/* check, on a program in each language, and on files as people save them. */
#include "bench/compile/java_names.h"
#include "tests/support/programs.h"

#define FEW " --cases 0"

static void assert_names_line(const char *printed, const char *file, int line) {
    g_autofree char *place = g_strdup_printf("%s:%d: ", file, line);
    assert_contains(printed, place);
}

/* `crash` and `spin` are one line each. They fail on every input. */
static void try_language(const char *tool, const char *extension, const char *options,
                         const char *crash, const char *error, const char *spin) {
    need_tool(tool);
    g_autofree char *program = g_strconcat("tanks.", extension, NULL);
    g_autofree char *file = g_strconcat("my.", extension, NULL);
    assert_shell(0, "passed: 13 inputs", "gridlab check tanks " PROGRAMS "/%s %s" FEW, program,
                 options);

    const int line = write_edited(file, program, crash);
    const char *printed = shell(1, "gridlab check tanks %s %s" FEW, file, options);
    g_autofree char *explained = g_strdup_printf("\n%s:%d: %s", file, line, error);
    assert_contains(printed, explained);

    write_edited(file, program, spin);
    printed = shell(1, "gridlab check tanks %s %s --time-factor 0.1" FEW, file, options);
    assert_contains(printed, "does not end: ");
    assert_contains(printed, "Where it is stuck:");
    assert_names_line(printed, file, line);
    assert_nothing_left();
}

TEST(python) {
    try_language("python3", "py", "", "[][rounds]", "IndexError: list index",
                 "import threading; t = threading.Thread(target=lambda: all(1 for _ in iter(int, "
                 "1))); t.start(); t.join()");
    assert_shell(1, "does not compile", "echo 'def (' > a.py; gridlab check tanks a.py");
}

TEST(pypy) {
    need_tool("pypy3");
    write_edited("a.txt", "tanks.py", "import __pypy__");
    assert_shell(0, "for PyPy", "gridlab check tanks a.txt --language pypy" FEW);
    assert_shell(0, "2 of 2 passed",
                 "mv a.txt a.py; gridlab grade tanks a.py " PROGRAMS
                 "/tanks.c --language pypy" FEW);
}

TEST(java) {
    try_language("javac", "java", "", "row.get(-1);", "java.lang.IndexOutOfBoundsException",
                 "while (rounds >= 0) rounds = rounds * 3 % 1000;");
}

TEST(inputs_that_share_a_java_machine_are_judged_as_if_alone) {
    need_tool("javac");
    write_edited("a.java", "tanks.java", "rounds += Calls.made++; rounds += count == 16 ? 1 : 0;");
    const char *printed = shell(
        1,
        "echo 'class Calls { static int made; }' >> a.java; gridlab check tanks a.java --cases 60");
    assert_contains(printed, "Found on random input");
    assert_contains(printed, "smallest failing input:\n  16 0\n");
}

TEST(java_25_needs_no_class) {
    need_tool_named_in("GRIDLAB_NEW_JAVAC");
    const char *check = "PATH=${GRIDLAB_NEW_JAVAC%/*}:$PATH; gridlab check tanks a.java" FEW;
    write_edited("b.java", "tanks.java", "");
    const char *without_class = "sed '/^public class Main/d; $d; s/public static void "
                                "main(String[^)]*)/void main()/' b.java > a.java";
    assert_shell(0, "passed: 13 inputs", "%s; ! grep 'class Main' a.java && %s", without_class,
                 check);
    write_file("a.java", "void main() {\n    int turn = IO.readln().length();\n"
                         "    while (turn >= 0) turn = turn * 3 % 1000;\n}\n");
    assert_shell(1, "Where it is stuck:\n  a.java:3: ", "%s --time-factor 0.1", check);
}

TEST(only_newer_compilers_refuse_a_function_without_its_header) {
    need_tool_named_in("GRIDLAB_NEW_GCC");
    write_edited("a.c", "tanks.c", "rounds += toupper(0);");
    assert_shell(0, "note: only newer compilers, from gcc 14 on, refuse it: a.c:",
                 "PATH=${GRIDLAB_NEW_GCC%%/*}:$PATH; gridlab check tanks a.c" FEW);
}

TEST(the_sanitizers_library_may_be_a_linker_script) {
    write_file("gcc", "#!/bin/sh\ncase $1 in -print-file-name=libasan.so) echo "
                      "\"${0%/*}/libasan.so\"; exit;; esac\n");
    assert_shell(1, "index 9 out of bounds",
                 "mkdir bin; mv gcc bin; echo \"exec $(command -v gcc) \\\"\\$@\\\"\" >> bin/gcc; "
                 "chmod +x bin/gcc;"
                 "echo \"INPUT ( $(gcc -print-file-name=libasan.so) )\" > bin/libasan.so;"
                 "sed 's/^int gridlab_solve_tanks.*{/& static int a[2][9]; a[0][input->count > 8 ? "
                 "9 : 0] = 1;/' "
                 "\"$SOURCE\"/examples/solvers/tanks.c > a.c; PATH=$PWD/bin:$PATH; gridlab check "
                 "tanks a.c" FEW);
}

TEST(kotlin) {
    need_tool("kotlinc");
    assert_shell(0, "for Kotlin", "gridlab check tanks " PROGRAMS "/tanks.kt" FEW);
}

TEST(javascript) {
    try_language("node", "js", "", "row[-1].length;",
                 "TypeError: ", "while (rounds >= 0) rounds++;");
    assert_shell(
        0, "passed",
        "(printf 'import {\\nreadFileSync\\n} from \"fs\";\\n'; sed 's/require(.fs.).//' " PROGRAMS
        "/tanks.js) > a.js; gridlab check tanks a.js" FEW);
}

TEST(rust) {
    try_language("rustc", "rs", "", "rounds += row[1000];", "index out of bounds",
                 "while rounds >= 0 { rounds = (rounds * 3 + numbers[0]) % 1000; }");
}

TEST(go) {
    try_language("go", "go", "", "rounds += row[1000][0]", "runtime error: index out of range",
                 "for rounds >= 0 { rounds = (rounds*3 + count) % 1000 }");
    assert_shell(1, "does not compile  bad.go:",
                 "echo 'package main; func main() { x() }' > bad.go; gridlab grade tanks bad.go");
}

TEST(a_missing_or_broken_toolchain_is_not_the_programs_fault) {
    const char *const packages[][2] = {{"rs", "rustc"},
                                       {"go", "golang-go"},
                                       {"kt", "kotlin"},
                                       {"js", "nodejs"},
                                       {"java", "default-jdk-headless"}};
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++) {
        g_autofree char *advice = g_strconcat("install the package ", packages[i][1], NULL);
        assert_shell(3, advice, "PATH=\"$BUILD/bin\" gridlab check tanks " PROGRAMS "/tanks.%s",
                     packages[i][0]);
    }
    need_tool("javac");
    assert_shell(3, "Too small maximum heap",
                 "_JAVA_OPTIONS=-Xmx1k gridlab check tanks " PROGRAMS "/tanks.java");
}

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
    need_tool("javac");
    assert_shell(0, "note: main is in 백준.숲.",
                 "(echo 'package 백준;'; sed 's/public class Main/ public class 숲/' " PROGRAMS
                 "/tanks.java) "
                 "| iconv -t CP949 > a.JAVA; LC_ALL=C gridlab check tanks a.JAVA" FEW);
}

TEST(c_and_cpp_are_taken_as_people_save_them) {
    write_edited("a.c", "tanks.c", "int 어항 = 0;");
    assert_shell(0, "note: the file was read as UTF-16",
                 "iconv -t UTF-16 a.c > wide.C; gridlab check tanks wide.C" FEW);
    assert_shell(0, "note: the file was read as CP949",
                 "iconv -t CP949 a.c > old.c; gridlab check tanks old.c" FEW);
    write_edited("studio.CPP", "tanks.c", "__int64 more; scanf_s(\"%lld\", &more);");
    assert_shell(
        0, "a judge will refuse it: studio.CPP:",
        "sed -i '1i #include \"stdafx.h\"' studio.CPP; gridlab check tanks studio.CPP" FEW);
    write_edited("ranges.cpp", "tanks.c", "std::ranges::sort(fish);");
    assert_shell(0, "note: it needs C++20",
                 "sed -i '1i #include <algorithm>' ranges.cpp; gridlab check tanks ranges.cpp" FEW);
    write_edited("header.c", "tanks.c", "bool seen = INT_MAX > 0;");
    assert_shell(0, "a judge will refuse it: header.c:", "gridlab check tanks header.c" FEW);
}

TEST(a_class_that_shares_a_precompiled_header_keeps_its_lines) {
    const int line = write_edited("a", "tanks.c", "std::vector<int> few(9); few[count] = 1;");
    g_autofree char *place = g_strdup_printf("d.cpp:%d: index outside a container", line + 2);
    assert_shell(1, place,
                 "for name in a b c d; do sed '1i #include <bits/stdc++.h>\\n#include "
                 "<bits/stdc++.h>' a > $name.cpp; done; "
                 "gridlab grade tanks . --format csv" FEW);
}

TEST(a_system_without_static_libraries_or_sanitizers_still_judges) {
    shell(0, "mkdir bin; printf '#!/bin/sh\\ncase \" $* \" in *\" -static \"*) echo ld: cannot "
             "find -lc >&2; exit 1;;\\n"
             "*-fsanitize*) echo ld: error: cannot find libasan >&2; exit 1;; esac; exec %%s "
             "\"$@\"' \"$(command -v gcc)\" > bin/gcc; chmod +x bin/gcc");
    assert_shell(0, "note: the sanitizers cannot run here",
                 "PATH=$PWD/bin:$PATH gridlab check tanks " PROGRAMS "/tanks.c" FEW);
}

TEST(a_shim_is_not_run_with_the_program) {
    need_tool("python3");
    shell(0, "mkdir shims; printf '#!/bin/sh\\necho >> calls; exec %%s \"$@\"' \"$(command -v "
             "python3)\" > shims/python3; chmod +x shims/python3;"
             "cp " PROGRAMS "/tanks.py .; PATH=$PWD/shims:$PATH; gridlab check tanks tanks.py" FEW
             " && gridlab check tanks 'python3 tanks.py'" FEW);
    assert_string_equal(shell(0, "wc -l < calls"), "2\n");
}

TEST(a_command_is_not_a_shell_line) {
    assert_shell(2, "use --input FILE", "gridlab bench --problem tanks --program 'cat < big.in'");
    assert_shell(2, "no shell runs it", "gridlab check tanks 'true && cat'");
    assert_shell(2, "Write 'env LC_ALL=C cat'",
                 "gridlab bench --problem tanks --program 'LC_ALL=C cat'");
    shell(0, "echo 'exec gridlab-solve tanks' > bare; chmod +x bare; gridlab gen tanks > a.in; "
             "gridlab check tanks ./bare" FEW);
    assert_shell(0, "./bare",
                 "gridlab bench --problem tanks --program ./bare --input a.in --rounds 2 -o a.csv");
    assert_shell(1, ",bad.c,",
                 "echo '(' > bad.c; gridlab bench --problem tanks --program bad.c --program ./bare "
                 "--input a.in --rounds 2 -o -");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(python),
        shell_test(pypy),
        shell_test(java),
        shell_test(inputs_that_share_a_java_machine_are_judged_as_if_alone),
        shell_test(java_25_needs_no_class),
        shell_test(only_newer_compilers_refuse_a_function_without_its_header),
        shell_test(the_sanitizers_library_may_be_a_linker_script),
        shell_test(kotlin),
        shell_test(javascript),
        shell_test(rust),
        shell_test(go),
        shell_test(a_missing_or_broken_toolchain_is_not_the_programs_fault),
        shell_test(the_class_with_main_is_found),
        shell_test(c_and_cpp_are_taken_as_people_save_them),
        shell_test(a_class_that_shares_a_precompiled_header_keeps_its_lines),
        shell_test(a_system_without_static_libraries_or_sanitizers_still_judges),
        shell_test(a_shim_is_not_run_with_the_program),
        shell_test(a_command_is_not_a_shell_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
