/* The guard is not confined, so every answer here must be safe whatever the program does meanwhile.
 * Another of its threads can change a path after the broker has read it. The broker therefore never
 * lets a call go on because of what a path says, unless Landlock will still judge that call. It
 * makes the call itself, on its own copy of the path. A process id is in a register, which nothing
 * can change, so a call that names one may go on. */
#define _GNU_SOURCE
#include "bench/core/libexec/broker.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/core/libexec/filter.h"
#include "bench/core/libexec/linux.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The C library keeps named semaphores and shared memory in this folder. Other programs of the user
 * have theirs there too, so a confined program gets files in its own folder in their place. */
#define SHARED_MEMORY "/dev/shm/"
#define STAND_IN_PREFIX ".shm-"

/* ---- Which calls come to the broker ---- */

/* These act on the process or thread in their first argument. In calls_on_processes, 0 means the
 * caller itself. */
static const int calls_on_processes[] = {SCMP_SYS(prlimit64), SCMP_SYS(sched_setaffinity),
                                         SCMP_SYS(sched_setscheduler), SCMP_SYS(sched_setparam),
                                         SCMP_SYS(sched_setattr)};
static const int calls_with_signals[] = {SCMP_SYS(kill), SCMP_SYS(tgkill), SCMP_SYS(tkill),
                                         SCMP_SYS(rt_sigqueueinfo), SCMP_SYS(rt_tgsigqueueinfo)};

static const int calls_on_modes[] = {SCMP_SYS(chmod), SCMP_SYS(fchmod), SCMP_SYS(fchmodat),
                                     SCMP_SYS(utimensat)};

/* The flags by which tmpfile, sem_open and shm_open can be told from nearly every other use of
 * open, which then need not wait for the broker. */
static const struct {
    scmp_datum_t mask, value;
} telling_flags[] = {
    {O_TMPFILE, O_TMPFILE},
    {O_ACCMODE | O_CREAT | O_EXCL, O_RDWR | O_CREAT | O_EXCL},
    {O_NOFOLLOW | O_DIRECTORY | O_PATH, O_NOFOLLOW},
};

/* Nothing else guards these calls, so `action` either asks the broker or refuses them. */
static void add_guarded_calls(Filter *filter, uint32_t action, const Orders *orders,
                              bool decides_signals) {
    for (size_t i = 0; i < COUNT(calls_on_processes); i++) {
        filter_add(filter, calls_on_processes[i], action, &SCMP_A0(SCMP_CMP_NE, 0, 0));
    }
    for (size_t i = 0; decides_signals && i < COUNT(calls_with_signals); i++) {
        filter_add(filter, calls_with_signals[i], action,
                   &SCMP_A0(SCMP_CMP_NE, (scmp_datum_t)getpid(), 0));
    }
    for (size_t i = 0; orders->sets_modes != MODES_ANYWHERE && i < COUNT(calls_on_modes); i++) {
        filter_add(filter, calls_on_modes[i],
                   orders->sets_modes == MODES_IN_FOLDER ? action : SCMP_ACT_ERRNO(EPERM), NULL);
    }
}

/* Landlock guards these calls, and would refuse those that the broker redirects. */
static void add_redirected_calls(Filter *filter) {
    for (size_t i = 0; i < COUNT(telling_flags); i++) {
        const scmp_datum_t mask = telling_flags[i].mask;
        const scmp_datum_t value = telling_flags[i].value;
        filter_add(filter, SCMP_SYS(open), SCMP_ACT_NOTIFY,
                   &SCMP_A1(SCMP_CMP_MASKED_EQ, mask, value));
        filter_add(filter, SCMP_SYS(openat), SCMP_ACT_NOTIFY,
                   &SCMP_A2(SCMP_CMP_MASKED_EQ, mask, value));
    }
    const struct scmp_arg_cmp by_path = SCMP_A0(SCMP_CMP_MASKED_EQ, UINT32_MAX, (uint32_t)AT_FDCWD);
    filter_add(filter, SCMP_SYS(link), SCMP_ACT_NOTIFY, NULL);
    filter_add(filter, SCMP_SYS(linkat), SCMP_ACT_NOTIFY, &by_path);
    filter_add(filter, SCMP_SYS(unlink), SCMP_ACT_NOTIFY, NULL);
    filter_add(filter, SCMP_SYS(unlinkat), SCMP_ACT_NOTIFY, &by_path);
}

