#define _GNU_SOURCE
#include "bench/core/libexec/confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bench/core/libexec/filter.h"
#include "bench/core/libexec/linux.h"

/* Landlock's interface, which the system's headers may know only in an older version. */
enum {
    MAY_EXECUTE = 1 << 0,
    MAY_WRITE_FILE = 1 << 1,
    MAY_READ_FILE = 1 << 2,
    MAY_READ_FOLDER = 1 << 3,
    MAY_MAKE_DEVICES = 1 << 6 | 1 << 11,
    MAY_ALL_OF_VERSION_1 = (1 << 13) - 1,
    MAY_MOVE = 1 << 13,
    MAY_TRUNCATE = 1 << 14,
    MAY_ON_A_FILE = MAY_EXECUTE | MAY_WRITE_FILE | MAY_READ_FILE | MAY_TRUNCATE,
    MAY_READ = MAY_EXECUTE | MAY_READ_FILE | MAY_READ_FOLDER,
};
enum { VERSION_WITH_MOVE = 2, VERSION_WITH_TRUNCATE = 3, VERSION_WITH_SIGNALS = 6 };
enum { RULE_PATH_BENEATH = 1, SCOPE_SIGNALS = 1 << 1 };

/* The guard keeps this many descriptors free for the broker, the program's streams, and the looks
 * at /proc and into the folder. */
enum { SPARE_DESCRIPTORS = 64 };

typedef struct {
    uint64_t files, network, scopes;
} Ruleset;

typedef struct __attribute__((packed)) {
    uint64_t allowed;
    int32_t descriptor;
} PathRule;

static bool allow_descriptor(int ruleset, int descriptor, uint64_t rights) {
    PathRule rule = {rights, descriptor};
    if (syscall(SYS_landlock_add_rule, ruleset, RULE_PATH_BENEATH, &rule, 0) == 0) {
        return true;
    }
    /* A file takes only the rights that apply to one. A pipe needs no rule, and takes none. */
    rule.allowed &= MAY_ON_A_FILE;
    return errno == EBADFD || rule.allowed == 0 ||
           syscall(SYS_landlock_add_rule, ruleset, RULE_PATH_BENEATH, &rule, 0) == 0;
}

/* A rule belongs to an inode, and 9p, which is how WSL 2 mounts the drives of Windows, makes a new
 * inode each time that it looks up a file which nobody has open. So the guard keeps each rule's
 * file open for as long as it lives, as far as it has descriptors to spare. It does so on every
 * file system, since statfs may report the server's type for 9p. A path that does not exist needs
 * no rule. */
static bool allow_path(const Confinement *confinement, const char *path, uint64_t rights) {
    const int descriptor = path != NULL ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return true;
    }
    const bool allowed = allow_descriptor(confinement->ruleset, descriptor, rights);
    if ((rlim_t)descriptor + SPARE_DESCRIPTORS > confinement->open_files.rlim_max) {
        close(descriptor);
    }
    return allowed;
}

static uint64_t all_rights(int32_t version) {
    return MAY_ALL_OF_VERSION_1 | (version >= VERSION_WITH_MOVE ? MAY_MOVE : 0) |
           (version >= VERSION_WITH_TRUNCATE ? MAY_TRUNCATE : 0);
}

bool confinement_prepare(Confinement *confinement, const Orders *orders, const char *folder) {
    /* Each rule takes a descriptor, and there may be more rules than the usual limit. */
    getrlimit(RLIMIT_NOFILE, &confinement->open_files);
    const rlim_t most_files = confinement->open_files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){most_files, most_files});

    const int32_t version = linux_landlock_version();
    const uint64_t may_change = all_rights(version) & ~(uint64_t)MAY_MAKE_DEVICES;
    const Ruleset handled = {all_rights(version), 0,
                             version >= VERSION_WITH_SIGNALS ? SCOPE_SIGNALS : 0};
    confinement->version = version;
    confinement->ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool allowed = confinement->ruleset >= 0 && allow_path(confinement, folder, may_change);
    for (char **word = orders->words; allowed && *word != NULL; word++) {
        allowed = allow_path(confinement, orders_value(*word, "read"), MAY_READ) &&
                  allow_path(confinement, orders_value(*word, "list"), MAY_READ_FOLDER) &&
                  allow_path(confinement, orders_value(*word, "write"), may_change);
    }
    return allowed && broker_open(&confinement->broker, folder);
}

