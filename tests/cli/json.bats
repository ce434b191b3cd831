#!/usr/bin/env bats
# The JSON of Google Benchmark and of hyperfine as results, and the trend of several runs.

load ../support/cli
load ../support/benchmarks
load ../support/results

# save_json FILE OPTION...: runs ./suite as its user would.
save_json() {
    ./suite --benchmark_min_time=0.001 --benchmark_out="$1" "${@:2}" >/dev/null 2>&1
}

# write_run FILE DATE HOST NANOSECONDS [COMMIT]: a report of the benchmarks a and b.
write_run() {
    jq --null-input --arg date "$2" --arg host "$3" --argjson ns "$4" --arg commit "${5:-}" '{
        context: {date: $date, host_name: $host, commit: $commit},
        benchmarks: [{name: "a", real_time: $ns, time_unit: "ns"}, {name: "b", real_time: 7, time_unit: "us"}]}' >"$1"
}

@test "Google Benchmark's JSON gets times, curves and spreads, but no verdict" {
    write_benchmarks suite 'time 1e4 square/10' 'time 1e6 square/100' 'rates 5e4 line/10' 'print 5e5 line/100' \
        'repeated 2e6 summed' 'error 0 broken'
    save_json a.json --benchmark_repetitions=7 --benchmark_filter=-broken
    compared_columns a.json variant,size,median_ns,exponent,speedup,low,verdict,pairing size=100 |
        assert_lines line/manual_time,100,500000,1,2,,,unpaired square/manual_time,100,1000000,2,1,,baseline,unpaired
    compared_columns a.json median_ns size= | assert_lines 2000000
    compared_columns a.json bytes_per_second size=10 variant=line/manual_time | assert_lines 80000000
    run -0 gridlab compare a.json
    assert_line --regexp '^  line/manual_time .* 0.200× +unpaired$'
    assert_line '  gridlab bench ./suite --gbench'
    refute_output --regexp 'faster|slower|too few'
    run_summary a.json
    refute_output --regexp 'wins|winner changes|too few'
    run -5 gridlab compare a.json --fail-if-slower 500

    gridlab plot a.json --all -o charts
    assert [ -s charts/scaling-benchmarks-kernel.svg ]
    assert [ -s charts/spread-benchmarks-kernel.svg ]
    gridlab report a.json -o a.html
    assert_file_contains a.html 'gridlab bench ./suite --gbench'

    save_json b.json --benchmark_filter='broken|square'
    compared_columns b.json status size= | assert_lines crash
    run -0 gridlab compare a.json b.json
    assert_line '  gridlab diff OLD NEW --gbench'
}

@test "hyperfine's JSON gets the same, and a scan gets a curve for each command" {
    hyperfine --shell none --runs 3 --export-json two.json 'sleep 0.001' 'sleep 0.02' >/dev/null 2>&1
    run -0 gridlab compare two.json
    assert_line --regexp '^  sleep 0.02 .* unpaired '
    assert_line "  gridlab bench 'sleep 0.001' 'sleep 0.02'"
    assert_equal "$(compared_columns two.json median_ns verdict= | awk '{ printf "%.0f", $1 / 1e3 }')" \
        "$(jq '.results[1].median * 1e6 | round' two.json)"

    hyperfine --shell none --runs 2 --parameter-list n 1,2,10 --export-json scan.json \
        'echo -{n} file1' 'true {n}' >/dev/null 2>&1
    compared_columns scan.json variant,parameter_n | distinct |
        assert_lines '"echo -{n} file1",'{1,10,2} '"true {n}",'{1,10,2}
    run -0 gridlab compare scan.json
    refute_output --partial winner
    gridlab plot scan.json -o charts | assert_lines charts/sweep-commands-process.svg

    hyperfine --shell none --runs 2 --export-json twice.json true true >/dev/null 2>&1
    compared_columns twice.json variant | distinct | assert_lines '"true (2)"' true
}

@test "JSON opens as people save it" {
    write_run a.json 2024-01-01T00:00:00Z here 5
    { printf '\xEF\xBB\xBF\r\n' && sed 's/$/\r/' a.json; } >windows.json
    iconv --to-code UTF-16 a.json >powershell.json
    jq --compact-output . a.json >no-extension
    local file
    for file in windows.json powershell.json no-extension <(cat a.json); do
        compared_columns "$file" variant,median_ns | assert_lines a,5 b,7000
    done
}

@test "JSON that is cut short, huge or of another shape is refused by name" {
    write_run a.json 2024-01-01T00:00:00Z here 5
    head -c 150 a.json >cut.json
    run -2 gridlab compare cut.json
    assert_output --partial 'cut.json is cut short'
    cat a.json a.json >joined.json
    run -2 gridlab plot joined.json
    assert_output --regexp 'joined.json, line [0-9]+: this is not valid JSON'
    run -2 gridlab compare <(echo '{"benchmarks": [' && yes '{},')
    assert_output --partial 'is over 64.0 MiB'

    local shape
    for shape in '{"name": "gridlab"}' '[{"a": 1}]' '{"benchmarks": []}' '{"benchmarks": 3}' '{"results": {}}' \
        '{"benchmarks": [{"name": "a", "real_time": -1, "time_unit": "ns"}]}' \
        '{"benchmarks": [{"name": "a", "real_time": 1, "time_unit": "days"}]}' \
        '{"results": [{"command": "a", "times": ["1"]}]}' '{"schema_version": 2, "results": [{"command": "a"}]}'; do
        echo "$shape" >odd.json
        run -2 gridlab report odd.json
        assert_output --regexp '^gridlab: odd.json'
    done
    assert [ ! -e report.html ]
}

@test "three runs make a trend by their dates, which marks a change of machine" {
    write_run 1.json 2024-03-01T10:00:00+01:00 here 100
    write_run 2.json 2024-01-05T10:00:00+01:00 here 200
    write_run 3.json 2024-02-01T10:00:00+01:00 here 300
    run -0 gridlab plot 1.json 2.json -o two
    refute_output --partial trend
    run -0 gridlab plot 1.json 2.json 3.json -o charts
    assert_line charts/trend-benchmarks-kernel.svg
    run -0 chart_labels charts/trend-benchmarks-kernel.svg
    assert_output --partial '|2024-01-05|2024-02-01|2024-03-01|'
    refute_output --partial 'machine changes'

    write_run 1.json 2024-03-01T10:00:00Z there 100 ccc
    write_run 2.json 2024-01-05T10:00:00Z here 200 aaa
    write_run 3.json 2024-02-01T10:00:00Z here 300 bbb
    gridlab plot 1.json 2.json 3.json -o charts
    run -0 chart_labels charts/trend-benchmarks-kernel.svg
    assert_output --partial '|aaa|bbb|ccc|'
    assert_output --regexp 'machine.changes'
    gridlab report 1.json 2.json 3.json -o r.html
    assert_file_contains r.html 'benchmarks over 3 runs'
}

@test "gridlab's own runs make a trend too, and neither it nor the JSON has the controls" {
    echo format,run,round,timer,phase,problem,workload,variant,wall_ns,status >a.csv
    printf '1,%s,1,kernel,total,tanks,w,%s,100,ok\n' mon plan mon plan@control tue plan tue plan@control \
        wed plan wed plan@control >>a.csv
    gridlab plot a.csv -o charts
    run -0 chart_labels charts/trend-w-kernel.svg
    assert_output --partial '|mon|tue|wed|'
    refute_output --partial control
    gridlab compare a.csv --format json | jq --raw-output '.benchmarks[].name' |
        assert_lines tanks/w/kernel/total/plan{,/run:2,/run:3}
}
