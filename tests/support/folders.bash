# The smallest problem's folder and contest package. A file loads this after programs.bash.

# The folder p, whose one variant is right: it sums 1, 2 and 3.
write_sum_folder() {
    # shellcheck disable=SC2016
    write_script p/variants/right.sh 'read a b c; echo $((a + b + c))'
    echo 1 2 3 | write_file p/data/1.in
    echo 6 >p/data/1.ans
}

# The package p, whose one submission is right: it doubles a number.
write_doubling_package() {
    package_file problem.yaml 'problem_format_version: 2025-09' 'name: Doubling' \
        'limits: {time_limit: 1}'
    package_file data/sample/1.in 2
    package_file data/sample/1.ans 4
    package_file data/secret/1.in 3
    package_file data/secret/1.ans 6
    package_file submissions/accepted/right.c '#include <stdio.h>' \
        'int main(void) { int n = 0; return scanf("%d", &n) != 1 || printf("%d\n", 2 * n) < 0; }'
}
