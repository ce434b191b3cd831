# Compiling a user's C and C++: the cache, and failures that are not the program's.
# bats file_tags=thorough
load ../support/cli
load ../support/programs
load ../support/results

RACE=(gridlab diff tanks plan b.c --input a.in --max-seconds 0.001)

setup() {
    enter_empty_folder
    echo '4 100 1 1 1 1' >a.in
    cp "$SOURCE/examples/solvers/tanks.c" b.c
}

@test "the verdict says why layout was not averaged out" {
    gridlab gen tanks --size 4 >a.in
    run -0 --separate-stderr "${RACE[@]}" --build 'gcc -s'
    unwrap_output
    assert_output --partial 'b.c is linked without the symbols that show where its functions lie, so'
}

@test "what was deleted from the cache is compiled again" {
    run -0 "${RACE[@]}"
    rm cache/gridlab/*/layout-2
    run -0 "${RACE[@]}"
    assert test -x cache/gridlab/*/layout-2
    find cache -type f -delete
    run -0 "${RACE[@]}"
}

@test "a string that looks like a line marker is only a string" {
    cat >a.cpp <<'END'
const char *text = R"(
# 1 "a\"
)";
int main() {}
END
    echo 1 >a.in
    run -0 gridlab diff a.cpp true --input a.in --max-seconds 0.001
    assert_output --partial a.cpp
    refute_output --partial GLib
}

# entry_unused_for DAYS: prints the path of the entry of that age.
entry_unused_for() {
    printf 'cache/gridlab/%032d' "$1"
}

@test "the cache drops what was unused for longest" {
    mkdir -p cache/gridlab/other
    touch -d '99 days ago' cache/gridlab/other
    local days entry
    for days in 1 2 3; do
        entry=$(entry_unused_for "$days")
        mkdir "$entry"
        echo "$((200 << 20)) 0" >"$entry/.gridlab-size"
        touch -d "$days days ago" "$entry"
    done
    run -0 "${RACE[@]}"
    assert [ -d "$(entry_unused_for 1)" ]
    assert [ -d "$(entry_unused_for 2)" ]
    assert [ ! -e "$(entry_unused_for 3)" ]
    assert [ -d cache/gridlab/other ]
}

@test "a full or noexec disk under the cache is named" {
    unshare -rm mount -t tmpfs none tmp || skip "a user cannot mount a file system here"
    mkdir -p cache
    write_script with-cache-mounted <<'END'
mount -t tmpfs -o "$1" none cache || exit
shift
exec "$@"
END
    run -3 unshare -rm ./with-cache-mounted size=8k "${RACE[@]}"
    assert_output --partial /cache/gridlab/
    assert_output --partial 'No space left'
    run -3 unshare -rm ./with-cache-mounted noexec "${RACE[@]}"
    assert_output --partial /cache/gridlab/
    assert_output --partial 'mounted noexec'
}

# The limit on processes does not bind root, so the compiler here only says what gcc then does.
@test "a compiler that is refused a process is not the program's fault" {
    write_script starved <<'END'
[ "$1" = --version ] && exec gcc "$1"
echo "gcc: fatal error: cannot execute 'cc1': vfork: Resource temporarily unavailable" >&2
exit 1
END
    run -3 "${RACE[@]}" --build ./starved
    assert_output --partial 'Resource temporarily unavailable'

    echo 'int main(void) { puts("Resource temporarily unavailable") }' >a.c
    run -1 gridlab check tanks a.c --cases 0
    assert_output --partial 'does not compile'
}

@test "a huge source is refused" {
    cp "$PROGRAMS/tanks.c" a.c
    truncate -s 65M a.c
    run -2 gridlab check tanks a.c --cases 0
    assert_output --partial 'a.c is over 64 MiB'
}
