# The growth of the time with the size: its chart, its table and its exponent. The rows are made up,
# and their machine has caches that no real one has.
load ../support/cli
load ../support/results

# Each test gets the results `a`. There, `cliff` takes 1 ns for each byte while its 4 bytes of memory
# for each fit in the second cache, and 2.6 ns beyond. `flat` always takes 4 ns, and needs no memory
# but its input. Rounds wobble by 2%.
setup() {
    enter_empty_folder
    awk 'BEGIN {
        print "format,run,round,timer,phase,problem,workload,variant,wall_ns,status,series,size,unit," \
            "peak_bytes,l1_bytes,l2_bytes,l3_bytes"
        row = "1,r,%d,kernel,total,scan,text/%d,%s,%.2f,ok,text,%d,bytes,%d,20480,819200,9437184\n"
        for (size = 1000; size <= 1000000; size *= 10) {
            for (round = 1; round <= 8; round++) {
                wobble = round % 2 == 1 ? 1.02 : 0.98
                printf row, round, size, "flat", size * 4 * wobble, size, 8
                printf row, round, size, "cliff", size * (size > 100000 ? 2.6 : 1) * wobble, size, 4 * size
            }
        }
    }' >a
}

# run_chart FILE: puts the labels of the chart of growth in $output.
run_chart() {
    gridlab plot "$1"
    run -0 chart_labels charts/scaling-text-kernel.svg
}

# run_tables FILE: puts the tables in $output, with one space between their columns.
run_tables() {
    run -0 gridlab compare "$1"
    output=$(tr -s ' ' <<<"$output")$'\n'
}

# cut_to_three_rounds [SIZE]: prints the results with only three rounds at that size, or at all sizes.
cut_to_three_rounds() {
    awk -F, -v size="${1:-}" 'NR == 1 || $3 < 4 || (size != "" && $12 != size)' a
}

@test "the chart shows a cliff in the time for each byte" {
    run_chart a
    assert_output --partial 'For cliff, the time per byte rises 2.60×'
    assert_output --partial '|0.5 ns|2.00 GB/s|1 ns|1.00 GB/s|2 ns|500 MB/s|5 ns|200 MB/s|'
    assert_output --partial '|flat|ends at 250 MB/s|exponent 0.99 to 1.01|'
    assert_output --partial '|outgrows L1 20 KiB|outgrows L2 800 KiB|'
    assert_output --partial '9 MiB'
}

# The axis runs from 1,000 to 1,000,000. `cliff` outgrows 800 KiB at 204,800 bytes, and `flat` at 819,200.
@test "each curve outgrows a cache at its own size" {
    gridlab report a
    assert_file_contains report.html 'cx=77.0%><title>cliff outgrows L2 800 KiB'
    assert_file_contains report.html 'x=97.1%>■<title>flat outgrows L2 800 KiB'
}

@test "a cliff gets a card and a sentence" {
    gridlab report a
    assert_file_contains report.html \
        '<h2>For cliff, the time per byte rises 2.60× between 1,000 and 1,000,000 bytes<'
    assert_file_contains report.html 'It wins at all 4 sizes. For cliff, the time per byte rises 2.60×'
}

@test "a saved sample does not stand for a swept problem" {
    head -n 1 a >b
    grep text/1000, a | sed 's,text/1000,sample,; s/,text,1000,/,,,/' >>b
    cat a >>b
    run_summary b
    assert_output --partial 'On text (1,000,000 bytes), cliff wins'
    gridlab plot b | assert_lines charts/{growth,scaling}-text-kernel.svg
}

@test "results without caches or bytes claim neither" {
    cut -d, -f-14 a | sed s/,bytes,/,words,/ >b
    run_chart b
    assert_output --partial '|time for each of the words (log scale, 95% intervals)|'
    refute_output --partial cache
    refute_output --partial B/s
    run_tables b
    refute_output --partial throughput
}

@test "the tables have the interval, the rise and the throughput" {
    run_tables a
    assert_output --partial $'cliff 1.21 1.20 to 1.22 1,000,000 2.60 ns 385 MB/s 2.60× from 1,000\n'
    assert_output --partial $'flat 1.00 0.99 to 1.01 1,000,000 4.00 ns 250 MB/s\n'
    assert_output --partial 'flat 4.00 µs 250 MB/s'

    run -0 gridlab compare a --format json
    assert_output --partial '"bytes_per_second": 250000000'
    compared_columns a exponent_low,exponent_high,bytes_per_second workload=text/1000 variant=flat |
        awk -F, '{ printf "%.3f %.3f %d\n", $1, $2, $3 }' | assert_lines '0.991 1.009 250000000'
}

@test "too few rounds give no exponent and no rise" {
    cut_to_three_rounds 10000 >b
    run_tables b
    assert_output --partial 'flat too few rounds 1,000,000'

    cut_to_three_rounds >b
    run_chart b
    refute_output --partial '|exponent'
    refute_output --partial rises
    run_tables b
    assert_output --partial 'cliff too few rounds 1,000,000'
}

@test "the exponent stops short of a size with too few rounds" {
    cut_to_three_rounds 1000000 >b
    run_chart b
    assert_output --partial '|cliff|ends at 377 MB/s|exponent 0.99 to 1.01|as far as 100,000|'
    assert_output --partial '95% intervals where there were enough rounds'
    run_tables b
    assert_output --partial 'cliff 1.00 0.99 to 1.01 100,000 1.00 ns'
}

@test "a run records the caches of its machine" {
    [ -e /sys/devices/system/cpu/cpu0/cache/index0/size ] || skip 'the system does not name its caches'
    write_suite 'rounds = 1' '[w]' 'problem = tanks' 'sizes = 4' 'variants = plan'
    bench
    local bytes
    bytes=$(columns r.csv l1_bytes | distinct)
    grep -x "$((bytes / 1024))K" /sys/devices/system/cpu/cpu*/cache/index0/size
}

@test "the first figure has whole times and a fitted line, also on linear axes and under a title" {
    gridlab plot a
    run -0 chart_labels charts/growth-text-kernel.svg
    assert_output --partial '|1 µs|10 µs|100 µs|1 ms|'
    assert_output --partial '|time (log scale, 95% intervals)|'
    assert_output --partial '|The faint lines are the fitted growth.|'
    refute_output --partial outgrows

    # The axes run from 500 ns to 5 ms, so a line of exponent 1 through `flat` ends at 4 ms.
    gridlab report a
    grep -o '<line class=fit [^>]*x2=100.0% [^>]*>' report.html | grep -o 'y2=[0-9.]*' | distinct >ends
    assert_file_contains ends 'y2=2.4'

    # shellcheck disable=SC2016 # the backquotes must stay text
    gridlab plot a --linear --title 'n² "against" `n log n`' -o linear
    run -0 chart_labels linear/growth-text-kernel.svg
    # shellcheck disable=SC2016
    assert_output --regexp '^n² "against" `n log n`\|'
    assert_output --partial '|0|1 ms|2 ms|3 ms|4 ms|'
    assert_output --partial '|time (95% intervals)|'
}

@test "a question that sweeps sizes gets its curves by default" {
    awk -F, -v OFS=, 'NR == 1 { print $0, "question"; next }
        $8 == "flat" { $9 *= $12 / 1000 } { print $0, "Which?" }' a >b
    gridlab plot b | assert_lines charts/question-which.svg charts/growth-text-kernel.svg
    run -0 chart_labels charts/growth-text-kernel.svg
    assert_output --partial 'The growth exponent of flat is 2.0, and of cliff 1.2'
}