/* Programs open their own streams again, as /dev/stdin and /dev/stdout. */
static bool confine_files(const Confinement *confinement) {
    const uint64_t may_write = all_rights(confinement->version) & (MAY_WRITE_FILE | MAY_TRUNCATE);
    return allow_descriptor(confinement->ruleset, STDIN_FILENO, MAY_READ_FILE) &&
           allow_descriptor(confinement->ruleset, STDOUT_FILENO, may_write) &&
           syscall(SYS_landlock_restrict_self, confinement->ruleset, 0) == 0;
}

/* Ways to reach other processes or machines, and to leave something behind outside of files. */
static const int refused_calls[] = {
    SCMP_SYS(socket),
    SCMP_SYS(io_uring_setup),
    SCMP_SYS(shmget),
    SCMP_SYS(shmat),
    SCMP_SYS(shmctl),
    SCMP_SYS(msgget),
    SCMP_SYS(msgsnd),
    SCMP_SYS(msgrcv),
    SCMP_SYS(msgctl),
    SCMP_SYS(semget),
    SCMP_SYS(semop),
    SCMP_SYS(semtimedop),
    SCMP_SYS(semctl),
    SCMP_SYS(mq_open),
    SCMP_SYS(mq_unlink),
    SCMP_SYS(add_key),
    SCMP_SYS(keyctl),
    SCMP_SYS(request_key),
    SCMP_SYS(setpriority),
    SCMP_SYS(ioprio_set),
    /* With this call a program could fill a disk between two of the guard's looks. */
    SCMP_SYS(fallocate),
    /* With this call a program could keep the broker waiting for a page of the program's memory. */
    SCMP_SYS(userfaultfd),
};

/* Landlock does not guard a file's owner, times or attributes. Nor does it guard modes, which
 * broker.c deals with, as it does with utimensat, the one call on times that the C library uses. */
static const int calls_on_owners_and_times[] = {
    SCMP_SYS(chown), SCMP_SYS(fchown), SCMP_SYS(lchown),   SCMP_SYS(fchownat),
    SCMP_SYS(utime), SCMP_SYS(utimes), SCMP_SYS(futimesat)};
static const int calls_on_attributes[] = {SCMP_SYS(setxattr),     SCMP_SYS(lsetxattr),
                                          SCMP_SYS(fsetxattr),    SCMP_SYS(removexattr),
                                          SCMP_SYS(lremovexattr), SCMP_SYS(fremovexattr)};

/* fchmodat2, setxattrat, removexattrat and file_setattr, which libseccomp may not know by name.
 * Calls this new have the same numbers on every processor. */
static const int newer_calls[] = {452, 463, 466, 469};

enum { DATAGRAM_BITS = 0xE }; /* under this mask SOCK_RAW equals SOCK_DGRAM too */

/* `condition` may be NULL. */
static void refuse(Filter *filter, int call, int cause, const struct scmp_arg_cmp *condition) {
    filter_add(filter, call, SCMP_ACT_ERRNO((uint32_t)cause), condition);
}

#define REFUSE_EACH(filter, calls, cause)                                                          \
    for (size_t i = 0; i < sizeof(calls) / sizeof *(calls); i++) {                                 \
        refuse(filter, (calls)[i], cause, NULL);                                                   \
    }

/* For a call whose second argument is a command, of which the kernel reads 32 bits. */
static void refuse_command(Filter *filter, int call, uint32_t command) {
    refuse(filter, call, EPERM, &SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, command));
}

