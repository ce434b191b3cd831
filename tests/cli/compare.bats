# compare, plot and report, on results with known values.
load ../support/cli
load ../support/results

HEADER=format,run,round,timer,phase,problem,workload,variant,wall_ns,status,cells,steps,series,sitting

# write_race FILE NAME ROUNDS FIRST STEP: the machine slows down round by round. In round r, NAME is
# FIRST + r * STEP times as fast as the baseline, grid.
write_race() {
    awk -v header="$HEADER" -v run="$1" -v name="$2" -v rounds="$3" -v first="$4" -v step="$5" 'BEGIN {
        print header
        for (round = 1; round <= rounds; round++) {
            printf "1,%s,%d,kernel,total,tanks,w,grid,%d,ok,8,1,,1\n", run, round, 1000 * round
            printf "1,%s,%d,kernel,total,tanks,w,%s,%.12f,ok,8,1,,1\n", run, round, name,
                1000 * round / (first + round * step)
        }
    }' >"$1"
}

# add_copies FILE VARIANT NAME...: each NAME joins the race, with the times of VARIANT.
add_copies() {
    local name
    for name in "${@:3}"; do
        grep ",$2," "$1" | sed "s/,$2,/,$name,/"
    done >copies
    cat copies >>"$1"
}

# COMMAND | expect_gate STATUS [OPTION...]: a gate of 5% ends with this status on the printed rows.
expect_gate() {
    cat >gated
    run "-$1" gridlab compare gated --fail-if-slower 5 "${@:2}"
}

@test "verdicts come from paired ratios" {
    write_race a plan 11 1 1
    run -0 gridlab compare a --format csv
    assert_output --partial 'plan,7,3,11,faster,'
    run -0 gridlab compare a --format csv --baseline plan
    assert_output --partial 'plan,1,1,1,baseline,'
    run -0 gridlab compare a --format markdown
    assert_output --partial '| plan | 857 ns | 7.00× | 3.00 to 11.0 | faster |'
    run -2 gridlab compare a --baseline simd
    assert_output --partial 'choose from: baseline, fastest, plan, grid'

    write_race b plan 11 0.7 0.1
    run -0 gridlab compare b --format csv
    assert_output --partial 'plan,1.3,0.9,1.7,inconclusive,'

    write_race c plan 5 100 0
    run -0 gridlab compare c --format csv
    assert_output --partial 'plan,100,,,inconclusive,'
    run -0 gridlab compare c
    assert_output --partial 'Too few rounds for an interval: this table has 5, and needs 6.'
}

@test "more contestants widen the interval" {
    write_race a plan 11 1 1
    add_copies a plan other1 other2 other3 other4
    run -0 gridlab compare a --format csv
    assert_output --partial 'plan,7,2,12,faster,'
}

@test "failing needs the whole interval beyond the limit" {
    # At best, plan is 0.5 times as fast, which is 100% more time.
    write_race a plan 11 0.3 0.02
    run -4 gridlab compare a --fail-if-slower 99
    assert_output --partial 'plan takes at least 100% longer than grid'
    run -5 gridlab compare a --fail-if-slower 101
    assert_output --partial 'it may take up to 194% longer than grid'
    # Passing needs the whole interval within the limit, and not just its middle, which is at 138%.
    run -5 gridlab compare a --fail-if-slower 193
    run -0 gridlab compare a --fail-if-slower 195

    head -n 5 a >short
    run -5 gridlab compare short --fail-if-slower 0
    assert_output --partial 'cannot judge plan on w, kernel timer: too few rounds'

    sed 3s/ok/wrong/ a >wrong
    run -1 gridlab compare wrong --fail-if-slower 0
    assert_output --partial 'kernel timer: wrong'

    sed s/plan/grid@control/ a >slow-control
    run -5 gridlab compare slow-control --fail-if-slower 0
    assert_output --partial 'has nothing to judge'
    add_copies slow-control grid plan
    run -0 gridlab compare slow-control --fail-if-slower 1

    sed s/plan/grid@against/ a >slow-old-build
    run -0 gridlab compare slow-old-build --fail-if-slower 0

    write_race b grid@against 11 1.5 0
    run -4 gridlab compare b --fail-if-slower 40
    assert_output --partial '50.0% longer than in the other build'
}

@test "each run is gated, in any order of files" {
    write_race clean grid@against 11 1 0
    write_race regressed grid@against 11 2 0
    run -4 gridlab compare clean regressed --fail-if-slower 5
    run -4 gridlab compare regressed clean --fail-if-slower 5

    sed -E 's/,grid,[0-9]+,ok/,grid,,timeout/' clean >a
    run -4 gridlab compare a --fail-if-slower 5
    assert_output --partial 'grid has the status timeout'
    sed -E 's/against,[0-9.]+,ok/against,,timeout/' clean | expect_gate 5
}

