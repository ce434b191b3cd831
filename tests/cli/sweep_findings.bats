# What tables, findings and charts make of a sweep. The rows are made up, and have no cells and no steps.
load ../support/cli
load ../support/results

HEADER=format,run,round,timer,phase,problem,workload,variant,wall_ns,status,series,question,size,unit,parameter_gap

setup() {
    enter_empty_folder
    echo "$HEADER" >a
}

# add SIZE GAP NAIVE SKIP: adds twelve rounds to the file `a`, with these times for the variants naive
# and skip. The rounds wobble by 5%, so that the intervals have a width.
add() {
    awk -v size="$1" -v gap="$2" -v naive="$3" -v skip="$4" 'BEGIN {
        row = "1,r,%d,kernel,total,search,text/%d/%s,%s,%.2f,ok,text,,%d,bytes,%s\n"
        for (round = 1; round <= 12; round++) {
            wobble = round % 2 == 1 ? 1.05 : 0.95
            printf row, round, size, gap, "naive", naive * wobble, size, gap
            printf row, round, size, gap, "skip", skip * wobble, size, gap
        }
    }' >>a
}

# There are more sizes than gaps, and the gaps are out of order, both as numbers and as texts.
add_crossed() {
    local size
    for size in 100 1000 10000 100000; do
        add "$size" 16 "$size" $((size / 4))
        add "$size" 0.5 "$size" $((size * 4))
        add "$size" 2 "$size" $((size * 2))
    done
}

@test "the finding runs along the list in which the winner changes" {
    add_crossed
    run_summary a
    assert_output --partial 'text (1,000 bytes), kernel timer. At gap 16, skip wins: it takes 250 ns'
    assert_output --partial 'The winner changes from naive to skip between gap 2 and 16.'
    refute_output --partial 'The fastest at'

    run -0 gridlab compare a
    unwrap_output
    assert_output --partial \
        'gap winner time lead 95% interval over 0.5 naive 100 ns 4.00× 4.00 to 4.00 skip 2 naive'

    sed -i 's/,text,,/,text,Which?,/' a
    run_summary a
    assert_output --partial 'naive wins on text (100 bytes) from gap 0.5 to 2 (2.00× to 4.00×)'
    assert_output --partial 'The lines cross between gap 2 and 16 on text (100 bytes)'
}

@test "a size needs no cells" {
    add 100 1 100 200
    add 100 2 100 200
    add 1000 1 10000 2000
    add 1000 2 10000 2000
    run_summary a
    assert_output --partial 'changes from naive to skip between 100 and 1,000 bytes.'
    sed -i s/,bytes,/,,/ a
    run_summary a
    assert_output --partial 'changes from naive to skip between size 100 and 1,000.'
}

@test "nothing speaks of cells, steps or a judge" {
    add_crossed
    sed 's/,text,,/,text,Which?,/' a >asked
    grep -vE ',(0.5|2)$' a >sizes
    for file in a asked sizes; do
        gridlab compare "$file"
        gridlab compare "$file" --summary
        gridlab report "$file" -o "$file.html"
        sed -n '/<main>/,/<.main>/p' "$file.html" | grep .
    done >said
    gridlab plot asked --question Which
    gridlab plot sizes
    chart_labels charts/* >>said
    run -1 grep -iE 'cell|step|judge' said
    assert_file_contains said 'up to bytes'
}

@test "a sweep is drawn as curves with intervals" {
    add 100 0 100 400
    add 100 10 100 200
    add 100 40 100 25
    run -0 gridlab plot a
    assert_output --partial charts/sweep-text-kernel.svg
    run -0 chart_labels charts/sweep*
    assert_output --partial 'The winner changes from naive to skip between gap 10 and 40|'
    assert_output --partial '|0|10|40|gap|'

    gridlab report a
    run -0 sed -n '/id="answers"/,/id="tables"/p' report.html
    assert_output --partial '<rect x=25.0% width=75.0%'
    # These are 420 and 380 ns, on a logarithmic axis from 20 to 500.
    assert_output --partial '<line class=interval x1=0.0% x2=0.0% y1=5.4% y2=8.5% '
}

@test "crossed lists get one figure, and their growth on request" {
    add_crossed
    gridlab plot a | assert_lines charts/sweep-text-100000-bytes-kernel.svg
    run -0 gridlab plot a --workload text
    assert_output --partial charts/scaling-text-gap-16-kernel.svg
}

@test "the scale suits the values" {
    # expect_axis LABELS GAP...
    expect_axis() {
        echo "$HEADER" >a
        for gap in "${@:2}"; do
            add 100 "$gap" 100 200
        done
        rm -rf charts
        gridlab plot a
        run -0 chart_labels charts/sweep*
        assert_output --partial "$1"
    }
    expect_axis '|gap (log scale)|' 1 10 100 1000
    expect_axis '|-2|0|2|4|gap|' -2 0 2 4
    expect_axis '|0|1|10|100|gap (evenly spaced)|' 0 1 10 100
    expect_axis '|gap (evenly spaced)|' -1e308 0 1 1e308
}

@test "words keep their order, and have nothing between them" {
    add 100 wide 100 25
    add 100 '<none>' 100 400
    add 100 7 100 25
    run_summary a
    assert_output --partial 'skip wins at gap wide and 7. naive wins at gap <none>.'
    refute_output --partial between

    gridlab plot a --all
    run -0 chart_labels charts/sweep*
    assert_output --partial '|wide|&lt;none>|7|gap|'
    run -0 chart_labels charts/speedup*
    assert_output --partial '|gap &lt;none>|naive|100 ns|1.00 GB/s|4.00×|'

    gridlab report a
    assert_file_contains report.html '&lt;none&gt;'
    refute_file_contains report.html '<none>'
}

@test "the comparison has the sweep's columns, and keeps its exponents" {
    add_crossed
    compared_columns a exponent,size,parameter_gap workload=text/1000/0.5 variant=naive |
        assert_lines 1,1000,0.5

    # The released columns keep their places, and the parameters come last.
    gridlab compare a --format csv | awk -F, 'NR == 1 { print $18, $45, $49, $NF }' |
        assert_lines 'exponent size bytes_per_second parameter_gap'
}

@test "a spreadsheet's copy and joined files keep their values" {
    add_crossed
    run_summary a
    local expected=$output
    sed -E 's/,/;/g; s/([0-9])\.([0-9])/\1,\2/g; 1s/parameter/PARAMETER/' a >semicolons
    run_summary semicolons
    assert_output "$expected"
    grep -v ';2$' semicolons >two-gaps
    run -0 gridlab compare two-gaps
    assert_output --partial 'between gap 0.5 and 16'

    sed 1s/gap/skew/ a | cat a - >joined
    run_summary joined
    assert_output --partial 'between gap 2 and 16'
    assert_output --partial 'between skew 2 and 16'

    sed -i 1s/unit/parameter_gap/ a
    run -2 gridlab compare a
    assert_output --partial "two columns 'parameter_gap'"
}