static void refuse_opening(Filter *filter, scmp_datum_t mask, scmp_datum_t flags) {
    refuse(filter, SCMP_SYS(open), EACCES, &SCMP_A1(SCMP_CMP_MASKED_EQ, mask, flags));
    refuse(filter, SCMP_SYS(openat), EACCES, &SCMP_A2(SCMP_CMP_MASKED_EQ, mask, flags));
}

/* Before Linux 6.2, Landlock has no right to truncate. It judges open by the access mode alone, so
 * O_TRUNC is safe only with a mode that asks for the right to write. O_RDONLY does not, and the
 * mode with both bits set asks for no right at all. A filter cannot see the flags of openat2. */
static void guard_truncation(Filter *filter) {
    refuse(filter, SCMP_SYS(truncate), EPERM, NULL);
    refuse(filter, SCMP_SYS(openat2), ENOSYS, NULL);
    refuse_opening(filter, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
    refuse_opening(filter, O_ACCMODE | O_TRUNC, O_ACCMODE | O_TRUNC);
}

/* Before Linux 6.12, Landlock does not keep signals in. The broker decides those that are sent to a
 * process id. These calls send one through a descriptor, or have the kernel send SIGIO later. */
static void guard_signals(Filter *filter) {
    refuse(filter, SCMP_SYS(pidfd_send_signal), EPERM, NULL);
    refuse_command(filter, SCMP_SYS(fcntl), F_SETOWN);
    refuse_command(filter, SCMP_SYS(fcntl), F_SETOWN_EX);
    refuse_command(filter, SCMP_SYS(ioctl), FIOSETOWN);
    refuse_command(filter, SCMP_SYS(ioctl), SIOCSPGRP);
}

/* This filter is separate from the broker's. Where two filters match a call, the kernel prefers a
 * refusal, so nothing that is refused here can reach the broker and be let through. */
static bool confine_calls(const Orders *orders, int32_t version) {
    Filter filter = filter_new();
    REFUSE_EACH(&filter, refused_calls, EPERM)
    REFUSE_EACH(&filter, newer_calls, ENOSYS)
    /* A pair of datagram sockets could also send to a third socket, so it is refused. Other pairs
     * reach only each other. */
    refuse(&filter, SCMP_SYS(socketpair), EPERM,
           &SCMP_A1(SCMP_CMP_MASKED_EQ, DATAGRAM_BITS, SOCK_DGRAM));
    /* A program that outlived a killed guard could otherwise become its own broker. */
    refuse(&filter, SCMP_SYS(seccomp), EPERM,
           &SCMP_A1(SCMP_CMP_MASKED_EQ, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                    SECCOMP_FILTER_FLAG_NEW_LISTENER));
    if (orders->sets_modes != MODES_ANYWHERE) {
        REFUSE_EACH(&filter, calls_on_owners_and_times, EPERM)
        /* cp and install set a mode as an access list, and use chmod only after this answer. */
        REFUSE_EACH(&filter, calls_on_attributes, EOPNOTSUPP)
    }
    if (version < VERSION_WITH_TRUNCATE) {
        guard_truncation(&filter);
    }
    if (version < VERSION_WITH_SIGNALS) {
        guard_signals(&filter);
    }
    return filter_load(&filter);
}

/* PR_SET_NO_NEW_PRIVS is set by now, so even root does not get its capabilities back from an
 * exec. */
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    const struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    return syscall(SYS_capset, &header, none) == 0;
}

bool confinement_enter(const Confinement *confinement, const Orders *orders) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !confine_files(confinement) ||
        !broker_attach(&confinement->broker, orders, confinement->version < VERSION_WITH_SIGNALS) ||
        !confine_calls(orders, confinement->version) || !drop_capabilities()) {
        return false;
    }
    closefrom(STDERR_FILENO + 1); /* the guard's, and whatever gridlab's own caller left open */
    return setrlimit(RLIMIT_NOFILE, &confinement->open_files) == 0;
}
