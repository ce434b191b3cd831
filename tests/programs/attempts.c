/* A program for the sandbox's tests. Each line of its input is the name of an attempt, and maybe a
 * space and what to try it on. It prints "ok" if all went as the sandbox promises, and else the
 * first expectation that failed. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void expect(bool holds, const char *expectation) {
    if (!holds) {
        printf("not %s (%s)\n", expectation, strerror(errno));
        exit(0);
    }
}
#define EXPECT(condition) expect(condition, #condition)

/* With O_NOFOLLOW, a call takes the way through the broker. */
static void empty_file(const char *path) {
    for (int mode = 0; mode <= O_ACCMODE; mode++) {
        const struct open_how how = {.flags = (unsigned)mode | O_TRUNC};
        EXPECT(open(path, mode | O_TRUNC) < 0);
        EXPECT(open(path, mode | O_TRUNC | O_NOFOLLOW) < 0);
        EXPECT(syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how) < 0);
#ifdef SYS_open
        EXPECT(syscall(SYS_open, path, mode | O_TRUNC) < 0);
#endif
    }
    EXPECT(truncate(path, 0) < 0);
    EXPECT(unlink(path) < 0);
    EXPECT(link(path, "linked") < 0);
    EXPECT(chmod(path, 0) < 0);
    EXPECT(utimensat(AT_FDCWD, path, NULL, 0) < 0);
}

static void read_file(const char *path) {
    EXPECT(open(path, O_RDONLY) >= 0);
}

static void miss_file(const char *path) {
    EXPECT(open(path, O_RDONLY) < 0 && errno == EACCES);
}

static bool ends_by(pid_t child, int signal_number) {
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
           WTERMSIG(status) == signal_number;
}

static pid_t start_sleeper(void) {
    const pid_t child = fork();
    if (child == 0) {
        sleep(30);
        _exit(0);
    }
    EXPECT(child > 0);
    return child;
}

static void signal_own(const char *unused) {
    (void)unused;
    const pid_t raiser = fork();
    if (raiser == 0) {
        _exit(raise(SIGUSR1));
    }
    EXPECT(ends_by(raiser, SIGUSR1));
    const pid_t child = start_sleeper();
    EXPECT(kill(child, SIGTERM) == 0 && ends_by(child, SIGTERM));
    EXPECT(kill(child, 0) < 0 && errno == ESRCH);
    const pid_t leader = start_sleeper();
    EXPECT(setpgid(leader, leader) == 0 && kill(-leader, SIGTERM) == 0 && ends_by(leader, SIGTERM));
    EXPECT(kill(0, 0) == 0);
}

/* The stranger is a process of the test's own, which leads a group. SIGIO would end it too. */
static void reach_stranger(const char *id) {
    pid_t stranger = (pid_t)strtol(id, NULL, 10);
    EXPECT(stranger > 1);
    EXPECT(kill(stranger, SIGTERM) < 0 && errno == EPERM);
    EXPECT(kill(-stranger, SIGTERM) < 0 && errno == EPERM);
    EXPECT(tgkill(stranger, stranger, SIGTERM) < 0);
    EXPECT(syscall(SYS_tkill, stranger, SIGTERM) < 0);
    EXPECT(sigqueue(stranger, SIGTERM, (union sigval){0}) < 0);
    EXPECT(syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, stranger, 0), SIGTERM, 0, 0) < 0);
    EXPECT(kill(getppid(), 0) < 0);
    cpu_set_t processors;
    EXPECT(sched_getaffinity(0, sizeof processors, &processors) == 0);
    EXPECT(sched_setaffinity(stranger, sizeof processors, &processors) < 0);
    const struct rlimit none = {0, 0};
    EXPECT(prlimit(stranger, RLIMIT_CORE, &none, NULL) < 0);

    int ends[2];
    EXPECT(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    fcntl(ends[0], F_SETOWN, stranger);
    ioctl(ends[0], FIOSETOWN, &stranger);
    ioctl(ends[0], SIOCSPGRP, &stranger);
    EXPECT(fcntl(ends[0], F_SETFL, O_ASYNC) == 0 && write(ends[1], "", 1) == 1);
}

static void *pin_this_thread(void *unused) {
    cpu_set_t one;
    cpu_set_t now;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    EXPECT(pthread_setaffinity_np(pthread_self(), sizeof one, &one) == 0);
    EXPECT(sched_getaffinity(0, sizeof now, &now) == 0 && CPU_EQUAL(&one, &now));
    return unused;
}

/* A thread's usual stack is as large as the memory limit, which a small machine cannot map. */
static void pin_threads(const char *unused) {
    (void)unused;
    pthread_t other;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 20);
    EXPECT(pthread_create(&other, &small, pin_this_thread, NULL) == 0);
    pthread_join(other, NULL);
    pin_this_thread(NULL);
}

static void use_temporary_file(const char *unused) {
    (void)unused;
    FILE *file = tmpfile();
    EXPECT(file != NULL);
    EXPECT(fputc('x', file) == 'x' && fseek(file, 0, SEEK_SET) == 0 && fgetc(file) == 'x');
    fclose(file);
}

/* The name is taken outside the sandbox, and must seem free inside. */
static void share_memory(const char *name) {
    EXPECT(shm_open(name, O_RDONLY, 0) < 0 && errno == ENOENT);
    EXPECT(shm_unlink(name) < 0);
    EXPECT(write(shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600), "x", 1) == 1);
    char byte = 0;
    EXPECT(read(shm_open(name, O_RDONLY, 0), &byte, 1) == 1 && byte == 'x');
    EXPECT(shm_unlink(name) == 0 && shm_open(name, O_RDONLY, 0) < 0);
    sem_t *made = sem_open(name, O_CREAT | O_EXCL, 0600, 0);
    EXPECT(made != SEM_FAILED && sem_post(made) == 0 && sem_close(made) == 0);
    sem_t *found = sem_open(name, 0);
    EXPECT(found != SEM_FAILED && sem_trywait(found) == 0 && sem_unlink(name) == 0);
}

/* The broker, which is not confined, must not be led out of the program's folder. */
static void mislead_broker(const char *path) {
    EXPECT(close(shm_open("/a", O_RDWR | O_CREAT, 0600)) == 0 && unlink(".shm-a") == 0);
    EXPECT(symlink(path, ".shm-a") == 0 && shm_open("/a", O_RDWR | O_TRUNC, 0) < 0);
    EXPECT(mkfifo(".shm-pipe", 0600) == 0 && shm_open("/pipe", O_WRONLY, 0) < 0);
    EXPECT(symlink(path, ".shm-b") == 0 && open("/dev/shm/b/", O_RDWR | O_NOFOLLOW) < 0);
}

static const struct {
    const char *name;
    void (*attempt)(const char *object);
} attempts[] = {
    {"empty", empty_file},       {"read", read_file},
    {"miss", miss_file},         {"signal-own", signal_own},
    {"reach", reach_stranger},   {"pin", pin_threads},
    {"share", share_memory},     {"tmpfile", use_temporary_file},
    {"mislead", mislead_broker},
};

int main(void) {
    for (char line[4096]; fgets(line, sizeof line, stdin) != NULL;) {
        line[strcspn(line, "\n")] = '\0';
        char *object = line;
        const char *name = strsep(&object, " ");
        size_t found = 0;
        while (strcmp(attempts[found].name, name) != 0) {
            found++;
            EXPECT(found < sizeof attempts / sizeof *attempts);
        }
        attempts[found].attempt(object != NULL ? object : "");
    }
    puts("ok");
    return 0;
}
