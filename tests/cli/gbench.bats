#!/usr/bin/env bats
# Google Benchmark programs, raced by diff and bench. Their benchmarks report times that are known.
# bats file_tags=thorough
# shellcheck disable=SC2016 # the dollar signs must stay text

load ../support/cli
load ../support/benchmarks
load ../support/programs
load ../support/results

@test "diff leads with what changed, worst first, and the rest are one line" {
    write_benchmarks old 'time 1e5 a' 'time 1e5 b' 'time 1e5 c' 'time 1e5 d' 'time 1e5 e' 'time 1e5 gone'
    write_benchmarks new 'time 1e5 a' 'time 1.25e5 b' 'time 0.625e5 c' 'time 1.6e5 d' 'time 1e5 e' 'time 1e5 fresh'
    run -0 --separate-stderr gridlab diff old new --gbench -o r.csv
    # shellcheck disable=SC2154 # `run` sets it
    assert_equal "$stderr" ''
    assert_line --index 0 'mixed: new is slower than old on 2 of 5 benchmarks, and faster on 1.'
    assert_line --index 2 --regexp '^  d/manual_time +100 µs +160 µs +0.625× +0.625 to 0.625 +slower$'
    assert_line --index 3 --regexp '^  b/manual_time .* 0.800× .* slower$'
    assert_line --index 4 --regexp '^  c/manual_time .* 1.60× .* faster$'
    assert_line --index 5 'The geometric mean of the 5 speed-ups is 0.956× (95% interval 0.956 to 0.956).'
    assert_line --index 6 'No change shown: 2 are the same within 3%.'
    assert_line --index 7 'Removed: gone/manual_time'
    assert_line --index 8 'Added: fresh/manual_time'
    compared_columns r.csv workload verdict=slower | assert_lines b/manual_time d/manual_time
    assert_nothing_left
}

@test "the chance of a false alarm is shared among the benchmarks, also in their file" {
    write_benchmarks old 'time 1e5 '{a,b,c,d,e,f,g,h}
    cp old new
    cp old.txt new.txt
    run -0 gridlab diff old new --gbench --filter '^a' -o one.csv
    assert_line --index 0 'same: new is within 3% of old on every benchmark.'
    gridlab diff old new --gbench -o eight.csv
    compared_columns one.csv rounds | distinct | assert_lines 7
    compared_columns eight.csv rounds,verdict variant=new | distinct | assert_lines 10,same
    awk -F, 'NR == 1 || $3 <= 7' eight.csv >cut.csv
    compared_columns cut.csv verdict variant=new | distinct | assert_lines inconclusive
}

@test "the time that the decided benchmarks do not need goes to the one in doubt" {
    write_benchmarks old 'time 1e5 a' 'noisy 1e5 b' 'time 1e5 c'
    write_benchmarks new 'time 1e5 a' 'noisy 1e5 b' 'time 1e5 c'
    run -0 gridlab diff old new --gbench --margin 0.1 --max-seconds 1.5 -o r.csv
    assert_output --regexp 'No change shown: 2 are the same within 0.1%, and 1 is still in doubt, between 0\.'
    compared_columns r.csv rounds workload!=b/manual_time | distinct | assert_lines 9
    assert_between "$(columns r.csv seconds workload=b/manual_time | tail -n 1)" 1.5
}

@test "the gate fails on a slower or newly failing benchmark, and passes what it cannot compare" {
    write_benchmarks old 'time 1e5 a' 'time 1e5 gone' 'error 0 never' 'error 0 mended'
    write_benchmarks new 'time 1.04e5 a' 'time 1e5 fresh' 'error 0 never' 'time 1e5 mended'
    run -0 gridlab diff old new --gbench --fail-if-slower 5 -o r.csv
    unwrap_output
    assert_output --partial 'Failed: never/manual_time (in both: no device), mended/manual_time (in old: no device)'
    gridlab compare r.csv --fail-if-slower 5
    gridlab diff old new --gbench
    run -4 gridlab diff old new --gbench --fail-if-slower 1
    assert_output --partial 'new takes at least 4.00% longer than old on a/manual_time'

    write_benchmarks new 'time 1e5 a' 'crash 0 gone'
    run -1 gridlab diff old new --gbench --fail-if-slower 5
    assert_output --partial 'Failed: gone/manual_time (in new: ended by signal 6'
    run -1 gridlab diff old new --gbench

    write_benchmarks new 'time 1e5 a' 'hang 0 fresh'
    run -5 gridlab diff old new --gbench --budget 1 --fail-if-slower 5
    assert_output --partial 'new has the status timeout'

    write_benchmarks new 'time 1e5 renamed'
    run -5 gridlab diff old new --gbench --fail-if-slower 5
    assert_output --partial 'no verdict: no benchmark has a time in both old and new.'
}

