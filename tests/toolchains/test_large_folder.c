/* What takes too long for the lab's own tests of folders. */
#include <sys/resource.h>

#include "tests/support/shell.h"

/* Of the largest process so far, which is gridlab. */
static long peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss / 1024;
}

TEST(memory_does_not_grow_with_rounds_or_variants) {
    shell(0, "mkdir -p p/variants && printf '#!/bin/sh\\nexec cat\\n' > p/variants/a && chmod +x "
             "p/variants/a");
    write_file(
        "p/problem.suite",
        "[problem]\nreference = a\n[w]\ngenerate = head -c {size} /dev/zero\nsizes = 200000000\n");
    const char *bench = "gridlab bench --problem p --rounds";
    assert_shell(0, ",200000000,", "%s 1", bench);
    const long first = peak_megabytes();
    assert_in_range(first, 190, 700);
    shell(0, "cd p/variants && cp a b && cp a c && cp a d && cd ../.. && %s 3", bench);
    assert_in_range(peak_megabytes(), first, first + 50);
}

/* The compiler is a script that counts its uses. */
TEST(java_is_compiled_once) {
    shell(0, "mkdir -p bin p/variants && echo > p/a.in && echo 1 > p/a.out &&"
             "printf '#!/bin/sh\\necho >> \"%%s/log\"; exec \"%%s\" \"$@\"\\n' \"$PWD\" "
             "\"$(command -v javac)\" > bin/javac && chmod +x bin/javac");
    write_file("p/variants/one.java",
               "class Main { public static void main(String[] a) { System.out.println(1); } }");
    const char *check = "PATH=$PWD/bin:$PATH gridlab check p";
    assert_string_equal(shell(0, "%s --no-sandbox > out && %s > out && wc -l < log", check, check),
                        "1\n");
    assert_shell(1, "gave '2'", "sed -i 's/(1)/(2)/' p/variants/one.java && %s --no-sandbox",
                 check);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(memory_does_not_grow_with_rounds_or_variants),
        shell_test(java_is_compiled_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