/* ---- The listener's way from the program's process to the guard ---- */

typedef struct {
    struct msghdr header;
    struct iovec text;
    char byte; /* a message needs one */
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} Parcel;

static void parcel_start(Parcel *parcel) {
    *parcel = (Parcel){.header = {.msg_iov = &parcel->text,
                                  .msg_iovlen = 1,
                                  .msg_control = parcel->control,
                                  .msg_controllen = sizeof parcel->control},
                       .text = {&parcel->byte, 1}};
}

static bool send_descriptor(int channel, int descriptor) {
    Parcel parcel;
    parcel_start(&parcel);
    struct cmsghdr *rights = CMSG_FIRSTHDR(&parcel.header);
    rights->cmsg_len = CMSG_LEN(sizeof descriptor);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
    return sendmsg(channel, &parcel.header, MSG_NOSIGNAL) == 1;
}

/* -1 if none has come. */
static int receive_descriptor(int channel) {
    Parcel parcel;
    parcel_start(&parcel);
    int descriptor = -1;
    if (recvmsg(channel, &parcel.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) == 1 &&
        CMSG_FIRSTHDR(&parcel.header) != NULL) {
        memcpy(&descriptor, CMSG_DATA(CMSG_FIRSTHDR(&parcel.header)), sizeof descriptor);
    }
    return descriptor;
}

