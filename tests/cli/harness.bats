# Variants behind a harness, and the commands init and run.
# bats file_tags=thorough,long
load ../support/cli
load ../support/programs
load ../support/results

BENCH=(gridlab bench --problem p --input p/data/small.in --rounds 2)

# The folder that init writes, with the variant `pairs` alone.
init_with_one_variant() {
    gridlab init p
    rm p/variants/sorted.c
}

# write_variant FILE [CODE]: a variant that runs CODE, gives the right answer and wipes the numbers.
write_variant() {
    cat >"p/variants/$1" <<END
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>
/* It has no main() {}. */
#ifdef ALONE
int main(void) {}
#endif
#ifdef __cplusplus
extern "C"
#endif
size_t count_different(int32_t *numbers, size_t count) {
    ${2:-}
    size_t different = count;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (numbers[i] == numbers[j]) { different--; break; }
    for (size_t i = 0; i < count; i++) numbers[i] = 0;
    return different;
}
END
}

# bench_and_compare STATUS TIMER: bench must exit with STATUS. The output is then a line of
# `TIMER,VARIANT,STATUS` for each variant, and compared.csv has the whole comparison.
bench_and_compare() {
    run "-$1" with_output_in results.csv "${BENCH[@]}" --timer "$2"
    # compare must also read from a pipe.
    gridlab compare /dev/stdin --format csv < <(cat results.csv) >compared.csv
    run -0 cut -d, -f3,5,10 compared.csv
}

@test "init and run lead to a report" {
    run -0 gridlab init '내 문제'
    assert_output --partial "gridlab run '내 문제'"
    sed -i 's/^sizes.*/sizes = 4, 1024/' '내 문제/problem.suite'
    find '내 문제' -printf '%p %M %s %T@\n' >before
    run -0 env --chdir '내 문제' gridlab run .
    find '내 문제' -printf '%p %M %s %T@\n' | diff before -
    assert_output --partial sorted
    assert_output --partial '내 문제-results/report.html'
    refute_output --partial cell

    local results='내 문제-results'
    grep --quiet sorted "$results/report.html"
    ls "$results"/charts/*.svg
    cp "$results/results.csv" kept
    run -2 gridlab run '내 문제' -o "$results"
    assert_output --partial 'results.csv exists'
    run -0 gridlab run '내 문제' -o "$results" --resume
    cmp kept "$results/results.csv"

    run -2 gridlab init '내 문제'
    assert_output --partial 'new or empty folder'
    run -0 gridlab init trees
    assert_output --partial 'gridlab run ./trees'
    run -2 gridlab run missing
    assert [ ! -e missing-results ]
    assert_nothing_left
}

# The variant wipes the numbers, so it would answer 1 if it ever met a state twice.
@test "each solve has a fresh state under both timers" {
    init_with_one_variant
    write_variant wipes.cpp
    cat >p/variants/whole.c <<'END'
#include <stdio.h>
int main(void) { puts("3"); }
END
    bench_and_compare 0 kernel
    assert_line kernel,wipes,ok
    refute_output --partial kernel,whole
    bench_and_compare 0 process
    assert_line process,wipes,ok
    assert_line process,whole,ok
}

# Preparing and finishing sleep for 20 ms each, which no noise adds to a solve of five numbers.
@test "only the work is timed" {
    init_with_one_variant
    prepend p/harness.c '#include <unistd.h>'
    sed -i -e 's/(void)size;/usleep(20000);/' -e 's/free(state);/& usleep(20000);/' p/harness.c
    local median_ns

    bench_and_compare 0 kernel
    median_ns=$(columns compared.csv median_ns timer=kernel variant=pairs)
    assert_between "$median_ns" 0.001 19999999

    bench_and_compare 0 process
    median_ns=$(columns compared.csv median_ns timer=process variant=pairs)
    assert_between "$median_ns" 40e6
}

@test "a wrong solve among right ones is found" {
    init_with_one_variant
    write_variant flaky.c 'if (random() % 8 == 1) return 9;'
    write_variant wrong.c 'return 4;'
    write_variant crashes.c 'abort();'
    bench_and_compare 1 kernel
    assert_line kernel,flaky,wrong
    assert_line kernel,wrong,wrong
    assert_line kernel,crashes,crash
    assert_line kernel,pairs,ok

    sed -i 's/^sizes.*/sizes = 16/' p/problem.suite
    run -1 gridlab run p
    assert_output --partial report.html
}

