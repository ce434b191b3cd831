#define _GNU_SOURCE
#include "bench/helpers/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bench/helpers/linux.h"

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

/* What is not there needs no rule. */
static bool allow_path(int ruleset, const char *path, uint64_t rights) {
    const int descriptor = path != NULL ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return true;
    }
    const bool allowed = allow_descriptor(ruleset, descriptor, rights);
    close(descriptor);
    return allowed;
}

static bool confine_files(const Orders *orders, const char *folder, int32_t version) {
    const uint64_t all = MAY_ALL_OF_VERSION_1 | (version >= VERSION_WITH_MOVE ? MAY_MOVE : 0) |
                         (version >= VERSION_WITH_TRUNCATE ? MAY_TRUNCATE : 0);
    const uint64_t may_change = all & ~(uint64_t)MAY_MAKE_DEVICES;
    const Ruleset handled = {all, 0, version >= VERSION_WITH_SIGNALS ? SCOPE_SIGNALS : 0};
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    /* Programs open their own streams again, as /dev/stdin and /dev/stdout. */
    bool allowed = ruleset >= 0 && allow_path(ruleset, folder, may_change) &&
                   allow_descriptor(ruleset, STDIN_FILENO, MAY_READ_FILE) &&
                   allow_descriptor(ruleset, STDOUT_FILENO, all & (MAY_WRITE_FILE | MAY_TRUNCATE));
    for (char **word = orders->words; allowed && *word != NULL; word++) {
        allowed = allow_path(ruleset, orders_value(*word, "read"), MAY_READ) &&
                  allow_path(ruleset, orders_value(*word, "list"), MAY_READ_FOLDER) &&
                  allow_path(ruleset, orders_value(*word, "write"), may_change);
    }
    return allowed && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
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
    /* It would fill a disk between two looks. */
    SCMP_SYS(fallocate),
};

/* Landlock does not guard a file's mode, owner, times or attributes. A linker needs the first. */
static const int calls_on_modes[] = {SCMP_SYS(chmod), SCMP_SYS(fchmod), SCMP_SYS(fchmodat)};
static const int calls_on_attributes[] = {
    SCMP_SYS(chown),        SCMP_SYS(fchown),       SCMP_SYS(lchown),    SCMP_SYS(fchownat),
    SCMP_SYS(utime),        SCMP_SYS(utimes),       SCMP_SYS(futimesat), SCMP_SYS(utimensat),
    SCMP_SYS(setxattr),     SCMP_SYS(lsetxattr),    SCMP_SYS(fsetxattr), SCMP_SYS(removexattr),
    SCMP_SYS(lremovexattr), SCMP_SYS(fremovexattr),
};

/* These act on the process in their first argument, where 0 is the caller. */
static const int calls_on_processes[] = {SCMP_SYS(prlimit64), SCMP_SYS(sched_setaffinity),
                                         SCMP_SYS(sched_setscheduler), SCMP_SYS(sched_setparam),
                                         SCMP_SYS(sched_setattr)};
static const int calls_with_signals[] = {SCMP_SYS(kill), SCMP_SYS(tgkill), SCMP_SYS(tkill),
                                         SCMP_SYS(rt_sigqueueinfo), SCMP_SYS(rt_tgsigqueueinfo)};

/* fchmodat2, setxattrat, removexattrat and file_setattr, which libseccomp may not know by name.
 * Calls this new have the same numbers on every processor. */
static const int newer_calls[] = {452, 463, 466, 469};

enum { DATAGRAM_BITS = 0xE }; /* these leave SOCK_DGRAM of SOCK_RAW too */
enum { SEARCH_AS_A_TREE = 2 };

typedef struct {
    scmp_filter_ctx context;
    int failure; /* the first, as a negative errno */
} Filter;

/* `condition` may be NULL. */
static void refuse(Filter *filter, int call, int cause, const struct scmp_arg_cmp *condition) {
    if (filter->failure == 0) {
        filter->failure = seccomp_rule_add_array(filter->context, SCMP_ACT_ERRNO((uint32_t)cause),
                                                 call, condition != NULL, condition);
    }
}

#define REFUSE_EACH(filter, calls, cause, condition)                                               \
    for (size_t i = 0; i < sizeof(calls) / sizeof *(calls); i++) {                                 \
        refuse(filter, (calls)[i], cause, condition);                                              \
    }

/* What an older Landlock leaves open. A program can then signal only itself. */
static void close_gaps(Filter *filter, int32_t version) {
    if (version < VERSION_WITH_TRUNCATE) {
        refuse(filter, SCMP_SYS(truncate), EPERM, NULL);
        refuse(filter, SCMP_SYS(openat2), ENOSYS, NULL);
        refuse(filter, SCMP_SYS(open), EACCES,
               &SCMP_A1(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
        refuse(filter, SCMP_SYS(openat), EACCES,
               &SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
    }
    if (version < VERSION_WITH_SIGNALS) {
        REFUSE_EACH(filter, calls_with_signals, EPERM,
                    &SCMP_A0(SCMP_CMP_NE, (scmp_datum_t)getpid(), 0))
        refuse(filter, SCMP_SYS(pidfd_send_signal), EPERM, NULL);
        refuse(filter, SCMP_SYS(fcntl), EPERM, &SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, F_SETOWN));
        refuse(filter, SCMP_SYS(fcntl), EPERM,
               &SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, F_SETOWN_EX));
    }
}

/* Without SSB, some kernels turn on a mitigation that halves the speed of whatever has a filter. */
static bool confine_calls(const Orders *orders, int32_t version) {
    Filter filter = {seccomp_init(SCMP_ACT_ALLOW), 0};
    if (filter.context == NULL) {
        errno = ENOMEM;
        return false;
    }
    seccomp_attr_set(filter.context, SCMP_FLTATR_CTL_SSB, 1);
    seccomp_attr_set(filter.context, SCMP_FLTATR_CTL_OPTIMIZE, SEARCH_AS_A_TREE);
    REFUSE_EACH(&filter, refused_calls, EPERM, NULL)
    REFUSE_EACH(&filter, newer_calls, ENOSYS, NULL)
    REFUSE_EACH(&filter, calls_on_processes, EPERM, &SCMP_A0(SCMP_CMP_NE, 0, 0))
    /* Of a pair of sockets, only those for datagrams could send to a third. */
    refuse(&filter, SCMP_SYS(socketpair), EPERM,
           &SCMP_A1(SCMP_CMP_MASKED_EQ, DATAGRAM_BITS, SOCK_DGRAM));
    if (orders->is_compiler == 0) {
        REFUSE_EACH(&filter, calls_on_modes, EPERM, NULL)
        REFUSE_EACH(&filter, calls_on_attributes, EPERM, NULL)
    }
    close_gaps(&filter, version);
    if (filter.failure == 0) {
        filter.failure = seccomp_load(filter.context);
    }
    errno = -filter.failure;
    return filter.failure == 0;
}

/* With no new privileges, even root does not get these back from an exec. */
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    const struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    return syscall(SYS_capset, &header, none) == 0;
}

bool sandbox_enter(const Orders *orders, const char *folder) {
    const int32_t version = linux_landlock_version();
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !confine_files(orders, folder, version) ||
        !confine_calls(orders, version) || !drop_capabilities()) {
        return false;
    }
    closefrom(STDERR_FILENO + 1); /* whatever gridlab's own caller left open */
    return true;
}
