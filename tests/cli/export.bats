# compare --format json, on results whose figures are known.
load ../support/cli

HEADER=format,run,round,timer,phase,problem,workload,variant,wall_ns,cpu_ns,status

# Exports a.csv to out.json, in which no object may have a key twice.
export_results() {
    gridlab compare a.csv --format json >out.json 2>messages
    jq --compact-output --stream 'select(length == 2)[0]' out.json | sort | uniq --repeated >repeated
    assert_equal "$(<repeated)" ''
}

# Prints the name and the two times of each entry that has all that dashboards and compare.py read.
# Any other entry is an error.
entries() {
    jq --raw-output '.benchmarks[] |
        if .time_unit == "ns" and .threads == 1 and (.iterations | . >= 1 and . == floor)
        then "\(.name) \(.real_time | numbers) \(.cpu_time | numbers)"
        else error("a bad entry: \(.)") end' out.json
}

@test "each timed contestant is one entry" {
    echo "$HEADER" >a.csv
    cat >>a.csv <<'END'
1,a,1,kernel,total,tanks,w,plan,100,200,ok
1,a,2,kernel,total,tanks,w,plan,100,200,ok
1,a,1,kernel,total,tanks,w,"한 ""b\",400,,ok
1,a,2,kernel,total,tanks,w,"한 ""b\",400,,ok
1,a,1,kernel,total,tanks,w,bad,,,wrong
1,a,1,kernel,total,tanks,v,bad,1,1,ok
END
    export_results
    jq --raw-output '.context.caches | type' out.json | assert_lines array
    jq '.benchmarks | length' out.json | assert_lines 2
    entries | assert_lines 'tanks/w/kernel/total/plan 100 200' 'tanks/w/kernel/total/한 "b\ 400 400'
    assert_file_contains messages 'tanks/w/kernel/total/bad is left out'
    assert_file_contains messages 'tanks/v/kernel/total/bad is left out'

    run -1 gridlab compare a.csv --format json --fail-if-slower 5
    run -2 gridlab compare a.csv --format json --summary
}

@test "two runs share no name" {
    cat >a.csv <<END
$HEADER
1,a,1,kernel,total,tanks,w,plan,100,100,ok
1,b,1,kernel,total,tanks,w,plan,300,300,ok
END
    export_results
    entries | assert_lines 'tanks/w/kernel/total/plan 100 100' 'tanks/w/kernel/total/plan/run:2 300 300'
}
