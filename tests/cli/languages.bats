# check, on a program in each language, and on files as people save them.
# bats file_tags=toolchains,long
load ../support/cli
load ../support/programs

CHECK=(gridlab check tanks --cases 0)

# try_language EXTENSION CRASH ERROR SPIN: the solution in that language passes. With the code CRASH,
# it fails with that ERROR, and with SPIN it never ends. Each is one line, which check must name.
try_language() {
    local program=tanks.$1 file=my.$1 line
    line=$(line_of_edit "$program")
    run -0 "${CHECK[@]}" "$PROGRAMS/$program"
    assert_output --partial 'passed: 13 inputs'

    write_edited "$file" "$program" "$2"
    run -1 "${CHECK[@]}" "$file"
    assert_output --partial $'\n'"$file:$line: $3"

    write_edited "$file" "$program" "$4"
    run -1 "${CHECK[@]}" "$file" --time-factor 0.1
    assert_output --partial 'does not end: '
    assert_output --partial 'Where it is stuck:'
    assert_output --partial "$file:$line: "
    assert_nothing_left
}

# with_tools_in FOLDER COMMAND...: the command finds that folder's tools first.
with_tools_in() {
    env PATH="$1:$PATH" "${@:2}"
}

@test "Python" {
    need_tool python3
    try_language py '[][rounds]' 'IndexError: list index' \
        'import threading; t = threading.Thread(target=lambda: all(1 for _ in iter(int, 1))); t.start(); t.join()'
    echo 'def (' >a.py
    run -1 gridlab check tanks a.py
    assert_output --partial 'does not compile'
}

@test "PyPy" {
    need_tool pypy3
    write_edited a.txt tanks.py 'import __pypy__'
    run -0 "${CHECK[@]}" a.txt --language pypy
    assert_output --partial 'for PyPy'
    mv a.txt a.py
    run -0 gridlab grade tanks a.py "$PROGRAMS/tanks.c" --language pypy --cases 0
    assert_output --partial '2 of 2 passed'
}

@test "Java" {
    need_tool javac
    try_language java 'row.get(-1);' java.lang.IndexOutOfBoundsException \
        'while (rounds >= 0) rounds = rounds * 3 % 1000;'
}

@test "inputs that share a Java machine are judged as if alone" {
    need_tool javac
    write_edited a.java tanks.java 'rounds += Calls.made++; rounds += count == 16 ? 1 : 0;'
    echo 'class Calls { static int made; }' >>a.java
    run -1 gridlab check tanks a.java --cases 60
    assert_output --partial 'Found on random input'
    assert_output --partial $'smallest failing input:\n  16 0\n'
}

@test "Java 25 needs no class" {
    need_tool_named_in GRIDLAB_NEW_JAVAC
    sed -e '/^public class Main/d' -e '$d' -e 's/public static void main(String[^)]*)/void main()/' \
        "$PROGRAMS/tanks.java" >a.java
    run -1 grep 'class Main' a.java
    run -0 with_tools_in "${GRIDLAB_NEW_JAVAC%/*}" "${CHECK[@]}" a.java
    assert_output --partial 'passed: 13 inputs'

    cat >a.java <<'END'
void main() {
    int turn = IO.readln().length();
    while (turn >= 0) turn = turn * 3 % 1000;
}
END
    run -1 with_tools_in "${GRIDLAB_NEW_JAVAC%/*}" "${CHECK[@]}" a.java --time-factor 0.1
    assert_output --partial $'Where it is stuck:\n  a.java:3: '
}

@test "Java is taken in a package, in CP949, and with any name of its class" {
    need_tool javac
    sed 's/public class Main/ public class 숲/' "$PROGRAMS/tanks.java" >plain
    prepend plain 'package 백준;'
    iconv -f UTF-8 -t CP949 plain >a.JAVA
    run -0 env LC_ALL=C "${CHECK[@]}" a.JAVA
    assert_output --partial 'note: main is in 백준.숲.'
}

@test "Kotlin" {
    need_tool kotlinc
    run -0 "${CHECK[@]}" "$PROGRAMS/tanks.kt"
    assert_output --partial 'for Kotlin'
}

@test "JavaScript" {
    need_tool node
    try_language js 'row[-1].length;' 'TypeError: ' 'while (rounds >= 0) rounds++;'
    sed 's/require(.fs.).//' "$PROGRAMS/tanks.js" >a.js
    prepend a.js 'import {' readFileSync '} from "fs";'
    run -0 "${CHECK[@]}" a.js
    assert_output --partial passed
}

@test "Rust" {
    need_tool rustc
    try_language rs 'rounds += row[1000];' 'index out of bounds' \
        'while rounds >= 0 { rounds = (rounds * 3 + numbers[0]) % 1000; }'
}

@test "Go" {
    need_tool go
    try_language go 'rounds += row[1000][0]' 'runtime error: index out of range' \
        'for rounds >= 0 { rounds = (rounds*3 + count) % 1000 }'
    echo 'package main; func main() { x() }' >bad.go
    run -1 gridlab grade tanks bad.go
    assert_output --partial 'does not compile  bad.go:'
}

# assert_advises EXTENSION PACKAGE: with no tool on the path, check names that package.
assert_advises() {
    run -3 env PATH="$BUILD/bin" gridlab check tanks "$PROGRAMS/tanks.$1"
    assert_output --partial "install the package $2"
}