@test "a gate passes only what it has judged" {
    write_race slower plan 11 0.5 0
    write_race equal plan 11 1 0

    add_copies slower plan simd
    sed /simd/s/ok/wrong/ slower | expect_gate 1
    sed /simd/s/ok/declined/ slower | expect_gate 4

    sed /plan/s/ok/timeout/ equal | expect_gate 4
    sed '/plan/s/ok/timeout/; 1s/$/,budget_seconds/; 1!s/$/,1/' equal | expect_gate 4
    sed '/plan/s/ok/timeout/; 1s/$/,budget_seconds/; 1!s/$/,0.000011/' equal | expect_gate 5
    sed s/,ok,/,timeout,/ equal | expect_gate 5
    sed /grid/s/ok/timeout/ equal | expect_gate 5
    sed /plan/s/ok/declined/ equal | expect_gate 5

    # These add a second workload, on which the baseline has no time or does not run.
    sed 's/,w,/,v,/; /plan/s/ok/timeout/' equal | cat equal - | expect_gate 5 --baseline plan
    sed 's/,w,/,v,/; /plan/d' equal | cat equal - | expect_gate 0 --baseline plan

    add_copies equal plan grid@against
    expect_gate 5 <equal
}

@test "fastest does not tie with the variant that it picked" {
    # summarize_with NAMES VALUES: the rows of fastest get these further columns.
    summarize_with() {
        sed "1s/\$/,$1/; /fastest/s/\$/,$2/" a >b
        run_summary b --margin 1
    }
    write_race a plan 11 2 0
    add_copies a plan fastest
    summarize_with outcome,picked passed,plan
    assert_output --partial 'plan wins'
    summarize_with note plan
    assert_output --partial 'plan wins'
    summarize_with outcome,note passed,plan
    assert_output --partial ' tie'
}

@test "a no-break space is a space" {
    write_race plain plan 11 2 0
    sed '1s/$/,cpu/; 1!s/$/,Some CPU/' plain >a
    sed '3s/ /\xc2\xa0/; 4s/$/\xc2\xa0/; 5s/plan/&\xc2\xa0/' a >b
    run -1 cmp a b
    gridlab compare a --format csv >expected
    gridlab compare b --format csv | diff expected -
}

# With 8 rounds the extremes miss with a chance of 1/128, which is within 5% / 6, but not 5% / 8.
@test "comparisons with another build count too" {
    write_race a grid@against 8 2 0
    add_copies a grid@against plan plan@against simd simd@against grid@control
    run -0 gridlab compare a
    assert_output --partial 'this table has 8, and needs 9'
}

@test "each run gets its own growth exponent" {
    cat >a <<END
$HEADER
1,fast,1,kernel,total,tanks,s/1000,grid,1e6,ok,1000,1,s,1
1,fast,1,kernel,total,tanks,s/2000,grid,2e6,ok,2000,1,s,1
1,slow,1,kernel,total,tanks,s/4000,grid,16e6,ok,4000,1,s,1
1,slow,1,kernel,total,tanks,s/8000,grid,32e6,ok,8000,1,s,1
END
    # One round gives no interval, and so no exponent.
    compared_columns a exponent | distinct | assert_lines ''

    for round in 2 3 4 5 6; do
        sed -n "s/,1,kernel/,$round,kernel/p" a
    done >more-rounds
    cat more-rounds >>a
    compared_columns a exponent | distinct | assert_lines 1
    run -0 gridlab compare a
    assert_output --partial 'grid (run 2)'
}

@test "an overloaded machine is named" {
    compare_with_cpu_share() {
        awk -F, -v share="$1" '{ print $0 "," (NR == 1 ? "cpu_ns" : $9 * share) }' a >b
        run -0 gridlab compare b
    }
    write_race a plan 11 1 1
    compare_with_cpu_share 0.5
    assert_output --partial 'The machine was overloaded'
    compare_with_cpu_share 0.99
    refute_output --partial overloaded
}

@test "another run is unpaired" {
    write_race a plan 11 2 0
    write_race b simd 11 0.5 0
    run -0 gridlab compare a b --format csv
    assert_output --partial 'simd,0.5,,,,ok,unpaired,'
    run -4 gridlab compare a b --fail-if-slower 1
    assert_output --partial 'simd takes at least 100% longer'
    run -0 gridlab compare a b
    assert_output --partial 'simd (run 2)'
    run -0 gridlab compare a a --format csv
    assert_output --partial ',paired,grid,11,'
}

@test "a round that a break split stays out" {
    write_race a plan 11 1 1
    sed -i '$s/1$/2/' a
    run -0 gridlab compare a --format csv
    assert_output --partial ',paired,grid,10,'
    run -0 gridlab compare a
    assert_output --partial 'they were interrupted and resumed: 1'
}

