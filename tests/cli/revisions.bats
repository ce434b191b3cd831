# Builds of revisions, the cache of builds, and projects with a build of their own. The sides differ
# over tenfold or not at all, and the limits are wide, so no verdict needs a quiet machine.
# bats file_tags=toolchains,long
load ../support/cli
load ../support/programs
load ../support/results

FAST='#define TURNS 1000'
SLOW='#define TURNS 10000000'

# The test's folder becomes a repository, with gridlab's cache and scratch folder in it.
setup() {
    enter_empty_folder
    echo 4 0 1 1 1 1 >a.in
    git init --quiet --initial-branch main
    printf '%s\n' /cache /tmp '*.log' '*.svg' >.git/info/exclude
    WIDE=(--input "$PWD/a.in" --margin 100 --max-seconds 20)
    GATE=("${WIDE[@]}" --fail-if-slower 200)
    AGAINST_HEAD=(gridlab diff a.c --against HEAD "${GATE[@]}")
    AGAINST_FAST=(gridlab diff fast.c a.c "${GATE[@]}")
}

# write_program PATH LINE...: it takes as long as TURNS says, which the lines define.
write_program() {
    write_file "$1" <<END
$(printf '%s\n' "${@:2}")
#include <stdio.h>
int main(void) {
    volatile unsigned long state = 1;
    for (long i = 0; i < TURNS; i++) { state = state * state / 7 + 1; }
    puts("0");
    return 0;
}
END
}

# commit_only FILE: leaves the other changes in the work tree.
commit_only() {
    git -c user.name=test -c user.email=test@example.org commit --quiet -m "$1" "$1"
}

@test "no search path leads old into the work tree" {
    write_program a.c '#include <turns>'
    write_file inc/turns <<<"$FAST"
    echo -Iinc >flags
    commit fast
    echo "$SLOW" >inc/turns
    ln -s inc untracked-link
    git status --porcelain >status.log
    cp .git/index index.log

    run -4 env CPATH="$PWD/inc" "${AGAINST_HEAD[@]}"
    run -4 env C_INCLUDE_PATH=inc "${AGAINST_HEAD[@]}" --no-sandbox
    run -4 "${AGAINST_HEAD[@]}" --build 'gcc -isysteminc'
    run -4 "${AGAINST_HEAD[@]}" --build 'gcc -idirafter inc'
    run -4 "${AGAINST_HEAD[@]}" --build 'gcc @flags'
    run -2 "${AGAINST_HEAD[@]}" --build 'gcc -Iuntracked-link'
    assert_output --partial 'OLD, a.c@HEAD, does not build'
    cmp .git/index index.log
    git status --porcelain | diff status.log -

    write_program a.c '#include "turns"'
    commit_only a.c
    run -4 "${AGAINST_HEAD[@]}" --build 'gcc -iquoteinc'

    write_program a.c "#include \"$PWD/inc/turns\""
    commit_only a.c
    run -2 "${AGAINST_HEAD[@]}" --no-sandbox
    assert_output --partial "the work tree's and not the revision's"
    assert_nothing_left
}

@test "other sources and object files are the revision's" {
    write_program a.c 'long turns(void), one(void);' '#define TURNS turns() * one()'
    write_file src/one.c <<<'long one(void) { return 1; }'
    write_file src/turns.c <<<'long turns(void) { return 1000; }'
    commit fast
    sed -i s/1000/10000000/ src/turns.c
    gcc -c src/turns.c
    run -4 "${AGAINST_HEAD[@]}" --build 'gcc -O2 src/turns.c src/one.c'
    run -2 "${AGAINST_HEAD[@]}" --build 'gcc turns.o src/one.c'
    assert_output --partial 'OLD, a.c@HEAD, does not build'
}

@test "a hook of a linked worktree gets the right file" {
    write_program a.c '#define TURNS 10000001'
    write_program fast/a.c "$FAST"
    commit both
    git worktree add --quiet linked
    cd linked
    write_program fast/a.c "$SLOW"
    local git_dir
    git_dir=$(git rev-parse --absolute-git-dir)
    run -4 env GIT_DIR="$git_dir" GIT_INDEX_FILE="$git_dir/index" \
        gridlab diff fast/a.c --against HEAD "${GATE[@]}"
}

