#!/usr/bin/env bats
# Code is timed as a normal link would have it, and contestants are linked alike. A variant here
# prints how often its own functions were called, and the saved answer holds the right number.
# bats file_tags=thorough

load ../support/cli.bash
load ../support/programs.bash

# write_problem ANSWER: a folder whose harness prints what `work` returns.
write_problem() {
    write_file p/harness.c <<'END'
long work(void);
void *gridlab_prepare(const char *input, size_t size) { static long result; return &result; }
void gridlab_work(void *state) { *(long *)state = work(); }
void gridlab_finish(void *state, FILE *output) { fprintf(output, "%ld\n", *(long *)state); }
END
    echo x | write_file p/data/x.in
    echo "$1" >p/data/x.ans
    echo "long work(void) { return $1; }" | write_file p/variants/plain.c
}

# Prints an allocator for C or C++ that counts in `calls`, and aborts on a block that is not its own.
user_malloc() {
    cat <<'END'
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
enum { ARENA = 64 << 20 };
static char *arena;
static size_t used;
static volatile long calls;
void *malloc(size_t size) {
    if (!arena) arena = (char *)mmap(0, ARENA, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    calls = calls + 1;
    return arena + __atomic_fetch_add(&used, (size + 31) / 16 * 16, __ATOMIC_RELAXED);
}
void free(void *block) { if (block && (size_t)((char *)block - arena) >= ARENA) abort(); }
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *realloc(void *block, size_t size) { return block ? memmove(malloc(size), block, size) : malloc(size); }
END
}

# The same for operator new.
user_new() {
    cat <<'END'
#include <cstdlib>
alignas(16) static char pool[1 << 20];
static size_t used;
static volatile long calls;
void *operator new(size_t size) { calls = calls + 1; used += (size + 15) / 16 * 16; return pool + sizeof pool - used; }
void operator delete(void *block) noexcept { if (size_t((char *)block - pool) >= sizeof pool) abort(); }
void operator delete(void *block, size_t) noexcept { operator delete(block); }
END
}

# Prints a `work` in which the C++ library allocates twice, and the code itself once.
three_allocations() {
    cat <<'END'
#include <stdexcept>
#include <string>
static std::string made_while_loading(100, 'x');
extern "C" long work() {
    const long before = calls;
    std::string text;
    text.reserve(100);
    std::runtime_error error("a message");
    int *volatile number = new int;
    delete number;
    return calls - before;
}
END
}

race() {
    gridlab diff "$@" --max-seconds 0.001
}

# count_of FILE NAME: that column of the last row of a CSV file.
count_of() {
    awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
                          END { if (!column) exit 1; print $column }' "$1"
}

@test "a variant's operator new serves it and the C++ library, and it is still loaded anew" {
    write_problem 3
    { user_new && three_allocations; } >p/variants/own.cpp
    run -0 race p plain own -o r.csv
    refute_output --partial layout
    run ! grep 'cannot be unloaded' r.csv
}

@test "a variant's operator new is found in a stripped build with -flto" {
    write_problem 3
    { user_new && three_allocations; } >own.cpp
    race p own.cpp --build 'g++ -O2 -flto -s' --build 'g++ -O0'
}

@test "a solver's operator new is used" {
    write_tanks_solver own.cpp "$(user_new && three_allocations)" \
        'return work() == 3 ? example(input, answer) : 7;'
    gridlab check tanks own.cpp --cases 5
}

@test "a variant's malloc serves operator new" {
    write_problem 3
    { user_malloc && three_allocations; } >p/variants/own.cpp
    race p plain own
}

@test "a variant's malloc serves strdup, and its threads and their variables work" {
    write_problem 3
    {
        user_malloc
        cat <<'END'
#include <pthread.h>
static _Thread_local long before;
static void *allocate(void *result) {
    const char *volatile text = "text";
    before = calls;
    char *volatile blocks[] = {strdup(text), strndup(text, 2), reallocarray(NULL, 2, 8)};
    *(long *)result = strcmp(blocks[0], "text") || strcmp(blocks[1], "te") ? -1 : calls - before;
    for (int i = 0; i < 3; i++) free(blocks[i]);
    return NULL;
}
long work(void) {
    long result;
    pthread_t thread;
    pthread_create(&thread, NULL, allocate, &result);
    pthread_join(thread, NULL);
    return result;
}
END
    } >p/variants/own.c
    race p plain own
}

@test "any other function of a variant's serves the C++ library too" {
    write_problem 1
    cat >p/variants/own.cpp <<'END'
#include <stdexcept>
static volatile long calls;
extern "C" size_t strlen(const char *text) noexcept {
    const volatile char *end = text;
    while (*end) end++;
    calls = calls + 1;
    return end - text;
}
extern "C" long work() { const long before = calls; std::runtime_error error("text"); return calls > before; }
END
    race p plain own
}

@test "a variant's malloc that the C library would pass by is refused, and works in a process" {
    ! build_is_sanitized || skip "a sanitized worker cannot watch allocations"
    write_problem 1
    {
        user_malloc
        echo '#include <stdio.h>
long work(void) { long before = calls; fclose(fmemopen(arena, 1, "r")); return calls > before; }'
    } >p/variants/own.c
    run -2 race p plain own
    assert_output --partial 'it defines malloc, but libc.so.6 allocates for it'
    race p plain own --timer process
}

@test "a variant that would free the C library's block with its own free is refused" {
    write_problem 1
    {
        echo '#define _GNU_SOURCE'
        user_malloc
        echo '#include <stdio.h>
long work(void) { char *text; int length = asprintf(&text, "%d", 7); free(text); return length; }'
    } >p/variants/own.c
    run -2 race p plain own
    assert_output --partial 'it defines malloc, but calls asprintf'
}

@test "an allocator in a shared library is refused" {
    write_problem 1
    user_malloc | gcc -shared -fPIC -x c - -o libown.so
    echo '#include <stdlib.h>
long work(void) { void *volatile block = malloc(1); free(block); return 1; }' >a.c
    run -2 race p plain a.c --build "gcc -O2 -L. -lown -Wl,-rpath,\"$PWD\""
    assert_output --partial 'libown.so exports its own malloc'
}

@test "a variant's operator new that a shared library would pass by is refused" {
    write_problem 1
    echo 'int *make() { return new int; }' | g++ -shared -fPIC -x c++ - -o libmake.so
    { user_new && echo 'int *make(); extern "C" long work() { long before = calls; make(); return calls - before; }'; } >a.cpp
    run -2 race p plain a.cpp --build "g++ -O2 -L. -lmake -Wl,-rpath,\"$PWD\""
    assert_output --partial 'is linked with a shared library in C++'
}

@test "a built solver whose function the C library's would replace is refused" {
    write_tanks_solver a.c 'long random(void) { return -1; }' \
        'return random() == -1 ? example(input, answer) : 7;'
    gcc -shared -fPIC -I "$SOURCE/engine/include" a.c -o a.so
    run -2 gridlab check tanks a.so --cases 5
    assert_output --partial 'a.so defines random, but the one in libc.so.6 would be used'
    gcc -shared -fPIC -I "$SOURCE/engine/include" a.c -o a.so -Wl,-Bsymbolic
    gridlab check tanks a.so --cases 5
}

@test "a variant's own build of zlib is the one that it calls" {
    write_problem 5
    echo 'long crc32(void) { return 5; }' | gcc -shared -fPIC -x c - -Wl,-soname,libz.so.1 -o libz.so.1
    echo 'long crc32(long, long, long); long work(void) { return crc32(0, 0, 0); }' >a.c
    run race p a.c --build "gcc -O1 -L. -l:libz.so.1 -Wl,-rpath,\"$PWD\"" \
        --build "gcc -O2 -L. -l:libz.so.1 -Wl,-rpath,\"$PWD\""
    assert_success
}

@test "a user's malloc has no counts of the heap, and its arena stays with the worker" {
    need_valgrind
    write_problem 1
    { user_malloc && echo 'long work(void) { char *volatile block = malloc(1 << 22); memset(block, 1, 1 << 22); return block[9999]; }'; } >p/variants/own.c
    gridlab explain p own --format csv >counts.csv
    assert_equal "$(count_of counts.csv allocations)" ""
    assert [ "$(count_of counts.csv page_faults)" -lt 100 ]
}

@test "a program with its own malloc has no counts of the heap" {
    need_valgrind
    { user_malloc && echo 'int main(void) { return !malloc(1); }'; } >a.c
    echo x >x.in
    run gridlab explain a.c --input x.in
    assert_line --regexp '^ *allocations *$'
    assert_line --regexp '^ *peak stack +[0-9]'
}

# Writes a program that prints whether it is linked statically, and a folder with ANSWER as the right one.
write_link_problem() {
    echo '#include <stdio.h>
#include <sys/auxv.h>
int main(void) { puts(getauxval(AT_BASE) ? "dynamic" : "static"); }' | write_file p/variants/a.c
    echo x | write_file p/data/x.in
    echo "$1" >p/data/x.ans
}

@test "a program with --build is linked statically, as the others are" {
    write_link_problem static
    cp p/variants/a.c b.c
    gridlab bench --problem p --program b.c --build 'gcc -O2' --rounds 1 -o r.csv
}

@test "a --build may ask for a dynamic link" {
    write_link_problem dynamic
    race p p/variants/a.c --build 'gcc -O2 -pie -fPIE' --build 'gcc -O2 -fsanitize=undefined'
}

@test "a program that can only be linked dynamically is, and that is said beside a static one" {
    echo 'int one(void) { return 1; }' | gcc -shared -fPIC -x c - -o libone.so
    echo 'int main(void) { return 0; }' >a.c
    echo x >x.in
    run -0 race a.c --input x.in --build 'gcc -O2' --build 'gcc -O2 -L. -lone'
    assert_output --partial 'a.c [gcc -O2 -L. -lone] is linked dynamically and a.c [gcc -O2] is not'
}
