/* without landlock|listener COMMAND...: runs the command as on a system that lacks that.
 * `listener` takes the one seccomp listener that a process may have, as some containers do. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 3) {
        return 125;
    }
    const bool hides_landlock = strcmp(argv[1], "landlock") == 0;
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, hides_landlock ? SECCOMP_RET_ERRNO | ENOSYS : SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                hides_landlock ? 0 : SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter) < 0) {
        perror("seccomp");
        return 125;
    }
    /* This process stays, to keep the listener open. */
    if (fork() == 0) {
        execvp(argv[2], argv + 2);
        _exit(127);
    }
    int status = 0;
    return wait(&status) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 125;
}
