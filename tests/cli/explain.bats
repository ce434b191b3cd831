# explain, and counts as columns. Counts repeat exactly, so no speed is asserted.
load ../support/cli
load ../support/programs
load ../support/results

@test "without Valgrind the times and the loop still come" {
    need_tool objdump
    cat >a.c <<'END'
#include <stdio.h>
volatile long sum;
__attribute__((noinline)) void spin(void) {
    for (long i = 0; i < 20000000; i++) sum += i;
    sum = 12345;
}
int main(void) { spin(); puts("0"); }
END
    gcc -g -O1 -static a.c -o a
    echo 4 0 1 1 1 1 >a.in
    mkdir tools
    ln -s "$(command -v objdump)" tools
    env PATH="$BUILD/bin:$PWD/tools" gridlab explain tanks ./a --input a.in --asm >explanation

    run -0 tr '\n' ' ' <explanation
    assert_output --partial 'install the package valgrind'
    run -0 sed -n 3p explanation
    assert_output --partial spin
    run -0 sed -n '/hottest loop of/,/These take/p' explanation
    assert_output --partial 'for (long i = 0;'
    assert_line --regexp '^ +[0-9.]+% +[0-9a-f]+ +[a-z]+'
    refute_output --partial 12345
}

@test "what is missing is named" {
    run -3 env PATH="$BUILD/bin" gridlab explain tanks grid --asm
    assert_output --partial 'install the package binutils'
    run -2 gridlab explain tanks plan --asm --format csv
    assert_output --partial -- '--asm has no CSV'
    run -2 gridlab explain tanks plan --only-run 1 --asm
    assert_output --partial -- '--asm does not go with --only-run'
    run -2 gridlab explain tanks plan --phase melt
    assert_output --partial 'choose from: total, steps, answer, read, add'

    write_suite 'rounds = 1' '[w]' 'problem = tanks' 'variants = plan' 'counts = yes'
    run -0 env PATH="$BUILD/bin" gridlab bench --suite s -o r.csv
    assert_output --partial 'going on without counts'
}

@test "a suite asks for counts and a stage" {
    need_valgrind
    write_suite 'rounds = 8' '[w]' 'question = Which?' 'problem = firestorm' 'family = small-turns' \
        'sizes = 5, 6' 'steps = 4' 'inputs = 1' 'phases = rotate' 'counts = 6' \
        'variants = copy+bfs, in-place+bfs, still-ice'
    run -0 bench
    assert_output --partial 'still-ice declines the phase rotate'
    run -0 gridlab compare r.csv
    assert_output --partial 'branch misses (simulated)'
    compared_columns r.csv hottest | grep -c 'turn [0-9]*%' | assert_lines 2

    gridlab plot r.csv --all
    assert_file_contains charts/counts-w-kernel-rotate.svg instructions
    gridlab report r.csv
    assert_file_contains report.html 'id="counts"'
}

@test "the kernel timer's memory is the variant's own" {
    skip_if_sanitized 'a sanitizer has an allocator of its own'
    gridlab gen tanks >a.in
    gridlab bench --problem tanks --input a.in --variant grid --rounds 1 >r.csv
    local two_maps=$((2 * 102 * 102 * 4))
    assert_between "$(columns r.csv peak_bytes variant=grid timer=kernel)" $two_maps $((two_maps + 4000))
}
