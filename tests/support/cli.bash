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
