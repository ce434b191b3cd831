# The keys `compiler`, `flags`, `libs` and `sources`, for a folder and for the built-in variants.
# bats file_tags=long
load ../support/cli
load ../support/results

# Each test gets the folder `p`, whose one variant prints the saved answer.
setup() {
    enter_empty_folder
    echo 1 | write_file p/data/a.in
    echo 42 >p/data/a.out
    write_file p/variants/plain.c <<'END'
#include <stdio.h>
int main(void) { puts("42"); }
END
}

# write_problem LINE...: the first LINE is line 3.
write_problem() {
    printf '%s\n' '[problem]' 'rounds = 1' "$@" >p/problem.suite
}

write_vendor() {
    echo 'int half(void);' | write_file 'p/vendor/my include/half.h'
    echo 'int half(void) { return HALF; }' | write_file p/vendor/half.c
    write_file p/variants/uses.c <<'END'
#include <half.h>
#include <stdio.h>
int main(void) { printf("%d\n", 2 * half()); }
END
}

# expect_refusal PLACE TEXT: the folder gets one message, and no results.
expect_refusal() {
    run -2 gridlab bench --problem p -o r.csv
    assert_equal "${#lines[@]}" 1
    assert_output --partial "p/problem.suite:$1: "
    assert_output --partial "$2"
    assert [ ! -e r.csv ]
}

@test "a variant has its own sources, flags and libs, wherever gridlab is started" {
    write_vendor
    write_file p/vendor/crc.c <<'END'
#include <stdio.h>
#include <zlib.h>
int main(void) { printf("%lu\n", 42 + crc32(0, 0, 0)); }
END
    write_problem '[variant uses]' 'sources = vendor\half.c' 'flags = "-Ivendor/my include", -DHALF=21' \
        '[variant zlib]' 'sources = vendor/cr*.c' 'libs = -lz'
    gridlab bench --problem p -o r.csv
    columns r.csv variant,status role=variant | assert_lines plain,ok uses,ok zlib,ok
    run -0 columns r.csv flags variant=plain
    refute_output --partial HALF
    (cd p/data && gridlab check .. uses)

    # An edit to a further source is not served from the cache.
    sed -i 's/HALF/20/' p/vendor/half.c
    run -1 gridlab bench --problem p -o edited.csv
    assert_output --partial 'uses on data/a.in: wrong'
}

@test "the flags and libs of [problem] serve the generator and the harness too" {
    rm -r p/data
    echo 'int main(void) { return __builtin_printf("%d", VALUE + (int)crc32(0, 0, 0)) < 0; }' >p/gen.c
    echo 'int twice(int x) { return x + VALUE; }' >p/variants/plain.c
    write_file p/harness.c <<'END'
int twice(int x);
void *gridlab_prepare(const char *input, size_t size) { int *x = malloc(4); *x = atoi(input); return x; }
void gridlab_work(void *x) { *(int *)x = twice(*(int *)x); }
void gridlab_finish(void *x, FILE *out) { if (*(int *)x != 2 * VALUE) abort(); free(x); }
END
    write_problem 'flags = -DVALUE=21 -include zlib.h' 'libs = -lz' '[w]' 'generate = gen.c'
    gridlab bench --problem p -o r.csv
    columns r.csv timer,status role=variant | assert_lines kernel,ok
}

@test "a wrong key, path or flag gets one message with its line" {
    write_vendor
    write_problem '[variant uses]' 'flag = -O1'
    expect_refusal 4 "unknown key 'flag'; choose from: sources, flags, libs"
    write_problem '[variant usez]' 'flags = -O1'
    expect_refusal 3 "unknown variant 'usez'"
    write_problem '[variant uses]' 'flags = -O1' 'sources = vendor/halve.c'
    expect_refusal 5 'vendor/halve.c, and there is no such file'
    write_problem '[variant uses]' 'flags = -O1 -I vendr'
    expect_refusal 4 'vendr, and there is no such file or folder'
    write_problem '[variant uses]' 'sources = vendor/half.c' 'flags = -fno-such-flag'
    expect_refusal 5 "the compiler refuses 'flags'"
    write_problem '[variant plain]' 'flags = -O1' 'libs = -lno-such-library'
    expect_refusal 5 'cannot find -lno-such-library'
    write_problem 'flags = -fno-such-flag'
    expect_refusal 3 'no-such-flag'
    rm p/variants/uses.c
    write_problem 'compiler = gcc -O1, gcc -fno-such-flag'
    expect_refusal 3 "the compiler refuses 'compiler'"
    write_problem 'compiler = gcc -O1, -O2'
    expect_refusal 3 "and '-O2' does not"
}

@test "a variant's own mistake is not blamed on its flags" {
    echo 'int main(void) { return missing; }' >p/variants/broken.c
    write_problem '[variant broken]' 'flags = -O1'
    run -1 gridlab bench --problem p -o r.csv
    assert_output --partial 'broken on data/a.in: crash: does not compile'
    columns r.csv status variant=plain | assert_lines ok
}

@test "a list of compilers is swept, and one that is missing is left out with a note" {
    write_file p/variants/optimized.c <<'END'
#include <stdio.h>
int main(void) {
#ifdef __OPTIMIZE__
    puts("42");
#endif
}
END
    write_problem 'compiler = no-such-cc -O2, gcc -O1 -Wl,-z,now, gcc -O0'
    run -1 gridlab bench --problem p -o r.csv
    assert_line "gridlab: 'no-such-cc -O2' is left out: that compiler is not installed"
    columns r.csv parameter_compiler,status variant=optimized | assert_lines '"gcc -O1 -Wl,-z,now",ok' '"gcc -O0",wrong'
    run -1 gridlab check p optimized
    assert_line 'This is the build with gcc -O0. The first build passed.'
}