@test "headers come from submodules and through links" {
    write_program a.c '#include "link.h"'
    git init --quiet tmp/lib
    echo "$FAST" >tmp/lib/t.h
    (cd tmp/lib && commit fast)
    git -c protocol.file.allow=always submodule --quiet add "$PWD/tmp/lib" lib
    ln -s "$PWD/lib/t.h" link.h
    commit first
    echo "$SLOW" >lib/t.h
    run -4 "${AGAINST_HEAD[@]}"
    run -4 gridlab diff a --make 'cc a.c -o a' --against HEAD "${GATE[@]}"

    git clone --quiet . tmp/clone
    cd tmp/clone
    ln -sf lib/t.h link.h
    commit relative
    run -2 "${AGAINST_HEAD[@]}"
    assert_output --partial 'The submodule lib is empty'
}

@test "a partial clone fetches once, and a shallow one gets a hint" {
    write_program a.c "$FAST"
    local number
    for number in {1..30}; do
        echo "$number" >"$number.h"
    done
    commit first
    rm [0-9]*.h
    write_program a.c "$SLOW"
    commit second
    git config uploadpack.allowFilter true
    git clone --quiet --filter=blob:none "file://$PWD" tmp/partial
    git clone --quiet --depth 1 "file://$PWD" tmp/shallow

    run -4 env --chdir tmp/partial GIT_TRACE="$PWD/trace.log" gridlab diff a.c --against HEAD~ "${GATE[@]}"
    run -0 grep --count 'built-in: git fetch' trace.log
    assert_output 1
    run -2 env --chdir tmp/shallow gridlab diff a.c --against HEAD~ "${GATE[@]}"
    assert_output --partial 'git fetch --unshallow'
}

# write_library TURNS: libextra.a
write_library() {
    echo "long turns(void) { return $1; }" >t.c
    gcc -c t.c
    ar rc libextra.a t.o
}

@test "a changed library or file of flags is built again" {
    write_program fast.c '#undef TURNS' "$FAST"
    write_program a.c 'long turns(void);' '#ifndef TURNS' '#define TURNS turns()' '#endif'
    write_library 1000
    run -0 "${AGAINST_FAST[@]}" --build 'gcc -L. -lextra'
    write_library 10000000
    run -4 "${AGAINST_FAST[@]}" --build 'gcc -L. -lextra'

    echo -DTURNS=1000 >flags
    run -0 "${AGAINST_FAST[@]}" --build 'gcc @flags'
    echo -DTURNS=10000000 >flags
    run -4 "${AGAINST_FAST[@]}" --build 'gcc @flags'
}

# The compiler stands in for an editor. Once, it saves the slow text just before compiling, and the
# fast one again just after.
@test "a source that is saved during its build is not kept" {
    write_program fast.c "$FAST"
    write_program slow.c "$SLOW"
    cp fast.c a.c
    touch once
    write_script saving-cc <<'END'
echo "$*" >>calls.log
case "$*" in *' -S '*/a.c)
    if [ -e once ]; then
        rm once
        cp slow.c a.c
        gcc "$@"
        cp fast.c a.c
        exit
    fi
esac
exec gcc "$@"
END
    local race=("${AGAINST_FAST[@]}" --build ./saving-cc --no-sandbox)
    run -4 "${race[@]}"
    run -0 "${race[@]}"
    grep --quiet ' -S ' calls.log

    # The build of the fast text is kept.
    : >calls.log
    run -0 "${race[@]}"
    run -1 grep ' -S ' calls.log
}

# assert_slower_from REVISION
assert_slower_from() {
    unwrap_output
    assert_output --regexp "The speed changed at $(git rev-parse --short "$1") \(slower, [0-9.]+×\)\."
}

@test "a history starts at its base, and follows headers and renames" {
    write_program old.c '#include "t.h"'
    echo "$FAST" >t.h
    commit base
    git tag v1
    echo "$SLOW" >t.h
    commit header
    echo >notes
    commit unrelated
    git mv old.c a.c
    commit renamed

    run -0 --separate-stderr gridlab diff a.c --history v1..HEAD "${WIDE[@]}"
    assert_slower_from HEAD~2
    assert_output --partial ' base '
    assert_output --partial ' renamed '
    refute_output --partial unrelated

    run -2 gridlab diff a.c --history HEAD~2..HEAD~ "${WIDE[@]}"
    assert_output --partial 'no commit of HEAD~2..HEAD~ changes what'
    run -2 gridlab diff a.c --history v9..HEAD "${WIDE[@]}"
    assert_output --partial "has no range 'v9..HEAD'"
}

