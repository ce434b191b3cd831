# Code behind a harness is timed warm and in batches, and still gains nothing by remembering. The work
# here is a fixed amount of CPU time, so no bound depends on the speed of the machine.
# bats file_tags=thorough,plain
load ../support/cli
load ../support/programs
load ../support/results

# A folder with one saved input and a generator. Its harness passes on the first number of the input.
write_folder() {
    mkdir -p p/variants p/data
    echo 7 >p/data/one.in
    printf '#include <stdio.h>\nint main(int n, char **words) { puts(words[1]); }\n' >p/gen.c
    printf '[generated]\ngenerate = gen.c {seed}\n[saved]\nfiles = data/one.in\n' >p/problem.suite
    cat >p/harness.c <<'END'
long twice(long number);
void *gridlab_prepare(const char *input, size_t size) {
    long *state = malloc(sizeof *state);
    *state = atol(input);
    return state;
}
void gridlab_work(void *state) { *(long *)state = twice(*(long *)state); }
void gridlab_finish(void *state, FILE *output) { fprintf(output, "%ld\n", *(long *)state); free(state); }
END
    write_variant plain '' ''
}

# write_variant NAME DECLARATIONS CODE: burn() takes 2 ms of CPU time.
write_variant() {
    cat >"p/variants/$1.c" <<END
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
static void burn(void) { for (clock_t end = clock() + 2000; clock() < end;) {} }
$2
long twice(long n) { $3 return 2 * n; }
END
}

race() {
    gridlab bench --problem p --rounds 2 -o r.csv
}

# times_of VARIANT: prints its times on both workloads, the least first.
times_of() {
    columns r.csv wall_ns "variant=$1" | sort -g
}

@test "a table that is built on first use is not paid for" {
    write_folder
    write_variant fixed 'static int ready;' 'if (!ready) { burn(); ready = 1; }'
    write_variant on-heap 'static char *table;' 'if (!table) { burn(); table = malloc(9); }'
    race
    assert_between "$(times_of fixed | tail -n 1)" 0.001 1e6
    assert_between "$(times_of on-heap | tail -n 1)" 0.001 1e6
}

@test "an answer that is remembered gains nothing, wherever it is kept" {
    write_folder
    # A change of layout loads the code anew anyway, so each layout must get several turns.
    echo 'sample_seconds = 0.05' >>p/problem.suite
    local remember='if (!seen[n % 999]) burn(); seen[n % 999] = 1;'
    write_variant variable 'static char seen[999];' "$remember"
    write_variant thread 'static __thread char seen[999];' "$remember"
    write_variant heap 'static char *seen;
        __attribute__((constructor)) static void start(void) { seen = calloc(999, 1); }' "$remember"
    write_variant key 'static pthread_key_t key;
        __attribute__((constructor)) static void start(void) { pthread_key_create(&key, 0); }
        __attribute__((destructor)) static void end(void) { pthread_key_delete(key); }' \
        "char *seen = pthread_getspecific(key);
        if (!seen) pthread_setspecific(key, seen = calloc(999, 1));
        $remember"
    write_variant file '' 'char name[30]; sprintf(name, "%ld", n);
        if (access(name, F_OK) != 0) { burn(); fclose(fopen(name, "w")); }'
    # Close rivals are loaded anew if any of them must be, so each one races alone.
    for name in variable thread heap key file; do
        rm -f r.csv
        gridlab bench --problem p --variant "$name" --rounds 1 -o r.csv
        assert_between "$(times_of $name | head -n 1)" 1.9e6
    done
}

@test "a failure on the warm-up input is no fault" {
    write_folder
    write_variant crashes 'static int calls;' 'calls++; if (n == 0) abort();'
    write_variant hangs 'static int calls;' 'calls++; if (n == 0) pause();'
    race
    columns r.csv status | distinct | assert_lines ok
}

@test "short solves on one saved input are timed in batches" {
    write_folder
    # With one pass in a slice, a slice has more than one solve only if it is a batch.
    printf 'sample_seconds = 0.0001\nslice_seconds = 0.00001\n' >>p/problem.suite
    write_variant counts 'static volatile int calls;' 'calls++;'
    race
    solves_in_slice() {
        columns r.csv iterations,slices workload=saved "variant=$1" | awk -F, '{ print $1 / $2; exit }'
    }
    build_is_sanitized || assert_between "$(solves_in_slice plain)" 16
    solves_in_slice counts | assert_lines 1
    columns r.csv note workload=saved variant=counts | grep --quiet 'each call is timed alone'
}

# The variant would crash if two solves shared the state.
@test "a harness with one state for all solves gets them one at a time" {
    write_folder
    cat >p/harness.c <<'END'
long twice(long number);
static long number, answer;
void *gridlab_prepare(const char *input, size_t size) { number = atol(input); return NULL; }
void gridlab_work(void *state) { answer = twice(number); number = -1; }
void gridlab_finish(void *state, FILE *output) { fprintf(output, "%ld\n", answer); }
END
    write_variant plain '' 'if (n < 0) abort();'
    race
    columns r.csv status | distinct | assert_lines ok
}

@test "a harness that shares the C library's random numbers is not blamed on a variant" {
    write_folder
    sed -i -e 's/return state;/srandom(*state); &/' -e 's/= twice(/= random() + twice(/' p/harness.c
    race
    columns r.csv status | distinct | assert_lines ok
}
