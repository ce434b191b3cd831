/* grade, on a small class. */
#include "tests/support/programs.h"

#define GRADE "gridlab grade tanks --cases 20"

static void make_class(void) {
    shell(0, "mkdir -p class/kim class/.git; echo 'int main( {' > class/bad.cpp; echo notes > "
             "class/notes.txt; echo '(' > class/.git/a.c");
    write_solution("class/kim/a.c", "tanks", "");
    write_solution("class/b.c", "tanks", "");
    write_solution("class/=wrong.c", "tanks", "rolls-one-too-few");
    write_edited("class/slow.c", "tanks.c", "usleep(30000);");
    shell(0, "mv numbers.h class; sed -i '1i #include <unistd.h>' class/slow.c");
}

TEST(the_right_programs_are_ranked_and_the_others_explained) {
    make_class();
    assert_shell(1, "slow.c: passed",
                 "cd class; " GRADE
                 " * kim/a.c --format csv > ../a.csv; status=$?; [ $status = 3 ] && exit 1");
    assert_string_equal(shell(0, "cut -d, -f1,3 a.csv"),
                        "rank,verdict\n1,passed\n1,passed\n3,passed\n,wrong answer\n,does not "
                        "compile\n,not checked\n,not checked\n");
    assert_shell(0, "rank,program,verdict,cause,median_ns,peak_bytes", "head -1 a.csv");
    assert_shell(0, ",'=wrong.c,wrong answer,\"it stops the roll one move early\",,,C\n",
                 "cat a.csv");
    shell(0, "grep -E '^3,slow.c,passed,,[0-9]{8,},[0-9]{5,},C$' a.csv");
    assert_shell(0, "smallest failing input", "cat class/grade.html");
}

TEST(a_folder_is_searched_for_sources) {
    make_class();
    const char *printed = shell(1, "rm class/slow.c; " GRADE " class -o a.html");
    assert_contains(printed, "1 (tie)  class/kim/a.c");
    assert_contains(printed, "2 of 4 passed");
    shell(0, GRADE " class/b.c -o a.html");
    assert_shell(2, "class/notes.txt exists", GRADE " class/b.c -o class/notes.txt");
    assert_shell(2, "is an input of this command", GRADE " class -o class/b.c --force");
    assert_shell(2, "no file or folder absent", GRADE " absent");
    assert_shell(2, "no source file", GRADE " tmp");
    assert_nothing_left();
}

TEST(ctrl_c_keeps_the_verdicts_so_far) {
    write_file("a.cpp", "int main( {");
    write_file("b", "#!/bin/sh\nuntil grep -q 'does not compile' log; do sleep 0.05; done; kill "
                    "-INT $(cat pid); sleep 100");
    const char *printed = shell(130, "chmod +x b; echo $$ > pid; exec " GRADE
                                     " a.cpp ./b --no-sandbox --format csv 2> log");
    assert_contains(printed, ",a.cpp,does not compile,");
    assert_contains(printed, ",./b,not checked,interrupted,");
    assert_shell(0, "does not compile", "cat grade.html");
    shell(130,
          "cp grade.html before; echo $$ > pid; exec " GRADE " ./b --no-sandbox -o grade.html");
    assert_shell(0, "interrupted", "cmp before grade.html && cat grade-2.html");
    assert_nothing_left();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(the_right_programs_are_ranked_and_the_others_explained),
        shell_test(a_folder_is_searched_for_sources),
        shell_test(ctrl_c_keeps_the_verdicts_so_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