@test "a missing toolchain is not the program's fault" {
    assert_advises rs rustc
    assert_advises go golang-go
    assert_advises kt kotlin
    assert_advises js nodejs
    assert_advises java default-jdk-headless
}

@test "a broken toolchain is not the program's fault" {
    need_tool javac
    write_script broken/bin/javac 'echo "Too small maximum heap" >&2; exit 1'
    run -3 env PATH="$PWD/broken/bin:$PATH" gridlab check tanks "$PROGRAMS/tanks.java"
    assert_output --partial 'Too small maximum heap'
}

@test "C and C++ are taken as people save them" {
    write_edited a.c tanks.c 'int 어항 = 0;'
    iconv -f UTF-8 -t UTF-16 a.c >wide.C
    run -0 "${CHECK[@]}" wide.C
    assert_output --partial 'note: the file was read as UTF-16'
    iconv -f UTF-8 -t CP949 a.c >old.c
    run -0 "${CHECK[@]}" old.c
    assert_output --partial 'note: the file was read as CP949'

    write_edited studio.CPP tanks.c '__int64 more; scanf_s("%lld", &more);'
    prepend studio.CPP '#include "stdafx.h"'
    run -0 "${CHECK[@]}" studio.CPP
    assert_output --partial 'a judge will refuse it: studio.CPP:'

    write_edited ranges.cpp tanks.c 'std::ranges::sort(fish);'
    prepend ranges.cpp '#include <algorithm>'
    run -0 "${CHECK[@]}" ranges.cpp
    assert_output --partial 'note: it needs C++20'

    write_edited header.c tanks.c 'bool seen = INT_MAX > 0;'
    run -0 "${CHECK[@]}" header.c
    assert_output --partial 'a judge will refuse it: header.c:'
}

@test "only newer compilers refuse a function without its header" {
    need_tool_named_in GRIDLAB_NEW_GCC
    write_edited a.c tanks.c 'rounds += toupper(0);'
    run -0 with_tools_in "${GRIDLAB_NEW_GCC%/*}" "${CHECK[@]}" a.c
    assert_output --partial 'note: only newer compilers, from gcc 14 on, refuse it: a.c:'
}

@test "a class that shares a precompiled header keeps its lines" {
    local file
    for file in {a,b,c,d}.cpp; do
        write_edited "$file" tanks.c 'std::vector<int> few(9); few[count] = 1;'
        prepend "$file" '#include <bits/stdc++.h>' '#include <bits/stdc++.h>'
    done
    run -1 gridlab grade tanks . --format csv --cases 0
    assert_output --partial "d.cpp:$(($(line_of_edit tanks.c) + 2)): index outside a container"
}

@test "the sanitizers' library may be a linker script" {
    write_file bin/libasan.so <<<"INPUT ( $(gcc -print-file-name=libasan.so) )"
    write_script bin/gcc <<END
case \$1 in -print-file-name=libasan.so) echo "\${0%/*}/libasan.so"; exit ;; esac
exec $(command -v gcc) "\$@"
END
    write_example_solver a.c 'static int a[2][9]; a[0][input->count > 8 ? 9 : 0] = 1;'
    run -1 with_tools_in "$PWD/bin" "${CHECK[@]}" a.c
    assert_output --partial 'index 9 out of bounds'
}

@test "a system without static libraries or sanitizers still judges" {
    write_script bin/gcc <<END
case " \$* " in
*" -static "*) echo ld: cannot find -lc >&2; exit 1 ;;
*-fsanitize*) echo ld: error: cannot find libasan >&2; exit 1 ;;
esac
exec $(command -v gcc) "\$@"
END
    run -0 with_tools_in "$PWD/bin" "${CHECK[@]}" "$PROGRAMS/tanks.c"
    assert_output --partial 'note: the sanitizers cannot run here'
}

@test "a shim is not run with the program" {
    need_tool python3
    write_script shims/python3 <<END
echo >>calls
exec $(command -v python3) "\$@"
END
    cp "$PROGRAMS/tanks.py" .
    run -0 with_tools_in "$PWD/shims" "${CHECK[@]}" tanks.py
    run -0 with_tools_in "$PWD/shims" "${CHECK[@]}" 'python3 tanks.py'
    assert_equal "$(wc -l <calls)" 2
}

@test "a command is not a shell line" {
    run -2 gridlab bench --problem tanks --program 'cat < big.in'
    assert_output --partial 'use --input FILE'
    run -2 gridlab check tanks 'true && cat'
    assert_output --partial 'no shell runs it'
    run -2 gridlab bench --problem tanks --program 'LC_ALL=C cat'
    assert_output --partial "Write 'env LC_ALL=C cat'"
}

@test "a script needs no first line, and races on beside a source that does not compile" {
    echo 'exec gridlab-solve tanks' >bare
    chmod +x bare
    gridlab gen tanks >a.in
    run -0 "${CHECK[@]}" ./bare
    run -0 gridlab bench --problem tanks --program ./bare --input a.in --rounds 2 -o a.csv
    assert_output --partial ./bare

    echo '(' >bad.c
    run -1 gridlab bench --problem tanks --program bad.c --program ./bare --input a.in --rounds 2 -o -
    assert_output --partial ,bad.c,
}