@test "each build is made once, and then comes from the cache" {
    echo 2 >p/data/b.in
    write_problem 'compiler = gcc -O1, gcc -O2' 'libs = -lz'
    gridlab bench --problem p -o r.csv
    find cache -name layout-0 -printf '%p %T@\n' | sort >first
    wc -l <first | assert_lines 2
    gridlab bench --problem p -o again.csv
    find cache -name layout-0 -printf '%p %T@\n' | sort | diff first -
}

@test "rivals are linked alike where a library has no static archive" {
    mkdir p/lib
    echo 'int answer(void) { return 42; }' | cc -shared -fPIC -x c - -o p/lib/libanswer.so
    echo 'int answer(void); int main(void) { __builtin_printf("%d", answer()); }' >p/variants/shared.c
    write_file p/variants/plain.c <<'END'
#include <stdio.h>
#include <sys/auxv.h>
int main(void) { puts(getauxval(AT_BASE) != 0 ? "42" : "static"); }
END
    write_problem '[variant shared]' 'libs = -Llib -lanswer -Wl,-rpath,lib'
    run -0 gridlab bench --problem p -o r.csv
    refute_output --partial 'linked dynamically'
    columns r.csv variant,status role=variant | assert_lines plain,ok shared,ok
}

@test "a suite that gives these names to a generator keeps its meaning" {
    write_problem 'flags = x' '[variant a]' 'generate = echo {compiler} {flags} {libs}' 'compiler = a, b' 'libs = y'
    gridlab bench --problem p -o r.csv
    columns r.csv parameter_compiler,build,parameter_flags variant=plain | assert_lines a,,x b,,x
}

@test "the built-in variants are built by each compiler, for both timers" {
    write_suite 'rounds = 3' 'inputs = 1' 'sample_seconds = 0.0005' '[w]' 'problem = firestorm' 'steps = 20' \
        'variants = copy+dfs' 'timers = kernel, process' 'compiler = gcc -O0, gcc -O2'
    bench
    columns r.csv timer,build,status variant=copy+dfs round=1 | tr -d '"' |
        assert_lines 'kernel,gcc -O0,ok' 'process,gcc -O0,ok' 'kernel,gcc -O2,ok' 'process,gcc -O2,ok'
    find cache -name 'layout-[0-9]' | wc -l | assert_lines 16

    # A build with a trap in it crashes, so it is that build which runs.
    echo '#include "variants/firestorm/plain.h"' >broken.h
    echo '#define stage_end(steps, stage) __builtin_trap()' >>broken.h
    write_short_suite '[w]' 'problem = firestorm' 'variants = copy+dfs' 'timers = kernel, process' \
        'compiler = gcc -O0 -include broken.h'
    rm r.csv
    run -1 bench
    columns r.csv timer,status variant=copy+dfs | distinct | assert_lines kernel,crash process,crash
}

@test "a built-in problem's wrong flag has its line, and --against leaves the compilers out" {
    write_short_suite '[w]' 'problem = tanks' 'variants = plan' 'compiler = gcc -fno-such-flag'
    run -2 bench
    assert_output --regexp "^gridlab: s:9: \[w\]: the compiler refuses 'compiler': .*no-such-flag"
    bench --against "$BUILD"
    columns r.csv variant,build round=1 | assert_lines plan, plan@control, plan@against,
}

@test "a variant that is given by its file keeps its group" {
    write_vendor
    write_problem '[variant uses]' 'sources = vendor/half.c' 'flags = "-Ivendor/my include", -DHALF=21'
    gridlab check p p/variants/uses.c
}

@test "check tries every compiler, and names the one under which a variant fails" {
    sed 's/puts("42")/puts(WORD)/' p/variants/plain.c >p/variants/word.c
    write_problem 'reference = plain' 'compiler = gcc -DWORD=\"42\", gcc -DWORD=\"41\"'
    run -1 gridlab check p
    assert_line --regexp '^ *plain +passed'
    assert_line --regexp '^ *word +wrong'
    assert_line --regexp '^This is the build with gcc -DWORD=.*41'
}

@test "the -std of one language does not reach a source in the other" {
    command -v clang || skip "clang is not installed"
    write_vendor
    rm p/variants/uses.c
    echo 'extern "C" int half(); extern "C" int printf(const char *, ...);
        int main() { printf("%d", 2 * half()); }' >p/variants/mixed.cpp
    write_problem 'compiler = clang' 'flags = -std=c11' '[variant mixed]' 'sources = vendor/half.c' \
        'flags = -std=c++17, -DHALF=21'
    gridlab check p
}

@test "a group that names a file, or a folder as a source, is refused" {
    write_vendor
    write_problem '[variant plain.c]' 'sources = vendor/half.c'
    expect_refusal 3 'without the ending of its file'
    write_problem '[variant plain]' 'sources = vendor'
    expect_refusal 4 'names the folder vendor'
}

@test "a revision is built with the harness that it had" {
    gridlab init mine
    git init -q
    commit first
    echo '#error this is the work tree' >>mine/harness.c
    commit broken
    git checkout -q HEAD~ -- mine/harness.c
    gridlab diff mine sorted --against HEAD~ --max-seconds 1
    run -2 gridlab diff mine sorted --against HEAD --max-seconds 1
    assert_output --partial 'this is the work tree'
}
