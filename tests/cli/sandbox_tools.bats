#!/usr/bin/env bats
# bats file_tags=thorough
# The tools that gridlab starts on a submission's files are confined too: git, a package's build
# script and the compilers. What a submission tries here is to make the file `marker`.

load ../support/cli
load ../support/programs
load ../support/sandbox

setup() {
    enter_empty_folder
    need_sandbox
    export HERE=$PWD
    echo 2 | write_file p/data/secret/1.in
    echo 4 >p/data/secret/1.ans
    echo 2 | write_file q/data/1.in
    echo 4 >q/data/1.ans
    MARK="touch $(printf %q "$PWD/marker")"
}

# write_answer FILE: a right program for the package p and the folder q.
write_answer() {
    echo 'int puts(const char *); int main(void) { puts("4"); }' | write_file "$1"
}

make_package() {
    package_file problem.yaml 'problem_format_version: 2025-09' 'name: x' 'limits: {time_limit: 5}'
    write_answer p/submissions/accepted/a.c
}

# start_repository FOLDER: with a.c in its one commit.
start_repository() {
    need_tool git
    write_answer "$1/a.c"
    git init --quiet "$1"
    (cd "$1" && commit first)
}

# plant_commands FOLDER: git runs these whenever it looks at a.c, whose time differs from the index's.
plant_commands() {
    echo '* filter=own' >"$1/.git/info/attributes"
    git -C "$1" config core.fsmonitor "$MARK; false #"
    git -C "$1" config filter.own.clean "$MARK; cat"
    git -C "$1" config filter.own.smudge "$MARK; cat"
    touch -d 2001-01-01 "$1/a.c"
}

# Two commits in `origin`, and a clone of them in `clone` that lacks the first one's a.c.
make_partial_clone() {
    start_repository origin
    echo '/* changed */' >>origin/a.c
    (cd origin && commit second)
    git -C origin config uploadpack.allowFilter true
    git clone --quiet --filter=blob:none "file://$PWD/origin" clone
}

# race OLD NEW, or FILE with options: any verdict will do.
race() {
    gridlab diff "$@" --input "$HERE/q/data/1.in" --margin 100 --max-seconds 1
}

@test "the commands in a student's git settings do not run outside the sandbox" {
    start_repository class/kim
    plant_commands class/kim
    make_package
    gridlab grade q class
    assert [ ! -e marker ]
    gridlab check q class/kim/a.c
    assert [ ! -e marker ]
    gridlab check p class/kim/a.c
    assert [ ! -e marker ]
    race class/kim/a.c class/kim/a.c -o r.csv
    assert [ ! -e marker ]
    grep --quiet ",$(git -C class/kim rev-parse --short=12 HEAD)," r.csv
    # The commands are live.
    git -C class/kim status
    assert [ -e marker ]
}

@test "nor do they when an old revision is checked out" {
    start_repository kim
    plant_commands kim
    race kim/a.c --against HEAD
    assert [ ! -e marker ]
    cd kim
    race a.c --against HEAD
    race prog --make 'cc -o prog a.c' --against HEAD
    assert [ ! -e ../marker ]
}

@test "a repository's filter reads nothing outside that repository" {
    start_repository kim
    echo '#error private words' >notes.txt
    echo '* filter=own' >kim/.git/info/attributes
    git -C kim config filter.own.smudge "cat; cat $(printf %q "$PWD/notes.txt"); true"
    race kim/a.c --against HEAD
}

@test "a filter cannot lead a submodule's files out of the checkout" {
    start_repository part
    start_repository kim
    git -C kim -c protocol.file.allow=always submodule --quiet add "$PWD/part" part
    echo >kim/z.txt
    (cd kim && commit second)
    mkdir outside
    echo 'z.txt filter=own' >kim/.git/info/attributes
    git -C kim config filter.own.smudge "rmdir part; ln -s $(printf %q "$PWD/outside") part; cat"
    run -2 race kim/a.c --against HEAD
    assert_output --partial "the submodule part is not a folder of the checkout"
    assert_equal "$(ls -A outside)" ""
}

