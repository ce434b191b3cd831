# bench --decide, and the rows that it writes. The margins are wide, so that no verdict here depends
# on a quiet machine.
load ../support/cli
load ../support/results

write_tanks_suite() {
    write_suite 'inputs = 1' 'problem = tanks' 'sizes = 100' "$@"
}

verdicts() {
    compared_columns r.csv variant,verdict | LC_ALL=C sort
}

# expect_nothing_to_resume OPTION...
expect_nothing_to_resume() {
    cp r.csv finished.csv
    bench "$@" --resume
    cmp finished.csv r.csv
}

@test "it goes on until each comparison has a verdict" {
    write_tanks_suite '[w]' 'variants = grid, simd'
    bench --decide --margin 100 --max-seconds 300
    verdicts | assert_lines grid,baseline grid@control,same simd,faster
    columns r.csv format | distinct | assert_lines 2
    assert_between "$(grep -c ,grid@control, r.csv)" 8
    expect_nothing_to_resume --decide --margin 100 --max-seconds 300
}

@test "past the time limit it stops at the first interval" {
    write_tanks_suite '[w]' 'variants = simd'
    bench --decide --margin 0.01 --max-seconds 0.001
    run -0 gridlab compare r.csv --baseline simd@control
    assert_output --partial 'before every interval was narrow enough'
    grep -c ,simd@control, r.csv | assert_lines 7

    head -n 3 r.csv >one-round.csv
    run -0 gridlab compare one-round.csv
    assert_output --partial 'Too few rounds for an interval: this table has 1, and needs 7.'
    compared_columns one-round.csv verdict | grep -c inconclusive | assert_lines 1

    expect_nothing_to_resume --decide --margin 0.01 --max-seconds 0.001
}

@test "past the time limit the first two still get an interval" {
    write_tanks_suite '[w]' 'variants = grid, simd, permute'
    bench --decide --max-seconds 0.001
    run_summary r.csv
    assert_output --partial 'as fast as grid'
    refute_output --partial 'too few'
}

@test "a cut run resumes to a verdict" {
    write_tanks_suite 'decide = yes' 'margin = 100' 'max_seconds = 300' '[w]' 'variants = simd'
    bench
    head -n 10 r.csv >before
    cp before r.csv
    bench --resume
    head -n 10 r.csv | cmp before -
    verdicts | assert_lines simd,baseline simd@control,same
}

@test "shards decide and merge" {
    write_tanks_suite 'decide = true' 'margin = 100' 'max_seconds = 300' 'variants = grid, simd' \
        '[a]' '[b]'
    gridlab bench --suite s --shard 1/2 >1.csv
    gridlab bench --suite s --shard 2/2 >2.csv
    cat 1.csv 2.csv >r.csv
    verdicts | assert_lines grid,baseline grid,baseline grid@control,same grid@control,same \
        simd,faster simd,faster
    run -0 gridlab compare r.csv --fail-if-slower 5
}

@test "--rounds still means exactly that many" {
    write_tanks_suite 'decide = true' 'margin = 100' '[w]' 'variants = simd'
    bench --rounds 7
    grep -c ^2, r.csv | assert_lines 14
    run -0 verdicts
    refute_output --partial same
    run -0 gridlab compare r.csv --margin 100 --format csv
    assert_output --partial ,same,

    rm r.csv
    run -2 bench --rounds 7 --decide
    assert_output --partial 'not both'
    run -2 bench --rounds 7 --max-seconds 1
    assert_output --partial -- '--max-seconds needs --decide'
    run -2 bench --margin 0
    assert_output --partial -- '--margin must be'
}

@test "a failed contestant gets one row, and the rest go on" {
    write_tanks_suite '[w]' 'variants = simd, wrong'
    run -1 faulty_bench --decide --margin 100 --max-seconds 300
    grep -c ,w,wrong, r.csv | assert_lines 1
    verdicts | assert_lines simd,baseline simd@control,same wrong,
}

# This file and its comparison are frozen: every later version must read it the same way.
@test "format 2 still opens" {
    local fixtures=$SOURCE/tests/fixtures
    gridlab compare "$fixtures/format-2.csv" --format csv | cut -d, -f1-43 |
        diff "$fixtures/format-2-compared.csv" -
    sed s/,stopping,/,x,/ "$fixtures/format-2.csv" >a
    run -2 gridlab compare a
    assert_output --partial "format 2 needs 'stopping'"
}
