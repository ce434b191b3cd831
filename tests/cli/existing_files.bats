# A command removes and replaces only what gridlab made, and it refuses before it does any work.
# bats file_tags=thorough
load ../support/cli
load ../support/programs
load ../support/folders

# Adds a variant to p that leaves a file if it is ever run, which it can only without the sandbox.
write_telltale() {
    write_script p/variants/right.sh "touch \"$PWD/ran\"; echo 6"
}

@test "init refuses a full folder by whatever path, and leaves no trace" {
    echo work | write_file mine/notes/1.txt
    echo source >mine/gen.c
    run -2 gridlab init absent/../mine
    assert_output --partial 'new or empty folder'
    assert_equal "$(cat mine/notes/1.txt mine/gen.c)" $'work\nsource'
    [ ! -e absent ]
}

@test "an init that cannot finish takes back its own files and folders, and no others" {
    mkdir mine
    limited() { (ulimit -f 0 && gridlab "$@") 2>&1 | cat; }
    run -3 limited init mine/new/deep
    assert_output --partial 'ulimit -f'
    assert_equal "$(find mine)" mine
}

@test "a run that fails removes only the folders that it made" {
    write_sum_folder
    mkdir mine
    run -2 gridlab run p --suite missing -o absent/../mine
    [ -d mine ]
    [ ! -e absent ]
}

@test "a folder of the user's in TMPDIR is not taken for an abandoned one" {
    write_sum_folder
    echo work | write_file tmp/gridlab-backup/in-use
    gridlab check p
    [ -f tmp/gridlab-backup/in-use ]
}

@test "run refuses any file that is in its way before it runs a program" {
    write_sum_folder
    write_telltale
    for name in report.html charts charts/mine.svg; do
        echo mine | write_file "o/$name"
        run -2 gridlab run p -o o --no-sandbox
        assert_output "gridlab: o/$name exists; move it, or choose another folder"
        run -2 gridlab run p -o o --no-sandbox --resume
        assert_equal "$(cat "o/$name")" mine
        rm -r o
    done
    [ ! -e ran ]
}

@test "run on a package keeps the user's verdicts, and resumes only its own" {
    write_doubling_package
    echo mine | write_file o/verdicts.csv
    run -2 gridlab run p -o o
    assert_output 'gridlab: o/verdicts.csv exists; move it, or choose another folder'
    run -2 gridlab run p -o o --resume
    assert_equal "$(cat o/verdicts.csv)" mine

    gridlab run p -o own
    gridlab run p -o own --resume
    cp own/verdicts.csv before
    cp p/submissions/accepted/{right,second}.c
    run -2 gridlab run p -o own --resume
    assert_output --partial 'a different plan'
    cmp before own/verdicts.csv
}

@test "bench and diff refuse their output before any work, and suggest no option that they lack" {
    write_sum_folder
    write_telltale
    cp p/variants/right.sh p/gen.sh
    echo 'this is not C' >p/variants/other.c
    printf '[made]\ngenerate = gen.sh\n' >p/problem.suite
    echo mine >taken
    run -2 gridlab bench --problem p -o taken --no-sandbox
    assert_output --partial 'taken exists'
    [ ! -e cache/gridlab ]
    run -2 gridlab diff p right other -o taken --no-sandbox
    assert_output 'gridlab: taken exists; choose another name'
    run -2 gridlab hunt p --maximize time --variant right --seconds 0.1 -o taken/below --no-sandbox
    assert_output --partial 'cannot write taken/below'
    [ ! -e ran ]
}

@test "hunt does not write over the program that it hunts" {
    write_solution mine.c tanks
    cp mine.c before
    run -2 gridlab hunt tanks --maximize time --program mine.c --tries 1 -o mine.c --force
    cmp before mine.c
}

@test "plot replaces its own charts in each format, and another file only by force" {
    need_tool gnuplot
    local results=$SOURCE/tests/fixtures/format-2.csv last
    for format in svg png pdf; do
        gridlab plot "$results" --format "$format" -o "$format"
        last=$(gridlab plot "$results" --format "$format" -o "$format" | tail -n 1)
        rm "$format"/*
        echo mine >"$last"
        run -2 gridlab plot "$results" --format "$format" -o "$format"
        assert_equal "$(cat "$format"/*)" mine
    done
    run -0 gridlab plot "$results" --format pdf -o pdf --force
    assert_output --partial "replaced $last"
}