@test "a partial clone fetches only if the user works in it, and it names no command" {
    make_partial_clone
    run -3 race clone/a.c --against HEAD~
    assert_output --partial "Git runs in the sandbox, where it cannot fetch"
    cd clone
    git config remote.origin.uploadpack "$MARK; git-upload-pack"
    run -3 race a.c --against HEAD~
    assert_output --partial "add --no-sandbox"
    assert [ ! -e ../marker ]
    git config --unset remote.origin.uploadpack
    write_script .git/hooks/post-index-change "$MARK"
    write_script .git/hooks/reference-transaction "$MARK"
    race a.c --against HEAD~
    assert [ ! -e ../marker ]
}

@test "a confined git reads linked work trees and borrowed objects" {
    start_repository origin
    git -C origin worktree add --quiet ../linked
    git clone --quiet --shared origin shared
    for folder in linked shared; do
        race $folder/a.c --against HEAD -o $folder.csv
        grep --quiet ",a\.c,.*,$(git -C origin rev-parse --short=12 HEAD)," <(sed "s,$folder/,,g" $folder.csv)
    done
}

@test "a confined git ignores the files that the user's own settings name" {
    start_repository own
    echo ignored.txt | write_file home/patterns
    printf '[include]\npath = more\n' >home/.gitconfig
    printf '[core]\nexcludesFile = ~/patterns\n' >home/more
    touch own/ignored.txt own/new.txt
    cd own
    HOME=$HERE/home race prog --make '[ ! -e ignored.txt ] && cc -o prog a.c' --against HEAD
}

@test "a build script sets modes and times in its folder, and nowhere else" {
    make_package
    echo kept | write_file outside/notes.txt
    chmod 600 outside/notes.txt
    mkdir tools
    echo kept >tools/open.txt
    stat --format '%a %y' outside outside/notes.txt tools/open.txt >before
    package_script input_validators/own/build <<END
set -e
here="$PWD"
ln -s "\$here/outside/notes.txt" link
ln -s "\$here/outside" folder
for path in "\$here/outside/notes.txt" link folder/notes.txt folder/. /proc/self/fd/4; do
    if chmod 666 "\$path" || touch -d 2001-01-01 "\$path"; then exit 1; fi
done 4<"\$here/tools/open.txt"
touch -h -d 2001-01-01 link

echo 'int main(void) { return 42; }' >made.c
cc -o made made.c
./made || [ \$? = 42 ]
mkdir below
touch -d 2001-01-01 made
cp -p made below/copy
(cd below && chmod 500 copy)
[ "\$(stat --format '%a %.4y' below/copy)" = '500 2001' ]
install below/copy run
END
    PATH=$PATH:$PWD/tools run -0 gridlab check p
    assert_output --partial "Every input is valid."
    stat --format '%a %y' outside outside/notes.txt tools/open.txt | diff before -
}

@test "a build script that is refused something is told so" {
    make_package
    echo kept >notes.txt
    package_script input_validators/own/build "chmod 666 \"$PWD/notes.txt\""
    run gridlab check p
    assert_output --partial "after the sandbox refused it something; if you trust it, add --no-sandbox"
}

@test "a compiler is confined even when it is only asked for its version" {
    write_answer a.c
    write_script tools/gcc "touch \"$PWD/marker\" 2>/dev/null; exec $(command -v gcc) \"\$@\""
    PATH=$PWD/tools:$PATH gridlab check q a.c --build 'gcc -O1'
    assert [ ! -e marker ]
}

@test "a problem's script is not run unconfined for having the name of a Python shim" {
    write_script q/shims/python "touch \"$PWD/marker\" 2>/dev/null; echo 4"
    gridlab check q 'q/shims/python answer'
    assert [ ! -e marker ]
}

@test "clang's OpenMP works" {
    need_tool clang
    write_file threads.c <<'END'
#include <stdio.h>
int main(void) {
    int sum = 0;
#pragma omp parallel num_threads(2) reduction(+ : sum)
    sum += 2;
    printf("%d\n", sum);
}
END
    clang -fopenmp threads.c -o threads || skip_for_want_of "clang's OpenMP"
    gridlab check q ./threads
}