# The count is kept in the environment, which outlasts the loading anew. Each worker's second answer
# differs and is within the tolerance, and only its third is not.
@test "a wrong output after another right one is found" {
    init_with_one_variant
    sed -i '/^\[problem\]/a tolerance = 0.4' p/problem.suite
    write_variant drifts.c '
        if (getenv("TWICE")) return 9;
        if (getenv("ONCE")) { setenv("TWICE", "", 1); return 4; }
        setenv("ONCE", "", 1);'
    write_variant wavers.c 'if (random() % 2 == 0) return 4;'
    bench_and_compare 1 kernel
    assert_line kernel,drifts,wrong
    assert_line kernel,wavers,ok
}

@test "the harness and the variant each answer for their own code" {
    init_with_one_variant
    echo 'int count(void) { return 3; }' >p/variants/misnamed.c
    run -1 "${BENCH[@]}" --timer kernel
    assert_output --partial "undefined reference to \`count_different'"

    rm p/variants/misnamed.c
    echo oops >>p/harness.c
    run -2 "${BENCH[@]}"
    assert_output --partial 'the harness does not compile: harness.c:'
}

# assert_harness_is_blamed EDIT PLACE COMMAND...: sed makes the EDIT in the right harness.
assert_harness_is_blamed() {
    sed "$1" right.c >p/harness.c
    run -2 "${@:3}"
    assert_output --partial 'the harness crashed in its own code'
    assert_output --partial "$2"
}

@test "a crash in the harness is no fault of the variant" {
    init_with_one_variant
    cp p/harness.c right.c
    assert_harness_is_blamed 's/(void)size;/abort();/' 'harness.c:17: abort();' \
        "${BENCH[@]}" --timer kernel
    assert_harness_is_blamed 's/(void)size;/exit(1);/' 'harness.c:17: exit(1);' \
        gridlab check p --cases 0
    assert_harness_is_blamed 's/free(state);/& free(given);/' 'harness.c:38: free(state);' \
        "${BENCH[@]}" --timer process
}

# It spoils the header of the state's block, so the crash comes in the harness's call of free.
@test "a variant answers for the memory that it spoils" {
    init_with_one_variant
    write_variant spoils.c '((volatile size_t *)numbers)[-3] = 1;'
    bench_and_compare 1 process
    assert_line process,spoils,crash
}

@test "a harness in C++ needs no C names" {
    init_with_one_variant
    sed -e 's/^size_t count_d/extern "C" &/' \
        -e 's/= given/= (State *)given/' \
        -e 's/= malloc/= (State *)malloc/' p/harness.c >p/harness.cpp
    rm p/harness.c
    bench_and_compare 0 kernel
    assert_line kernel,pairs,ok
}

@test "a variant that prints or allocates without end is stopped" {
    init_with_one_variant
    sed -i 's/free(state);/while (state->answer == 9) fprintf(output, "%9999d", 1);/' p/harness.c
    sed -i 's/# memory_limit = 512/memory_limit = 64/' p/problem.suite
    write_variant endless.c 'return 9;'
    write_variant hog.c 'for (int i = 0; i < 400000; i++) *(volatile char *)malloc(2000) = 1; sleep(1);'
    run -1 --separate-stderr "${BENCH[@]}" --timer kernel
    assert_line --regexp ',endless,.*,wrong,.*limit on output'
    assert_line --regexp ',hog,.*out of memory'
}

@test "check and explain see behind the harness" {
    init_with_one_variant
    write_variant long.c 'if (count > 7) return 0;'
    sed -i 's/^sizes = /&2, /' p/problem.suite
    run -1 gridlab check p long --cases 5 -o small.in
    local count
    read -r count _ <small.in
    assert_between "$count" 8 15
    run -0 gridlab explain p pairs
    assert_output --partial count_different
}
