# `diff --make`: OLD is built from its own files, or not at all.
# bats file_tags=thorough

load ../support/cli
load ../support/programs

# The work tree's program sleeps, and the commit's does not.
setup() {
    enter_empty_folder
    echo 1 >input
    git init --quiet project
    cd project || return
    echo 'int main(void) { return 0; }' >a.c
    echo '#define PAUSE 0' | write_file include/pause.h
    echo prog >.gitignore
    commit start
    printf '#include <unistd.h>\nint main(void) { return usleep(50000); }\n' >a.c
    export TREE=$PWD
}

gate() {
    gridlab diff "$@" --against HEAD --input ../input --margin 100 --fail-if-slower 200
}

# assert_refused FILE COMMAND
assert_refused() {
    run -2 gate prog --make "$2"
    assert_output --partial "project/$1 was read during the build"
}

@test "no path into the work tree builds NEW twice" {
    assert_refused a.c "cc ${PWD@Q}/a.c -o prog"
    # shellcheck disable=SC2016 # the build's own shell expands it
    assert_refused a.c 'cc "$TREE/a.c" -o prog'
    HOME=$PWD/.. assert_refused a.c 'cc ~/project/a.c -o prog'
    ln -s project ../link
    assert_refused a.c "cc ${PWD@Q}/../link/a.c -o prog"

    cp a.c untracked.c
    assert_refused untracked.c "cc ${PWD@Q}/untracked.c -o prog"
    cc a.c -o prog
    assert_refused prog "cp ${PWD@Q}/prog ."
    assert_nothing_left
}

@test "a file that the revision has too may come from the work tree" {
    run -4 gate prog --make "cc -include ${PWD@Q}/include/pause.h a.c -o prog"
    refute_output --partial 'same bytes'
}

@test "a path in --build leads into the revision" {
    echo '#define PAUSE 50000' >include/pause.h
    printf '#include <unistd.h>\nint main(void) { return usleep(PAUSE); }\n' >a.c
    git add a.c
    git -c user.name=test -c user.email=test@example.org commit --quiet -m pauses
    run -4 gate a.c --build "cc -include ${PWD@Q}/include/pause.h"
}

@test "two builds that are the same bytes are said to be" {
    git checkout --quiet a.c
    run -0 gate prog --make 'cc a.c -o prog'
    assert_output --partial 'The builds of prog@HEAD and prog are the same bytes'
}
