# The cache: what it serves again, what it makes again, and what it removes.

load ../support/cli
load ../support/programs

# The folder p, whose workload `w` has one input from the generator of that name.
write_workload() {
    printf '[w]\ngenerate = %s {size}\nsizes = 3\n' "$1" | write_file p/problem.suite
}

# Prints the files of the cache's entries that have this name.
cached() {
    find cache/gridlab -name "$1"
}

# write_entry NUMBER MEGABYTES AGE: an entry that says how large it is, as a real one does.
write_entry() {
    local entry
    entry=cache/gridlab/$(printf %032d "$1")
    echo "$(($2 << 20)) 0" | write_file "$entry/.gridlab-size"
    touch -d "$3 ago" "$entry"
}

use_the_cache() {
    write_workload gen.c
    echo 'int main(void) { return 0; }' >p/gen.c
    gridlab gen p --family w
}

@test "an input is made once, and again after any damage to its entry" {
    write_workload gen.sh
    write_script p/gen.sh 'date +%N'
    local earlier
    run -0 --separate-stderr gridlab gen p --family w
    earlier=$output
    run -0 --separate-stderr gridlab gen p --family w
    assert_output "$earlier"
    for damage in 'dd if=/dev/zero bs=4 count=1 conv=notrunc of=' 'truncate -s 2 ' 'rm '; do
        eval "$damage$(cached output)"
        run -0 --separate-stderr gridlab gen p --family w
        assert_output --regexp '^[0-9]{9}$'
        refute_output "$earlier"
        earlier=$output
    done
}

@test "a right variant still passes after the cached answer was overwritten with zeros" {
    printf '[problem]\nreference = a\n' | write_file p/problem.suite
    write_script p/variants/a.sh 'echo 42'
    echo 1 >p/1.in
    gridlab check p
    head -c 3 /dev/zero >"$(cached output)"
    gridlab check p
}

@test "a build that has lost its mode is made again" {
    use_the_cache
    chmod -x "$(cached layout-0)"
    use_the_cache
}

@test "what a generator made outside the sandbox is not kept" {
    write_workload gen.sh
    write_script p/gen.sh 'cat words.txt 2>/dev/null || echo confined'
    for word in first second; do
        echo "$word" >words.txt
        run -0 --separate-stderr gridlab gen p --family w --no-sandbox
        assert_output "$word"
    done
    run -0 --separate-stderr gridlab gen p --family w
    assert_output confined
    run -0 --separate-stderr gridlab gen p --family w --no-sandbox
    assert_output second
}

@test "a generator that prints a set makes the same input with every cache" {
    need_tool python3
    write_workload gen.py
    echo 'print(*{"w%d" % i for i in range(30)})' >p/gen.py
    gridlab gen p --family w >first
    XDG_CACHE_HOME=$PWD/other gridlab gen p --family w | cmp - first
    gridlab gen p --family w --no-sandbox | cmp - first
}

@test "the cache drops what is unfinished, or was unused for 30 days" {
    write_entry 1 1 '29 days'
    write_entry 2 1 '31 days'
    write_entry 3 0 '1 hour' # as a killed command leaves one
    use_the_cache
    run -0 ls cache/gridlab
    assert_equal "$(sed -n 's/^0\{31\}//p' <<<"$output")" 1
}

# with_small_tmpdir COMMAND...: runs it with 1 MiB in TMPDIR.
with_small_tmpdir() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare -rm sh -c 'mount -t tmpfs -o size=1m none "$TMPDIR" && exec "$@"' sh "$@"
}

@test "a generator that fills TMPDIR is stopped, and its cut input is never kept" {
    with_small_tmpdir true || skip "a user cannot mount a file system here"
    write_workload gen.sh
    write_script p/gen.sh 'seq 400000 >all 2>/dev/null; wc -l <all'
    run -3 with_small_tmpdir gridlab gen p --family w
    assert_output --partial 'No space left'
    write_script p/gen.sh 'seq 400000 >all; wc -l <all; rm all'
    run -3 with_small_tmpdir gridlab gen p --family w
    assert_equal "$(cached output)" ''

    # This one leaves no sign, unless it is seen while the disk is full.
    write_script p/gen.sh 'seq 400000 >all 2>/dev/null; wc -l <all; rm all'
    run with_small_tmpdir gridlab gen p --family w
    run -0 --separate-stderr gridlab gen p --family w
    assert_output 400000
}

@test "a history leaves the cache within its cap, though it needed more" {
    write_entry 1 500 '1 day'
    git init -q repository
    cd repository
    head -c 4M /dev/zero >large
    for number in 1 2 3 4; do
        write_script a.sh "echo 1 # $number"
        commit "Change $number"
    done
    echo 1 >../a.in
    run gridlab diff a.sh --history HEAD~3..HEAD --input ../a.in --max-seconds 0.001
    cd "$TMPDIR/.."
    assert_equal "$(cached large | wc -l)" 4
    local bytes=0 size
    while read -r size; do
        bytes=$((bytes + size))
    done < <(cut -d' ' -f1 cache/gridlab/*/.gridlab-size)
    assert [ "$bytes" -le $((512 << 20)) ]
}

@test "a cache among the user's own files removes none of them" {
    local hash=d41d8cd98f00b204e9800998ecf8427e
    echo mine | write_file "own/$hash/notes"
    echo mine >"own/$hash.jpg"
    echo 1 | write_file elsewhere/.gridlab-size
    ln -s ../elsewhere "own/${hash/d/e}"
    touch -h -d '99 days ago' own/* elsewhere
    mkdir cache
    ln -s ../own cache/gridlab
    use_the_cache
    cat "own/$hash/notes" "own/$hash.jpg" "own/${hash/d/e}/.gridlab-size"
}

@test "copying a work tree writes nothing through a link that replaced a folder" {
    git init -q repository
    cd repository
    git init -q vendor/library
    echo mine >vendor/library/notes
    (cd vendor/library && commit Library)
    write_script a.sh 'echo 1'
    commit First
    mv vendor ../shared
    ln -s "$PWD/../shared" vendor
    echo 1 >../a.in
    run gridlab diff a.sh --make true --against HEAD --input ../a.in --max-seconds 0.001
    assert_equal "$(cat ../shared/library/notes)" mine
    assert_output --partial a.sh@HEAD
}
