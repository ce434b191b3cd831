# Google Benchmark programs whose times are known: see tests/programs/listed_benchmarks.cpp. A file
# loads this after cli.bash.

setup_file() {
    c++ "$SOURCE/tests/programs/listed_benchmarks.cpp" -o "$BATS_FILE_TMPDIR/listed" -lbenchmark -pthread
}

# write_benchmarks PROGRAM LINE...: each line is KIND NANOSECONDS NAME. $LISTED may name another build.
write_benchmarks() {
    cp "${LISTED:-$BATS_FILE_TMPDIR/listed}" "$1"
    printf '%s\n' "${@:2}" >"$1.txt"
}
