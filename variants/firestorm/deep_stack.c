#include "variants/firestorm/deep_stack.h"

#include <pthread.h>

/* ThreadSanitizer cannot follow a change of stack, and not every C library can make one. */
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define NEEDS_A_THREAD
#endif
#endif

#if defined(__GLIBC__) && !defined(NEEDS_A_THREAD) && !defined(__SANITIZE_THREAD__)
#include <sys/mman.h>
#include <ucontext.h>

typedef struct {
    void *(*function)(void *context);
    void *context;
} Call;

/* makecontext passes only ints, so the pointer comes in two halves. */
static void enter(unsigned int high, unsigned int low) {
    const Call *call = (const Call *)(uintptr_t)((uint64_t)high << 32 | low);
    call->function(call->context);
}

static bool call_on(stack_t stack, const Call *call) {
    ucontext_t caller;
    ucontext_t callee;
    volatile bool entered = false;
    if (getcontext(&callee) != 0 || getcontext(&caller) != 0) {
        return false;
    }
    if (entered) { /* getcontext returns a second time, when `enter` ends */
        return true;
    }
    entered = true;
    callee.uc_stack = stack;
    callee.uc_link = &caller;
    const uint64_t address = (uintptr_t)call;
    makecontext(&callee, (void (*)(void))enter, 2, (unsigned int)(address >> 32),
                (unsigned int)address);
    return setcontext(&callee) == 0;
}

bool deep_stack_call(size_t bytes, void *(*function)(void *context), void *context) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) {
        return false;
    }
    const bool called =
        call_on((stack_t){.ss_sp = memory, .ss_size = bytes}, &(Call){function, context});
    munmap(memory, bytes);
    return called;
}
#else
bool deep_stack_call(size_t bytes, void *(*function)(void *context), void *context) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    const bool started = pthread_attr_setstacksize(&attributes, bytes) == 0 &&
                         pthread_create(&thread, &attributes, function, context) == 0;
    pthread_attr_destroy(&attributes);
    return started && pthread_join(thread, NULL) == 0;
}
#endif
