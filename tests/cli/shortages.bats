# A small TMPDIR or a user's ulimit is named, with exit status 3, and no program is blamed for it.
# bats file_tags=thorough
load ../support/cli
load ../support/programs
load ../support/folders

setup() {
    enter_empty_folder
    write_sum_folder
}

# limited OPTION AMOUNT ARGUMENT...: runs gridlab under that ulimit.
limited() {
    (ulimit "$1" "$2" && gridlab "${@:3}") 2>&1 | cat
}

# with_small_disk SIZE ARGUMENT...: runs gridlab with a TMPDIR of that size, which only it sees.
with_small_disk() {
    # shellcheck disable=SC2016
    unshare -rm sh -c 'mount -t tmpfs -o size="$0" none tmp && gridlab "$@"' "$@"
}

need_small_disk() {
    unshare -rm mount -t tmpfs none tmp || skip 'this user cannot mount a disk'
}

need_plain_build() {
    if build_is_sanitized; then
        skip 'the sanitizers cannot start under a limit on memory'
    fi
}

# assert_names TEXT
assert_names() {
    assert_output --partial "$1"
    refute_output --regexp 'wrong answer|crash:|does not compile'
}

# write_threads PATH: a right program with eight threads, which does not check that they start.
write_threads() {
    write_file "$1" <<'END'
#include <pthread.h>
#include <stdio.h>
static void *count(void *one) { *(int *)one = 1; return NULL; }
int main(void) {
    pthread_t threads[8];
    int started[8], ones[8] = {0}, sum = -2;
    for (int i = 0; i < 8; i++) started[i] = pthread_create(&threads[i], NULL, count, &ones[i]) == 0;
    for (int i = 0; i < 8; i++) sum += started[i] && pthread_join(threads[i], NULL) == 0 ? ones[i] : 0;
    printf("%d\n", sum);
}
END
}

@test "a limit on files is named when it stops the linker" {
    echo 'int puts(const char *); char pad[200000] = {1}; int main(void) { puts("6"); }' >mine.c
    run -3 limited -f 100 check p mine.c
    assert_names 'ulimit -f (100 KiB)'
    gridlab check p mine.c
}

@test "a limit on files is named when it cuts a timed output, with or without a signal" {
    seq 50000 >p/data/1.ans
    for start in '' "trap '' XFSZ;"; do
        write_script p/variants/right.sh "$start seq 50000; true"
        run -3 limited -f 100 bench --problem p --rounds 1 -o -
        assert_names 'ulimit -f (100 KiB)'
        refute_output --partial ,wrong,
    done
}

@test "a limit on memory is named when threads cannot start, even in silence" {
    need_plain_build
    write_threads p/variants/threads.c
    gridlab check p
    run -3 limited -v 6000000 check p
    assert_names 'ulimit -v'
    run -3 limited -v 6000000 check p threads --no-sandbox
    assert_names 'ulimit -v'
    run -3 limited -v 6000000 bench --problem p --rounds 1 -o -
    assert_names 'ulimit -v'
}

@test "a limit on memory is named for a package's submission" {
    need_plain_build
    rm -r p
    write_doubling_package
    rm -r p/data/sample p/submissions
    write_threads p/submissions/accepted/threads.c
    run -3 limited -v 600000 check p
    assert_names 'ulimit -v'
}

@test "a limit on the stack or on CPU time is named" {
    echo 'int main(void) { volatile char a[1 << 25]; for (int i = 1 << 25; i--;) a[i] = 0; }' >deep.c
    run -3 limited -s 8192 check p deep.c
    assert_names 'ulimit -s'
    write_script spins 'while :; do :; done'
    run -3 limited -t 1 check p ./spins
    assert_names 'ulimit -t'
}

@test "a program's own fault is still its own under a limit" {
    need_plain_build
    echo 'int main(void) { return *(volatile int *)0; }' >p/variants/crashes.c
    echo 'int main(void) { return "out of memory: File too large" }' >p/variants/mistyped.c
    write_script p/variants/wrong.sh 'echo 7'
    for limit in '-v 6000000' '-f 100000'; do
        # shellcheck disable=SC2086
        run -1 limited $limit check p --format csv
        assert_line --partial 'crashes,crash,'
        assert_line --partial 'mistyped,does not compile,'
        assert_line --partial 'wrong,wrong answer,'
    done
}

@test "a small TMPDIR is named when a compiler's warnings hide its complaint" {
    need_small_disk
    echo 'int puts(const char *); char pad[1 << 25] = {1}; int main(void) { puts("6"); }' >mine.c
    # shellcheck disable=SC2016
    write_script cc-late 'for i in $(seq 500); do echo "warning: number $i"; done >&2; exec cc "$@"'
    run -3 with_small_disk 20m check p mine.c --build "./cc-late -O1"
    assert_names 'set TMPDIR'
}

@test "a small TMPDIR is named when a program's own file does not fit" {
    need_small_disk
    write_script p/variants/right.sh 'head -c 2000000 /dev/zero >big 2>&- && echo 6; true'
    gridlab check p
    run -3 with_small_disk 1m check p
    assert_names 'set TMPDIR'
    run -3 with_small_disk 1m bench --problem p --rounds 1 -o -
    assert_names 'set TMPDIR'
}