@test "a long history is halved around a broken commit" {
    write_program a.c '#include "t.h"'
    local number
    for number in {0..40}; do
        {
            echo "/* $number */"
            if [ "$number" -eq 25 ]; then echo '#error'; fi
            if [ "$number" -lt 27 ]; then echo "$FAST"; else echo "$SLOW"; fi
        } >t.h
        commit "c$number"
    done
    run -0 --separate-stderr gridlab diff a --make "echo >>\"$PWD/builds.log\"; cc a.c -o a" \
        --history HEAD~40..HEAD "${WIDE[@]}"
    assert_slower_from HEAD~13
    assert_line --regexp 'c25 .*does not'
    assert_between "$(wc -l <builds.log)" 1 10
}

# Prints each file of the project with the time of its last change.
list_project() {
    find . -path ./cache -prune -o -path ./tmp -prune -o -type f ! -name '*.log' -printf '%p %T@\n' | sort
}

# assert_gated PROGRAM COMMAND SOURCE TURNS: the project passes the gate, and fails it once SOURCE has
# TURNS in place of 1000. COMMAND has built it in the work tree before, as it has in a user's.
assert_gated() {
    local gate=(gridlab diff "$1" --make "$2" --against HEAD~ "${GATE[@]}")
    commit first
    echo more >notes
    commit second
    sh -c "$2"
    cp .git/index index.log
    list_project >before.log

    run -0 "${gate[@]}"
    assert_output --partial 'layouts are not varied'
    list_project | diff before.log -
    cmp .git/index index.log

    sed -i "s/1000/$4/" "$3"
    run -4 "${gate[@]}"
    assert_output --partial 'slower: '
    assert_nothing_left
}

write_c_project() {
    write_program main.c 'long turns(void);' '#define TURNS turns()'
    echo 'long turns(void) { return 1000; }' >turns.c
}

@test "a Make project is gated" {
    write_c_project
    cat >Makefile <<'END'
prog: main.o turns.o
	$(CC) -o $@ $^
END
    assert_gated prog make turns.c 10000000
}

@test "a CMake project with a shared library is gated" {
    write_c_project
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(p C)
add_library(turns SHARED turns.c)
add_executable(prog main.c)
target_link_libraries(prog turns)
END
    assert_gated out/prog 'cmake -B out && cmake --build out' turns.c 10000000
}

@test "a Cargo crate is gated" {
    need_tool cargo
    echo /target >.gitignore
    cat >Cargo.toml <<'END'
[package]
name = "prog"
version = "0.1.0"
END
    write_file src/main.rs <<'END'
fn main() {
    let mut sum = 0u64;
    for i in 0..1000u64 {
        unsafe { std::ptr::write_volatile(&mut sum, i) };
    }
    println!("0");
}
END
    assert_gated target/release/prog 'cargo build --release --offline' src/main.rs 100000000
}

@test "a library that --make builds is a solver" {
    cp "$SOURCE/examples/solvers/tanks.c" a.c
    commit first
    run -0 gridlab diff tanks liba.so --against HEAD "${GATE[@]}" \
        --make "cc -shared -fPIC -I\"$BUILD/share/gridlab/include\" a.c -o liba.so"
    assert_output --partial 'same: liba.so'
}

@test "only a failed build of new is new's fault" {
    write_program a.c '#error of old'
    commit broken
    write_program a.c "$FAST"
    commit mended
    local made=(gridlab diff a --make 'cc a.c -o a' "${GATE[@]}")

    run -2 gridlab diff a.c --against HEAD~ "${GATE[@]}"
    assert_output --partial 'OLD, a.c@HEAD~, does not build'
    run -2 gridlab explain tanks a.c --against HEAD~
    assert_output --partial 'OLD, a.c@HEAD~, does not build'
    run -2 "${made[@]}" --against HEAD~
    assert_output --partial '#error of old'
    run -2 "${made[@]}" --against v9
    assert_output --partial "has no revision 'v9'"
    run -2 gridlab diff b --make 'cc a.c -o a' --against HEAD "${GATE[@]}"
    assert_output --partial 'made no file b'
    run -3 gridlab diff a --make no-such-tool --against HEAD "${GATE[@]}"
    assert_output --partial 'not found'
    run -2 "${made[@]}"
    assert_output --partial -- '--make takes'

    write_program a.c '#error of new'
    run -1 "${made[@]}" --against HEAD
    assert_output --partial '#error of new'
    run -2 "${made[@]}" --against HEAD~
    assert_output --partial '#error of old'
}