bool broker_open(Broker *broker, const char *folder) {
    int ends[2];
    broker->folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (broker->folder < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    broker->guard_end = ends[0];
    broker->program_end = ends[1];
    return true;
}

bool broker_attach(const Broker *broker, const Orders *orders, bool decides_signals) {
    Filter asking = filter_new();
    add_guarded_calls(&asking, SCMP_ACT_NOTIFY, orders, decides_signals);
    add_redirected_calls(&asking);
    if (filter_load(&asking)) {
        return send_descriptor(broker->program_end, seccomp_notify_fd(asking.context));
    }
    Filter refusing = filter_new();
    add_guarded_calls(&refusing, SCMP_ACT_ERRNO(EPERM), orders, decides_signals);
    return filter_load(&refusing);
}

/* ---- The answers ---- */

/* One call, whose caller is waiting. */
typedef struct {
    const Broker *broker;
    uint64_t id;
    pid_t thread;
} WaitingCall;

/* These return false if a signal has interrupted the caller, which may then call again. */
static bool respond(const WaitingCall *request, struct seccomp_notif_resp response) {
    response.id = request->id;
    return ioctl(request->broker->listener, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

static bool let_through(const WaitingCall *request) {
    return respond(request, (struct seccomp_notif_resp){.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
}

static bool refuse(const WaitingCall *request, int cause) {
    return respond(request, (struct seccomp_notif_resp){.error = -cause});
}

/* `result` is that of a call which the broker has just made in the caller's place. */
static bool give_result(const WaitingCall *request, int result) {
    return result < 0 ? refuse(request, errno)
                      : respond(request, (struct seccomp_notif_resp){.val = result});
}

/* Like give_result, for a file that the broker has opened. The descriptor moves to the caller.
 * `flags` are those of its call of open. */
static bool give_file(const WaitingCall *request, int file, int flags) {
    if (file < 0) {
        return refuse(request, errno);
    }
    struct seccomp_notif_addfd gift = {
        .id = request->id, .srcfd = (uint32_t)file, .newfd_flags = (uint32_t)(flags & O_CLOEXEC)};
    const bool given =
        give_result(request, ioctl(request->broker->listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift));
    close(file);
    return given;
}

static void answer_for_process(const WaitingCall *request, pid_t target) {
    if (linux_is_descendant(target)) {
        let_through(request);
    } else {
        refuse(request, target > 0 && kill(target, 0) != 0 && errno == ESRCH ? ESRCH : EPERM);
    }
}

/* The target of kill may be a process group: 0 is the caller's own, and -N is the group that
 * process N leads. A group lies within one session, and the program has a session to itself. So a
 * group that one of its processes leads has no other program's process in it. The target -1 means
 * every process, and is refused because process 1 is no descendant. */
static void answer_kill(const WaitingCall *request, pid_t target) {
    if (target == 0) {
        let_through(request);
    } else {
        answer_for_process(request, target < 0 && target != INT_MIN ? -target : target);
    }
}

/* Finds the name in the program's folder that stands in for a path in SHARED_MEMORY. False for any
 * other path. */
static bool find_stand_in(const WaitingCall *request, uint64_t address, char name[NAME_MAX + 1]) {
    char path[PATH_MAX];
    const char *short_name = path + strlen(SHARED_MEMORY);
    return linux_read_path(request->thread, address, path) &&
           strncmp(path, SHARED_MEMORY, strlen(SHARED_MEMORY)) == 0 && *short_name != '\0' &&
           strchr(short_name, '/') == NULL &&
           snprintf(name, NAME_MAX + 1, STAND_IN_PREFIX "%s", short_name) <= NAME_MAX;
}

/* A nameless temporary file is made in the program's folder, whichever folder was asked for. Under
 * a stand-in's name the program may have put a link, which must not be followed, or a pipe, which
 * must not be waited for. */
static void answer_open(const WaitingCall *request, uint64_t path, int flags) {
    const int folder = request->broker->folder;
    const int passed_on = flags & (O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND);
    const mode_t mode = S_IRUSR | S_IWUSR;
    char name[NAME_MAX + 1];
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        give_file(request, openat(folder, ".", passed_on | O_TMPFILE, mode), flags);
    } else if (find_stand_in(request, path, name)) {
        const int file = openat(folder, name, passed_on | O_NOFOLLOW | O_NONBLOCK, mode);
        const bool is_new = file >= 0 && (flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL);
        if (!give_file(request, file, flags) && is_new) {
            unlinkat(folder, name, 0); /* so that a second try does not find it there */
        }
    } else {
        let_through(request);
    }
}

static void answer_link(const WaitingCall *request, uint64_t old_path, uint64_t new_path) {
    const int folder = request->broker->folder;
    char old_name[NAME_MAX + 1];
    char new_name[NAME_MAX + 1];
    if (!find_stand_in(request, old_path, old_name) ||
        !find_stand_in(request, new_path, new_name)) {
        let_through(request);
        return;
    }
    const int result = linkat(folder, old_name, folder, new_name, 0);
    if (!give_result(request, result) && result == 0) {
        unlinkat(folder, new_name, 0);
    }
}

static void answer_unlink(const WaitingCall *request, uint64_t path) {
    char name[NAME_MAX + 1];
    if (find_stand_in(request, path, name)) {
        give_result(request, unlinkat(request->broker->folder, name, 0));
    } else {
        let_through(request);
    }
}

/* A path that leads to an open file of the guard, whatever is renamed meanwhile. */
typedef struct {
    char text[32];
} Handle;

static Handle handle_of(int file) {
    Handle handle;
    snprintf(handle.text, sizeof handle.text, "/proc/self/fd/%d", file);
    return handle;
}

static bool read_place(int file, char place[PATH_MAX]) {
    const ssize_t length = readlink(handle_of(file).text, place, PATH_MAX - 1);
    place[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* Landlock lets no file from elsewhere be linked or moved into the folder, so a file that has a
 * name there is the program's own. */
static bool lies_in_folder(const Broker *broker, int file) {
    char folder[PATH_MAX];
    char place[PATH_MAX];
    if (!read_place(broker->folder, folder) || !read_place(file, place)) {
        return false;
    }
    const size_t length = strlen(folder);
    return strncmp(place, folder, length) == 0 && (place[length] == '/' || place[length] == '\0');
}

/* Opens the file that the caller means by the descriptor `start` and the path at `address`, which
 * is 0 for none. Returns -1 with errno set unless that file lies in the program's folder. */
static int open_in_folder(const WaitingCall *request, int start, uint64_t address,
                          bool follows_link) {
    char path[PATH_MAX] = "";
    if (address != 0 && !linux_read_path(request->thread, address, path)) {
        errno = EPERM;
        return -1;
    }
    const char *self = "/proc/self/";
    char whole[PATH_MAX + 64];
    if (strncmp(path, self, strlen(self)) == 0) {
        snprintf(whole, sizeof whole, "/proc/%d/%s", request->thread, path + strlen(self));
    } else if (*path == '/') {
        snprintf(whole, sizeof whole, "%s", path);
    } else if (start == AT_FDCWD) {
        snprintf(whole, sizeof whole, "/proc/%d/cwd/%s", request->thread, path);
    } else {
        snprintf(whole, sizeof whole, "/proc/%d/fd/%d%s%s", request->thread, start,
                 *path != '\0' ? "/" : "", path);
    }
    const int file = open(whole, O_PATH | (follows_link || *path == '\0' ? 0 : O_NOFOLLOW));
    if (file >= 0 && !lies_in_folder(request->broker, file)) {
        close(file);
        errno = EPERM;
        return -1;
    }
    return file;
}

/* No file gets a set-user-id bit or lets others write. A folder stays open to its owner, since the
 * guard must be able to measure it. */
static void answer_chmod(const WaitingCall *request, int start, uint64_t path, uint64_t wanted) {
    const int file = open_in_folder(request, start, path, true);
    if (file < 0) {
        refuse(request, errno);
        return;
    }
    struct stat found;
    const bool is_folder = fstat(file, &found) == 0 && S_ISDIR(found.st_mode);
    const mode_t mode = (mode_t)(wanted & 0755) | (is_folder ? S_IRWXU : 0);
    give_result(request, chmod(handle_of(file).text, mode));
    close(file);
}

static void answer_utimensat(const WaitingCall *request, int start, uint64_t path,
                             uint64_t given_times, uint64_t flags) {
    struct timespec times[2] = {{0, UTIME_NOW}, {0, UTIME_NOW}};
    if (given_times != 0 &&
        linux_read_memory(request->thread, given_times, times, sizeof times) != sizeof times) {
        refuse(request, EPERM);
        return;
    }
    const int file = open_in_folder(request, start, path, (flags & AT_SYMLINK_NOFOLLOW) == 0);
    if (file < 0) {
        refuse(request, errno);
        return;
    }
    give_result(request, utimensat(AT_FDCWD, handle_of(file).text, times, 0));
    close(file);
}

static void answer(const Broker *broker, const struct seccomp_notif *call) {
    const WaitingCall *request = &(WaitingCall){broker, call->id, (pid_t)call->pid};
    const __u64 *arguments = call->data.args;
    const int first = (int)arguments[0];
    switch (call->data.nr) {
    case SCMP_SYS(open):
        answer_open(request, arguments[0], (int)arguments[1]);
        break;
    case SCMP_SYS(openat):
        answer_open(request, arguments[1], (int)arguments[2]);
        break;
    case SCMP_SYS(link):
        answer_link(request, arguments[0], arguments[1]);
        break;
    case SCMP_SYS(linkat):
        answer_link(request, arguments[1], arguments[3]);
        break;
    case SCMP_SYS(unlink):
        answer_unlink(request, arguments[0]);
        break;
    case SCMP_SYS(unlinkat):
        answer_unlink(request, arguments[1]);
        break;
    case SCMP_SYS(chmod):
        answer_chmod(request, AT_FDCWD, arguments[0], arguments[1]);
        break;
    case SCMP_SYS(fchmod):
        answer_chmod(request, first, 0, arguments[1]);
        break;
    case SCMP_SYS(fchmodat):
        answer_chmod(request, first, arguments[1], arguments[2]);
        break;
    case SCMP_SYS(utimensat):
        answer_utimensat(request, first, arguments[1], arguments[2], arguments[3]);
        break;
    case SCMP_SYS(kill):
        answer_kill(request, first);
        break;
    default: /* the rest of calls_on_processes and calls_with_signals */
        answer_for_process(request, first);
    }
}

int broker_descriptor(const Broker *broker) {
    return broker->guard_end >= 0 ? broker->guard_end : broker->listener;
}

static void close_descriptor(int *descriptor) {
    close(*descriptor);
    *descriptor = -1;
}

void broker_serve(Broker *broker, int events) {
    struct seccomp_notif call = {0};
    if (broker->guard_end >= 0) {
        broker->listener = receive_descriptor(broker->guard_end);
        close_descriptor(&broker->guard_end);
    } else if ((events & POLLIN) != 0) {
        if (ioctl(broker->listener, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) {
            answer(broker, &call);
        }
    } else if ((events & POLLHUP) != 0) {
        close_descriptor(&broker->listener);
    }
}
