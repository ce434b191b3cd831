# A folder with one entry point is one program: as a variant, a student's or a submission.
# bats file_tags=thorough
load ../support/cli
load ../support/programs

setup() {
    enter_empty_folder
    need_tool python3
    echo 1 | write_file p/data/1.in
    echo 6 >p/data/1.ans
}

# Each of these writes a program of two sources that prints 6 into a folder. The helper's name comes
# first, and the entry point's does not say what it is.
write_c() {
    printf '#include <stdio.h>\n#include "lib/six.h"\nint main(void) { printf("%%d\\n", six()); }\n' |
        write_file "$1/start.c"
    echo 'int six(void); /* int main(void) { } */' | write_file "$1/lib/six.h"
    printf '#include "six.h"\nint six(void) { return 6; }\n#ifdef TEST\nint main(void) { }\n#endif\n' \
        >"$1/lib/six.c"
}

write_cpp() {
    printf '#include <cstdio>\nint six();\nint main() { std::printf("%%d\\n", six()); }\n' |
        write_file "$1/start.cpp"
    echo 'int six() { return 6; } // has no main()' | iconv -t UTF-16 >"$1/a.cpp"
}

write_python() {
    printf 'import a\nprint(a.SIX)\n' | write_file "$1/start.py"
    echo 'SIX = 6' >"$1/a.py"
}

write_java() {
    echo 'public class Start { public static void main(String[] w) { System.out.println(lib.A.six()); } }' |
        write_file "$1/Start.java"
    echo 'package lib; public class A { public static int six() { return 6; } }' |
        write_file "$1/lib/A.java"
}

# assert_grades STATUS ROWS WORD...: the rows are each PROGRAM,VERDICT, sorted and joined by spaces.
assert_grades() {
    run "-$1" --separate-stderr gridlab grade p "${@:3}" --format csv
    assert_equal "$(tail -n +2 <<<"$output" | cut -d, -f2,3 | LC_ALL=C sort | xargs)" "$2"
}

@test "a variant's folder is compiled whole, and an edit to any source counts" {
    write_c p/variants/c
    write_cpp p/variants/cpp
    write_python p/variants/python
    run -0 gridlab check p
    sed -i s/6/7/ p/variants/c/lib/six.c
    run -1 gridlab check p
    assert_output --partial "gave '7'"
}

@test "a variant in Java has all the classes of its folder, and an edit to any counts" {
    need_tool javac
    write_java p/variants/java
    run -0 gridlab check p
    sed -i 's/return 6/return six/' p/variants/java/lib/A.java
    run -1 gridlab check p
    assert_output --regexp '(^|[[:space:]])lib/A.java:1: error'
}

@test "a second main, an included source and CMake's files are not compiled into a variant" {
    printf '#include <stdio.h>\n#include "six.c"\nint main(void) { printf("%%d", six() * one()); }\n' |
        write_file p/variants/c/main.c
    echo 'int one(void); int six(void) { return 6; }' >p/variants/c/six.c
    echo 'int one(void) { return 1; }' >p/variants/c/one.c
    printf '#include "one.c"\nint main(void) { }\n' >p/variants/c/test.c
    echo '#error' | write_file p/variants/c/build/probe.c
    touch p/variants/c/build/CMakeCache.txt
    run -0 gridlab check p
}

@test "check takes a folder as a program" {
    write_c mine
    run -0 gridlab check p mine
    write_python mine
    run -2 gridlab check p mine
    assert_output --partial 'it has 2 entry points'
}

@test "a revision's program has that revision's other sources" {
    write_c p/variants/c
    cd p
    git init -q
    commit Six
    sed -i s/6/7/ variants/c/lib/six.c
    run -1 gridlab diff . c --against HEAD
    refute_line --regexp 'c@HEAD (is wrong|gave|does not)'
    assert_output --partial "'7'"
}

@test "each student has one row, also one with no source" {
    write_c class/ann
    write_python class/bob
    echo 'print(6)' | write_file class/cho/a.py.txt
    echo 'print(4)' | write_file class/evening/dan.py
    echo 'print(5)' >class/evening/eve.py
    local rows='class/ann/start.c,passed class/bob/start.py,passed class/cho,does not compile'
    rows+=' class/evening/dan.py,wrong answer class/evening/eve.py,wrong answer'
    assert_grades 1 "$rows" class
    assert_output --partial 'no source file'
    assert_grades 1 "class/cho,${rows#*class/cho,}" class/cho class/evening
}

@test "a class in which only one student has a main is still a class" {
    echo 'print(5)' | write_file class/ann.py
    touch class/bob.c
    assert_grades 1 'class/ann.py,wrong answer class/bob.c,does not compile' class
}

@test "a student's program gets no source from outside its folder" {
    echo 'SIX = 6' | write_file class/ann/a.py
    printf 'import a\nprint(a.SIX)\n' | write_file class/bob/main.py
    ln -s ../ann/a.py class/bob/a.py
    assert_grades 1 'class/ann/a.py,wrong answer class/bob/main.py,crash' class
}

@test "a package's submission starts from its entry point" {
    need_tool javac
    rm -r p
    package_file problem.yaml 'name: Six' 'limits: {time_limit: 5}'
    package_file data/secret/1.in 1
    package_file data/secret/1.ans 6
    write_c p/submissions/accepted/c
    write_python p/submissions/accepted/python
    write_java p/submissions/accepted/java
    run -0 gridlab check p
    for name in c python java; do
        assert_line --regexp "accepted/$name .*(AC|accepted|passed)"
    done
}

@test "a program's folder takes --build" {
    write_c mine
    gridlab bench --problem p --program mine --build 'gcc -O1' --rounds 1 -o r.csv
    run -0 grep --count --fixed-strings 'mine/start.c [gcc -O1]' r.csv
}