@test "a benchmark that hangs or leaves no report is named, and the others are timed" {
    write_benchmarks old 'time 1e5 a' 'time 1e5 b' 'time 1e5 c'
    write_benchmarks new 'hang 0 a' 'time 1e5 b' 'time 1e5 c'
    run -4 gridlab diff old new --gbench --budget 1 --fail-if-slower 5
    assert_line --regexp '^  a/manual_time +100 µs +timeout +new: over the budget of 1 s$'
    assert_output --partial '2 are the same'

    write_benchmarks new 'exit 0 a' 'time 1e5 b'
    run -1 gridlab diff old new --gbench
    assert_output --regexp 'Failed: a/manual_time \(in new: (its report is cut short|wrote no report)'
    assert_nothing_left
}

@test "any name is found, whatever else the program prints" {
    local names=('v<int, float>[2]' 'a.c' 'abc' 'x*+?(y|z){1}^$\n' '-minus' '$(touch pwned)' '정렬')
    write_benchmarks old 'banner 0 Welcome to the suite' 'print 1e5 loud' "${names[@]/#/time 1e5 }"
    write_benchmarks new 'print 1e5 loud' "${names[@]/#/time 1e5 }" 'banner 0 Welcome again'
    sed -i 's/1e5 abc/3e5 abc/' new.txt
    BENCHMARK_FORMAT=csv BENCHMARK_REPETITIONS=9 BENCHMARK_OUT=mine.json run -0 gridlab diff old new --gbench
    assert_line --index 0 'slower: new is slower than old on 1 of 8 benchmarks.'
    assert_line 'No change shown: 7 are the same within 3%.'
    refute_output --partial Welcome
    assert [ ! -e pwned ]
    assert [ ! -e mine.json ]
}

@test "the time is the benchmark's own: warm, in any unit, repeated or asleep" {
    write_benchmarks suite 'cold 3e6 cold' 'repeated 2e5 repeated' 'sleep 3e6 asleep' 'time 1234.5 brief'
    gridlab bench suite --gbench --rounds 2 -o r.csv
    compared_columns r.csv variant,median_ns variant!=asleep | distinct |
        assert_lines brief/manual_time,1234.5 cold/manual_time,3000000 repeated/repeats:3/manual_time,200000
    assert_between "$(compared_columns r.csv median_ns variant=asleep)" 2.9e6
}

@test "a program that is not a Google Benchmark one gets a clear error, and no file" {
    write_benchmarks suite 'time 1e5 a'
    write_script ignores 'echo hello'
    write_script refuses 'echo "unknown option $1" >&2; exit 2'
    write_script hangs 'sleep 1000'
    run -2 gridlab bench ./ignores --gbench -o r.csv
    assert_output --partial './ignores is not a Google Benchmark program'
    run -2 gridlab diff suite ./refuses --gbench -o r.csv
    assert_output --regexp 'does not list its benchmarks .*exit status 2.*unknown option --benchmark_list_tests'
    run -2 gridlab diff ./hangs suite --gbench --budget 0.2 -o r.csv
    assert_output --regexp './hangs does not list its benchmarks .*: stopped after'
    run -2 gridlab bench suite --gbench --filter nothing -o r.csv
    assert_output --partial 'no benchmark matches --filter nothing'
    run -2 gridlab bench suite --gbench --filter '(' -o r.csv
    assert_output --partial 'the filter is no regular expression'
    assert [ ! -e r.csv ]
    assert_nothing_left
}

@test "options that cannot go with --gbench are refused" {
    run -2 gridlab bench true --filter a
    assert_output --partial '--filter needs --gbench'
    run -2 gridlab bench true true --gbench
    assert_output --partial 'use diff --gbench'
    run -2 gridlab bench --gbench
    assert_output --partial 'does not go with a problem or a suite'
    run -2 gridlab diff true true --gbench --input /dev/null
    assert_output --partial '--input does not go with --gbench'
}

@test "bench races one program's benchmarks by size, with exponents, a crossing and rates" {
    write_benchmarks suite 'time 1e4 square/10' 'time 1e6 square/100' 'time 1e8 square/1000' \
        'rates 5e4 line/10' 'rates 5e5 line/100' 'rates 5e6 line/1000'
    run -0 gridlab bench suite --gbench -o r.csv
    assert_line --regexp '^  line/manual_time +50.0 µs +80.0 MB/s, 20.0 M items/s +0.200×'
    compared_columns r.csv variant,exponent,bytes_per_second,items_per_second size=1000 |
        assert_lines line/manual_time,1,800000,200000 square/manual_time,2,,
    run_summary r.csv
    assert_output --partial 'The winner changes from square/manual_time to line/manual_time between size 10 and 100.'
    gridlab plot r.csv -o charts | assert_lines charts/{growth,scaling}-benchmarks-kernel.svg
    gridlab report r.csv -o r.html
    assert_file_contains r.html 'exponent 2.00 to 2.00'
    refute_file_contains r.html 'memory crosses'
    gridlab compare r.csv --format json | jq '.benchmarks[-2].items_per_second' | assert_lines 200000
}

