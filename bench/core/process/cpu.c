#define _GNU_SOURCE
#include "bench/core/process/cpu.h"

#include <glib.h>
#include <math.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

static cpu_set_t allowed;

/* Notes the CPUs that gridlab was started with, before OpenMP's runtime can change them. It runs
 * before any library's constructor, and so before the sanitizers are ready. */
__attribute__((no_sanitize("address"))) static void remember_allowed(void) {
    sched_getaffinity(0, sizeof allowed, &allowed);
}
__attribute__((section(".preinit_array"),
               used)) static void (*const at_load)(void) = remember_allowed;

int32_t cpu_present(void) {
    return CPU_COUNT(&allowed) > 0 ? sched_getcpu() : NO_CPU;
}

void cpu_pin(pid_t process, int32_t cpu) {
    if (cpu != NO_CPU) {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET((size_t)cpu, &one);
        sched_setaffinity(process, sizeof one, &one);
    }
}

void cpu_unpin(void) {
    sched_setaffinity(0, sizeof allowed, &allowed);
}

uint32_t cpu_count_allowed(void) {
    return (uint32_t)MAX(CPU_COUNT(&allowed), 1);
}

/* Reads one of the kernel's facts about a cache, as a new string. Returns NULL past the last
 * cache. */
static char *cache_fact(uint32_t index, const char *name) {
    g_autofree char *path = g_strdup_printf("/sys/devices/system/cpu/cpu%d/cache/index%u/%s",
                                            MAX(sched_getcpu(), 0), index, name);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

/* sysconf knows no caches on ARM. Linux gives each size in KiB. */
Caches cpu_caches(void) {
    Caches caches = {{NAN, NAN, NAN}};
    for (uint32_t index = 0;; index++) {
        g_autofree char *type = cache_fact(index, "type");
        g_autofree char *level = cache_fact(index, "level");
        g_autofree char *size = cache_fact(index, "size");
        if (type == NULL || level == NULL || size == NULL) {
            return caches;
        }
        const uint64_t number = g_ascii_strtoull(level, NULL, 10);
        if (number >= 1 && number <= CACHE_LEVELS && !g_str_has_prefix(type, "Instruction")) {
            caches.bytes[number - 1] = 1024 * g_ascii_strtod(size, NULL);
        }
    }
}

/* g_get_num_processors is not used, because some versions of GLib count only the CPUs that this
 * process may run on. */
static uint32_t count_online(void) {
    return (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

char *cpu_describe(void) {
    struct utsname system = {0};
    uname(&system);
#if defined(__x86_64__)
    uint32_t brand[13] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        __get_cpuid(0x80000002 + i, &brand[4 * i], &brand[4 * i + 1], &brand[4 * i + 2],
                    &brand[4 * i + 3]);
    }
    const char *model = g_strstrip((char *)brand);
#else
    const char *model = system.machine;
#endif
    return g_strdup_printf("%s, %u cores, %s", model, count_online(), system.sysname);
}
