# Suites and results, as editors and spreadsheets save them. tests/lab/test_encodings.c has the sources.
load ../support/cli

# Writes the results `clean`, which are read in several pieces. The first piece is all ASCII, and
# others end within a letter.
write_long_results() {
    {
        echo format,run,round,timer,phase,problem,workload,variant,wall_ns,status
        seq 2000 | sed 's/.*/1,r,&,kernel,total,tanks,w,grid,&,ok/'
        seq 2001 6000 | sed 's/.*/1,r,&,kernel,total,tanks,w,🐟어항🐟어항🐟어항🐟어항🐟어항,&,ok/'
    } >clean
}

# with_mark ENCODING FILE: prints the file in that encoding, after a byte-order mark.
with_mark() {
    printf '\xef\xbb\xbf' | cat - "$2" | iconv -f UTF-8 -t "$1"
}

@test "a suite that is not in Unicode is refused" {
    expect_refusal() {
        cat >s
        run -2 gridlab bench --suite ./s
        assert_output --partial 's is not UTF-8 or UTF-16 text'
    }
    printf '%s\n' '[어항]' 'question = Café?' >clean
    printf '[caf\xe9]\n' | expect_refusal
    printf '[\xb3\xaa]\n' | expect_refusal
    iconv -f UTF-8 -t UTF-16LE clean | expect_refusal
    iconv -f UTF-8 -t UTF-16 clean | head -c -1 | expect_refusal
}

@test "results in Unicode read alike through a pipe" {
    expect_same() {
        gridlab compare /dev/stdin --format csv | diff expected -
    }
    write_long_results
    gridlab compare clean --format csv >expected
    assert_file_contains expected '🐟어항,'

    expect_same < <(cat clean)
    with_mark UTF-8 clean | expect_same
    with_mark UTF-16LE clean | expect_same
    with_mark UTF-16BE clean | expect_same

    # Two files are joined, and each has its own mark and header.
    head -n 9 clean | iconv -f UTF-8 -t UTF-16 >first
    sed 2,9d clean | iconv -f UTF-8 -t UTF-16 >second
    cat first second | expect_same
}

@test "results in another encoding are not misread" {
    write_long_results
    sed 's/🐟//g' clean | iconv -f UTF-8 -t CP949 >a
    run -2 gridlab compare a
    assert_output --partial "row 2002: 'variant' is not UTF-8"

    head -n 9 clean | sed 's/grid/caf\xe9/' >a
    run -2 gridlab compare a
    assert_output --partial "row 2: 'variant' is not UTF-8"

    # What gridlab does not read may be in any encoding.
    printf 'Caf\xe9\n' >a
    head -n 9 clean >>a
    gridlab compare a
}
