# The tests' own tools: a check that cannot fail would hide every fault behind it.
load ../support/cli
load ../support/results

@test "a failure inside a pipe fails the pipe" {
    piped() { false | cat; }
    run -1 piped
}

@test "a temporary file that is left behind is found" {
    assert_nothing_left
    touch tmp/left
    run ! assert_nothing_left
}

@test "a process that is left behind is found" {
    [ -d /proc/self ] || skip_for_want_of /proc
    sleep 60 3>&- &
    local sleeper=$!
    run ! assert_nothing_left
    kill "$sleeper"
    assert_output --partial 'sleep 60'
}

@test "a line too many, a line too few and no line at all are found" {
    assert_lines a b <<<$'a\nb'
    run ! assert_lines a <<<$'a\nb'
    run ! assert_lines a b <<<a
    run ! assert_lines a </dev/null
}

@test "a missing file neither holds a text nor lacks it" {
    run ! assert_file_contains missing ''
    run ! refute_file_contains missing text
    echo 'some text' >file
    assert_file_contains file text
    refute_file_contains file other
    run ! assert_file_contains file other
    run ! refute_file_contains file text
}

@test "only one number can be between two bounds" {
    assert_between 2.5 1 10
    assert_between 3000000 1.9e6
    for value in '' word $'2\n3' 0.5 11; do
        run ! assert_between "$value" 1 10
    done
    run ! assert_between 9 10
}

@test "columns are found by name, past quoted commas" {
    printf '%s\n' name,note,time 'a,"one, ""two"", three",1' b,,2 >a.csv
    columns a.csv time,name | assert_lines 1,a 2,b
    columns a.csv name time=2 | assert_lines b
    columns a.csv note name!=b | assert_lines '"one, ""two"", three"'
}

@test "an unknown column and a missing row are failures" {
    printf '%s\n' name,time a,1 >a.csv
    run ! columns a.csv size
    run ! columns a.csv name size!=1
    run ! columns a.csv time name=b
}