@test "further arguments are parameters, and --resume finishes a run" {
    write_benchmarks suite 'time 1e5 f/8/2' 'time 2e5 g/8/2' 'time 1e5 f/level:3/n:16' 'time 1e5 f/text/-1/threads:2'
    gridlab bench suite --gbench --rounds 2 -o r.csv
    columns r.csv workload,variant,size round=1 | assert_lines \
        benchmarks/8/arg2=2,f/manual_time,8 benchmarks/8/arg2=2,g/manual_time,8 \
        benchmarks/16/level=3,f/manual_time,16 benchmarks/arg1=-1/threads=2,f/text/manual_time,
    columns r.csv parameter_level size=16 | distinct | assert_lines 3
    head -n 4 r.csv >cut.csv
    gridlab bench suite --gbench --rounds 2 --resume -o cut.csv
    assert_equal "$(wc -l <cut.csv)" "$(wc -l <r.csv)"
}

@test "a confined program and one with arguments work too" {
    write_benchmarks old 'time 1e5 a' 'time 1e5 b'
    write_benchmarks new 'time 2e5 a' 'time 1e5 b'
    run -0 gridlab diff './old --benchmark_filter=a/' './new --benchmark_filter=a/' --gbench
    assert_line --index 0 --partial 'on 1 of 1 benchmark.'
    run -0 gridlab diff './old ./old.txt' './new ./new.txt' --gbench --sandbox
    assert_line --index 0 --partial 'on 1 of 2 benchmarks.'
}

@test "--history names the commit for each benchmark that changed" {
    git init --quiet project
    cd project
    write_benchmarks suite 'time 1e5 a' 'time 1e5 b' 'time 1e5 c'
    commit first
    echo 'time 1e5 fresh' >>suite.txt
    commit second
    sed -i 's/1e5 b/1.5e5 b/' suite.txt
    commit third
    local make='cp suite made && cp suite.txt made.txt'
    run -0 gridlab diff made --gbench --make "$make" --history HEAD --chart ../h.svg
    assert_output --partial "The speed changed at $(git rev-parse --short HEAD) (slower, 0.667×)."
    assert_output --partial "Not raced: $(git rev-parse --short HEAD~2) (no such benchmark)."
    assert_output --partial 'No commit is shown to have changed the speed of the 2 other benchmarks.'
    refute_line a/manual_time
    run -4 gridlab diff made --gbench --make "$make" --history HEAD --chart ../gated.svg --fail-if-slower 5
    gridlab diff made --gbench --make "$make" --history HEAD~1 --chart ../passed.svg --fail-if-slower 5

    # Each of these steps is within the limit, and the two together are not.
    git reset --quiet --hard HEAD~1
    for ns in 1.04e5 1.08e5; do
        sed -i "s/.* fresh/time $ns fresh/" suite.txt
        commit "$ns"
    done
    run -4 gridlab diff made --gbench --make "$make" --history HEAD --chart ../crept.svg --fail-if-slower 5
}

@test "the workflow's last step gates a pull request, and writes the summary" {
    git init --quiet project
    cd project
    write_benchmarks suite 'time 1e5 a' 'time 1e5 b'
    commit base
    sed -i 's/1e5 b/1.2e5 b/' suite.txt
    commit change
    sed '1,/shell: bash/d; /run: |/d' "$SOURCE/examples/benchmarks/speed.yml" >../step
    PROGRAM=made MAKE='cp suite made && cp suite.txt made.txt' GITHUB_STEP_SUMMARY=../summary.md \
        run -4 bash -eo pipefail ../step
    assert_file_contains ../summary.md '| b/manual\_time '
}

@test "a program of Google Benchmark 1.9 races one of 1.7, and may skip a benchmark" {
    [ -d "${GRIDLAB_NEW_BENCHMARK:-}" ] || skip_for_want_of 'the Google Benchmark in $GRIDLAB_NEW_BENCHMARK'
    c++ "$SOURCE/tests/programs/listed_benchmarks.cpp" -o listed -pthread -I"$GRIDLAB_NEW_BENCHMARK/include" \
        -L"$GRIDLAB_NEW_BENCHMARK/lib" -Wl,-rpath,"$GRIDLAB_NEW_BENCHMARK/lib" -lbenchmark
    write_benchmarks old 'time 1e5 a' 'cold 3e6 b<c>' 'repeated 1e5 d' 'time 1e5 skipped'
    LISTED=listed write_benchmarks new 'time 2e5 a' 'cold 3e6 b<c>' 'repeated 1e5 d' 'skip 0 skipped'
    BENCHMARK_DRY_RUN=true run -5 gridlab diff old new --gbench --fail-if-slower 150
    assert_line --partial 'slower: new is slower than old on 1 of 3 benchmarks.'
    assert_line 'No change shown: 2 are the same within 3%.'
    assert_line 'Skipped: skipped/manual_time (in new: not on this processor)'
    gridlab diff new old --gbench --fail-if-slower 5

    ./new --benchmark_min_time=1x --benchmark_out=new.json
    compared_columns new.json status variant=skipped/manual_time | assert_lines declined
}