@test "the growth and the change of winner are found" {
    echo "$HEADER" >a
    for cells in 10 100 1000 10000; do
        for round in {1..6}; do
            echo "1,r,$round,kernel,total,tanks,s/$cells,grid,$((cells * cells)),ok,$cells,1,s,1"
            echo "1,r,$round,kernel,total,tanks,s/$cells,plan,$((250 * cells)),ok,$cells,1,s,1"
        done
    done >>a
    compared_columns a variant,exponent | distinct | assert_lines grid,2 plan,1
    gridlab report a
    assert_file_contains report.html 'plan wins: it takes 2.50 ms, and is 40.0× as fast as grid'
    assert_file_contains report.html 'The winner changes from grid to plan between 100 and 1,000 cells.'
}

# This file and its comparison are frozen: every later version must read it the same way, though it
# may add columns at the end.
@test "format 1 still opens" {
    local fixtures=$SOURCE/tests/fixtures
    # Two faults of release 1.0 are corrected here: it gave floors a verdict, and fitted exponents to
    # 1 and 4 cells.
    sed -E '/,(floor|memcpy),/s/,(faster|inconclusive),/,,/; /^trees/s/,20,[-0-9.]+,/,20,,/' \
        "$fixtures/format-1-compared.csv" >expected
    gridlab compare "$fixtures/format-1.csv" --format csv 2>messages | grep -cFf expected | assert_lines 20
    assert [ ! -s messages ]
    gridlab plot --all "$fixtures/format-1.csv"
    gridlab report "$fixtures/format-1.csv"
}

@test "a spreadsheet's copy gives the same comparison" {
    expect_same() {
        cat >copy
        run -1 cmp a copy
        gridlab compare copy --format csv | diff expected -
    }
    write_race a plan 11 0.7 0.1
    gridlab compare a --format csv >expected

    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' a | expect_same
    tr '\n' '\r' <a | expect_same
    iconv -t UTF-16 a | expect_same
    tr ,. ';,' <a | sed '1i sep=;' | expect_same
    tr , '\t' <a | expect_same
    awk -F, -v OFS=, '{ first = $1; $1 = $9; $9 = first; print "extra", $0 }' a | expect_same
    sed 's/$/\n,,,,,,,,,,,,,\n/' a | expect_same
    sed 's/,grid,2000,/,grid,2.0E+03,/; s/[^,]\+/"&"/g' a | expect_same
    tail -n +2 a | sort -r | sed "1i $HEADER" | expect_same
    sed "10i $HEADER" a | expect_same
    printf 1,a,12,kern | cat a - | expect_same
    sed -e '1i My "best" run; of May' -e '1i # the format, as ever' -e '5i # a remark' a | expect_same
    sed 's/,ok,/,OK,/; s/kernel,total/Kernel,Total/' a | expect_same

    # Two files are joined, and the second has its columns in another order.
    head -n 9 a >start
    sed 2,9d a | awk -F, -v OFS=, '{ wall = $9; $9 = $11; $11 = wall; print }' | cat start - | expect_same
}

@test "a damaged file is refused with its cause" {
    expect_refusal() {
        cat >damaged
        run -2 gridlab compare damaged
        assert_output --partial "$1"
    }
    write_race a plan 3 1 1
    sed 's/^1,/3,/' a | expect_refusal 'has format 3, and this gridlab reads formats 1 to 2'
    sed s/wall_ns/time/ a | expect_refusal "no column 'wall_ns'"
    sed 's/,2000,/,"2,000",/' a | expect_refusal "row 4: 'wall_ns' must be a number"
    sed 's/,2000,/,nan,/' a | expect_refusal "not 'nan'"
    sed 's/,2000,/,,/' a | expect_refusal 'must be a time above 0'
    sed 's/,ok,/,fine,/' a | expect_refusal "not 'fine'"
    sed '3s/plan/"plan/' a | expect_refusal 'quotation mark'
    sed 's/plan/\xb3\xaa/' a | expect_refusal 'not UTF-8'
    sed 's/,2000,/,2001,/' a | cat a - | expect_refusal 'two different times'
    sed 's/,2000,/,2.000,/' a | tr , ';' | expect_refusal "no thousands separators, not '2.000'"
    sed 2s/total/melt/ a | expect_refusal "'phase' must be one of total"
    head -n 1 a | expect_refusal 'no rows'
    expect_refusal 'is empty' </dev/null
    echo a,b | expect_refusal 'is this a results file?'
}

@test "charts and reports replace only their own kind" {
    write_race a plan 11 1 1
    gridlab plot a --format png
    assert_equal "$(head -c 4 charts/speedup-w-kernel.png)" $'\x89PNG'

    gridlab report a
    run -0 gridlab report a
    assert_output --partial 'replaced report.html'
    cp a b
    run -2 gridlab report a -o b
    assert_output --partial 'b exists'
    run -2 gridlab report a -o ./a --force
    assert_output --partial 'is an input'

    run -3 env PATH="$BUILD/bin" gridlab plot a
    assert_output --partial 'install the package gnuplot-nox'
    PATH=$BUILD/bin gridlab compare a
    PATH=$BUILD/bin gridlab report a
    assert_nothing_left
}
