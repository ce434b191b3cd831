# What the tests of the sandbox share. A file loads this after programs.bash.

# build_test_program NAME: compiles that file of tests/programs, once for all tests of a file.
build_test_program() {
    [ -x "$BATS_FILE_TMPDIR/$1" ] || cc -pthread -o "$BATS_FILE_TMPDIR/$1" "$PROGRAMS/$1.c"
}

# without landlock|listener COMMAND...
without() {
    build_test_program without
    "$BATS_FILE_TMPDIR/without" "$@"
}

# CI must not skip these tests, so there they simply fail on a kernel without Landlock.
need_sandbox() {
    [ -z "${GRIDLAB_ALL_TOOLS:-}" ] || return 0
    local said
    said=$(gridlab check tanks /bin/true --cases 0 2>&1 || true)
    [[ $said != *"has no Landlock"* ]] || skip "Landlock is missing"
}

# plan_attempts ATTEMPT...: makes the problem p, on which the program ./attempts passes if each of
# these goes as the sandbox promises. tests/programs/attempts.c lists them.
plan_attempts() {
    build_test_program attempts
    cp "$BATS_FILE_TMPDIR/attempts" .
    printf '%s\n' "$@" | write_file p/data/1.in
    echo ok >p/data/1.ans
}

# assert_attempts ATTEMPT...
assert_attempts() {
    plan_attempts "$@"
    run -0 gridlab check p ./attempts
    assert_output --partial passed
}
