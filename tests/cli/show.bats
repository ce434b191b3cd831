# The files that show writes. tests/lab/test_show.c checks what its pictures hold.
load ../support/cli

setup() {
    enter_empty_folder
    echo '4 15  10 20 30 40' >a
}

assert_no_output_file() {
    assert_equal "$(find . -maxdepth 1 -name 'out*')" ''
}

@test "a large page says what it leaves out, and stays small" {
    gridlab gen firestorm --family holes --size 8 --steps 1500 >large.in
    run -0 gridlab show firestorm large.in -o large.html
    assert_output --partial 'of its 256 × 256 cells, one in every 2 × 2 is drawn. The run is sampled'
    assert_between "$(wc -c <large.html)" 5000000 9999999
    grep -q 'The run is sampled' large.html
}

@test "gnuplot draws each format" {
    for file in a.gif a.svg a.PNG; do
        gridlab show tanks a -o "$file"
    done
    assert_equal "$(head -c 6 a.gif)" GIF89a
    assert_equal "$(head -c 4 a.PNG)" $'\x89PNG'
    # Each frame has a control block. There is the start, nine moves and stages, and five of the answer.
    od -An -v -tx1 a.gif | tr -d '\n' | grep -o ' 21 f9 04' | wc -l | assert_lines 15
    assert_file_contains a.svg '>The answer: 1<'

    gridlab show tanks --step 0 -o start.svg <a
    assert_file_contains start.svg '>40<'
    assert_nothing_left
}

# The 16 columns would leave 4 rows 256 pixels. A pile of 4 × 4 gets the largest tiles, of 96.
@test "an animation has room for its highest pile" {
    gridlab gen tanks --size 16 --steps 5000 | gridlab show tanks -o a.gif
    local height words_and_margins=212
    height=$(od --address-radix=n --format=u2 --endian=little --skip-bytes=8 --read-bytes=2 a.gif)
    assert_equal $((height - words_and_margins)) $((4 * 96))
}

@test "only its own page is replaced unasked" {
    echo mine >notes.html
    run -2 gridlab show tanks a -o notes.html
    assert_output --partial 'add --force'
    assert_lines mine <notes.html

    gridlab show tanks a -o notes.html --force
    run -0 gridlab show tanks - -o notes.html <a
    assert_output --partial 'replaced notes.html'

    cp a a.svg
    run -2 gridlab show tanks a.svg -o a.svg --force
    assert_output --partial 'is an input'
}

@test "bad requests name their cause" {
    run -2 gridlab show tanks a
    assert_output --partial '.html, .gif, .svg or .png'
    run -2 gridlab show tanks a -o out.jpg
    assert_output --partial '.html, .gif, .svg or .png'
    run -2 gridlab show tanks a --step 2 -o out.png
    assert_output --partial -- '--step is 2, but this input ends after 1 round'
    run -2 gridlab show tanks -o out.html <<<'4 0 x'
    assert_output --partial "expected a tank's fish"
    run -3 env PATH= "$BUILD/bin/gridlab" show tanks a -o out.gif
    assert_output --partial gnuplot-nox
    assert_no_output_file
}

@test "Ctrl-C stops it, and leaves no file" {
    gridlab gen trees --family old --size 400 --steps 100000 >long.in
    run -130 timeout --preserve-status -s INT 1 gridlab show trees long.in -o out.html
    assert_output --partial interrupted
    assert_no_output_file
    assert_nothing_left
}
