# Where `explain` says that the time goes: waiting, and the names and lines of functions.
# shellcheck disable=SC2030,SC2031 # the helpers read $output within the test that set it
# bats file_tags=thorough

load ../support/cli
load ../support/programs

setup() {
    enter_empty_folder
    echo 1 >input
}

# write_spinner FILE CODE: a program that runs CODE, and then computes for a few milliseconds.
write_spinner() {
    write_file "$1" <<END
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
void *spin(void *unused) {
    for (volatile long i = 0; i < 3000000; i++) {}
    return unused;
}
int main(void) {
    $2
    spin(NULL);
    puts("0");
}
END
}

# share_of FUNCTION: the whole percent of time in its row of $output, or 0 if it has none.
share_of() {
    awk -v name="$1" '$1 ~ /%$/ && ($2 == name || $3 == name) { share = int($1) }
        END { print share + 0 }' <<<"$output"
}

@test "a sleep has its share of the time, and the conclusion names it" {
    need_valgrind
    write_spinner awake.c ''
    write_spinner sleeps.c 'usleep(200000);'
    run -0 gridlab explain awake.c sleeps.c --input input
    assert [ "$(share_of '(waiting)')" -ge 60 ]
    run -0 tr '\n' ' ' <<<"$output"
    assert_output --regexp 'sleeps.c waits for [0-9]+% of its time'
    refute_output --partial 'awake.c waits'
    refute_output --partial 'no line tables'
}

@test "a solver's sleep has its share" {
    write_tanks_solver sleeps.c '#include <unistd.h>' 'usleep(20000); return example(input, answer);'
    echo 4 0 1 1 1 1 >input
    run -0 gridlab explain tanks sleeps.c --input input
    assert [ "$(share_of '(waiting)')" -ge 60 ]
}

@test "waiting for a thread that works is no waiting" {
    write_spinner joins.c 'for (int i = 0; i < 4; i++) {
        pthread_t other; pthread_create(&other, NULL, spin, NULL); pthread_join(other, NULL); }'
    gcc -O2 -g -pthread joins.c -o joins
    run -0 env PATH="$BUILD/bin" gridlab explain ./joins --input input
    assert [ "$(share_of spin)" -gt 0 ]
    assert [ "$(share_of '(waiting)')" -lt 30 ]
}

# Fails if one of the three hottest functions lacks its time or its instructions.
assert_hottest_have_both_shares() {
    local rows
    rows=$(sed -n 3,5p <<<"$output")
    assert_equal "$(grep -cE '^ *[0-9.]+% +[0-9.]+% ' <<<"$rows")" 3
    run -1 grep -E ' 0\.0% ' <<<"$rows"
}

@test "a function of the C library has its time and its instructions in one row" {
    need_valgrind
    write_file prints.c <<'END'
#include <stdio.h>
int main(void) {
    char text[64];
    long length = 0;
    for (int i = 0; i < 20000; i++) length += sprintf(text, "%f", i * 1.37);
    printf("%ld\n", length);
}
END
    run -0 gridlab explain prints.c --input input --build 'gcc -O2'
    assert_hottest_have_both_shares
}

@test "a function with several names has one row" {
    need_valgrind
    write_file names.c <<'END'
#define SPIN(name, turns) \
    __attribute__((noinline)) void name(void) { for (volatile long i = 0; i < turns; i++) {} }
#define ALIAS(name, of) void name(void) __attribute__((alias(#of)));
SPIN(zz, 1000000) ALIAS(mm, zz) ALIAS(aa, zz) ALIAS(longer, zz)
SPIN(ab, 1000001) ALIAS(mn, ab) ALIAS(zy, ab)
SPIN(mo, 1000002) ALIAS(zx, mo) ALIAS(ac, mo)
int main(void) { zz(); ab(); mo(); }
END
    run -0 gridlab explain names.c --input input
    assert_hottest_have_both_shares
}

@test "inlined C++ has its own lines, also from clang, and needs no binutils" {
    need_tool clang++
    write_file inner.h <<'END'
inline void inner() { for (volatile long i = 0; i < 20000000; i = i + 1) {} }
END
    write_file outer.cpp <<'END'
#include "inner.h"
namespace work {
__attribute__((noinline)) void outer(int) { inner(); }
}
int main() { work::outer(1); }
END
    for compiler in g++ clang++; do
        "$compiler" -O2 -g outer.cpp -o outer
        run -0 env PATH="$BUILD/bin" gridlab explain ./outer --input input
        assert_line --regexp '% +work::outer +outer.cpp$'
        assert_line --regexp '% +inner.h:1 +inline void inner'
    done
}
