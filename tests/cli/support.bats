# The tests' own tools: a check that cannot fail would hide every fault behind it.
load ../support/cli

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
