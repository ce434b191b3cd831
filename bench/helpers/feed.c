/* feed FILE PROGRAM [ARGUMENT...]: runs the program with FILE as its standard input.
 * hyperfine cannot do that before version 1.16, and a shell would take twice as long to start.
 * In every word %XX stands for that byte, because hyperfine passes on only UTF-8. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void unescape(char *word) {
    for (const char *from = word; (*word = *from++) != '\0'; word++) {
        if (*word == '%' && from[0] != '\0' && from[1] != '\0') {
            *word = (char)strtol((const char[]){from[0], from[1], '\0'}, NULL, 16);
            from += 2;
        }
    }
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        unescape(argv[i]);
    }
    if (argc > 2 && close(STDIN_FILENO) == 0 && open(argv[1], O_RDONLY) == STDIN_FILENO) {
        execvp(argv[2], argv + 2);
    }
    return 127;
}
