# What every Bats file loads. A test runs gridlab as a user does, in an empty folder of its own.
#
# There, `gridlab` is this build's, $FAULTY is the folder of the build in tests/faulty, and $SOURCE is
# the checkout. $DETACH starts a command in a session of its own.
#
# A test fails at the first command that fails, also inside a pipe. Bash makes exceptions for a
# command after `!` or before `&&`, so write `run !` and one check on each line.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

SOURCE=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)
export SOURCE
export BUILD=${BUILD:-$SOURCE/build}
export FAULTY=$BUILD/tests/faulty

# Without /proc, a process that leaves its group cannot be found.
if [ -d /proc/self ]; then
    export DETACH=setsid
else
    export DETACH=env
fi

# A file that needs more set-up defines its own `setup`, which calls this first.
enter_empty_folder() {
    set -o pipefail
    shopt -s inherit_errexit
    # The folder's name needs quoting, in a shell and in gnuplot.
    local folder="$BATS_TEST_TMPDIR/gridlab test '"
    mkdir -p "$folder/tmp"
    cd "$folder" || return
    export PATH=$BUILD/bin:$PATH TMPDIR=$PWD/tmp XDG_CACHE_HOME=$PWD/cache
}

setup() {
    enter_empty_folder
}

# skip_for_want_of WHAT: CI sets GRIDLAB_ALL_TOOLS, so that nothing is skipped there.
skip_for_want_of() {
    [ -z "${GRIDLAB_ALL_TOOLS:-}" ] || fail "$1 is missing"
    skip "$1 is missing"
}

# need_tool NAME
need_tool() {
    command -v "$1" >/dev/null || skip_for_want_of "$1"
}

# write_file PATH: writes standard input there, and makes the folders on the way.
write_file() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# commit MESSAGE: commits the whole work tree.
commit() {
    git add --all
    git -c user.name=test -c user.email=test@example.org commit --quiet --allow-empty -m "$1"
}

# as_ordinary_user COMMAND...: root passes checks that would stop a user, so it first gives up every
# capability. That leaves it as ordinary an owner of its files as any.
as_ordinary_user() {
    if [ "$(id -u)" -eq 0 ]; then
        setpriv --securebits +noroot --bounding-set -all --inh-caps -all "$@"
    else
        "$@"
    fi
}

# Prints the programs, other than the test's own shells, that run in the test's folder or below it.
programs_running_here() {
    local here process
    here=$(cd "$TMPDIR/.." && pwd -P)
    cd / || return
    find /proc/[0-9]*/cwd -maxdepth 0 -lname "$here*" -printf '%h\n' 2>/dev/null |
        while read -r process; do
            grep --null-data --quiet bats-exec-test "$process/cmdline" 2>/dev/null ||
                tr '\0' ' ' 2>/dev/null <"$process/cmdline"
        done || true
}

# Fails the test if gridlab left a temporary file, or a process that started in the test's folder.
assert_nothing_left() {
    assert_equal "$(ls -A "$TMPDIR")" "" || return
    local left
    for _ in {1..50}; do
        left=$(programs_running_here)
        [ -n "$left" ] || return 0
        sleep 0.1
    done
    fail "still running: $left"
}

# COMMAND | assert_lines LINE...: the command prints exactly these lines.
assert_lines() {
    diff --unified --label expected --label actual <(printf '%s\n' "$@") -
}

# assert_file_contains FILE TEXT
assert_file_contains() {
    local text
    text=$(<"$1") || return
    [[ $text == *"$2"* ]] || fail "'$2' is not in $1: ${text:0:2000}"
}

# refute_file_contains FILE TEXT: the file must exist.
refute_file_contains() {
    local text
    text=$(<"$1") || return
    [[ $text != *"$2"* ]] || fail "'$2' is in $1"
}

# assert_between VALUE LOW [HIGH]: VALUE is one number, and lies within the bounds or on one.
assert_between() {
    assert_regex "$1" '^-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?$' || return
    awk -v value="$1" -v low="$2" -v high="${3:-$1}" 'BEGIN { exit (value < low || value > high) }' ||
        fail "$1 is not between $2 and ${3:-infinity}"
}

# wait_until COMMAND...: repeats the command until it succeeds, for a minute at most.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "still not true after a minute: $*" || return
        sleep 0.01
    done
}

# start_in_background COMMAND...: the command's process is $background, and its messages go to
# background.log. Bats would wait for anything that held descriptor 3.
start_in_background() {
    "$@" >background.log 2>&1 3>&- &
    background=$!
}

# wait_for_background STATUS: expects that process to end with the status.
wait_for_background() {
    local actual=0
    wait "$background" || actual=$?
    background=
    [ "$actual" -eq "$1" ] || fail "it ended with status $actual, not $1: $(<background.log)"
}

# end_background SIGNAL STATUS: the same, after it has sent the signal.
end_background() {
    kill -s "$1" "$background" || return
    wait_for_background "$2"
}

# A test that fails midway must not leave that process behind.
teardown() {
    [ -z "${background:-}" ] || kill -s KILL "$background"
}

# Prints the number of the last CPU that the test may use.
last_allowed_cpu() {
    taskset -cp $$ | sed 's/.*[ ,-]//'
}

# Prints how many CPUs the test may use. nproc would obey OpenMP's variables.
count_allowed_cpus() {
    env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc
}
