#!/usr/bin/env bats
# The worker keeps the memory that a solve unmaps, and hands it out again. No solve may notice.

load ../support/cli.bash
load ../support/programs.bash

# survives CODE: a solver runs CODE, and must then get two mappings that are separate, private and
# zero. CODE has `map`, which gives SIZE bytes.
survives() {
    write_tanks_solver a.c '#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
enum { SIZE = 5 << 16, RW = PROT_READ | PROT_WRITE, PLAIN = MAP_PRIVATE | MAP_ANONYMOUS };
static char *map(void) { return mmap(NULL, SIZE, RW, PLAIN, -1, 0); }
static char *reserve(void) { return mmap(NULL, SIZE, PROT_NONE, PLAIN, -1, 0); }' "$1"'
volatile char *first = map(), *second = map();
if (*first != 0 || *second != 0) abort();
*first = 1;
if (*second != 0) abort();
*second = 2;
madvise((char *)first, SIZE, MADV_DONTNEED); /* which clears only private memory */
madvise((char *)second, SIZE, MADV_DONTNEED);
if (*first != 0 || *second != 0) abort();
munmap((char *)first, SIZE);
munmap((char *)second, SIZE);
return example(input, answer);'
    gridlab gen tanks --size 8 >a.in
    gridlab diff tanks plan a.c --input a.in --max-seconds 0.001
}

@test "a mapping that mremap moved is not handed out twice" {
    survives 'char *place = reserve();
munmap(mremap(map(), SIZE, SIZE, MREMAP_MAYMOVE | MREMAP_FIXED, place), SIZE);
char *others[] = {map(), map(), map()};
for (int i = 0; i < 3; i++) munmap(others[i], SIZE);
static volatile char *many[8];
for (int i = 0; i < 8; i++) { many[i] = map(); if (*many[i] != 0) abort(); *many[i] = 1; }
for (int i = 0; i < 8; i++) { if (*many[i] != 1) abort(); *many[i] = 2; }
for (int i = 0; i < 8; i++) munmap((char *)many[i], SIZE);'
}

@test "a mapping that a system call unmapped is not handed out twice" {
    survives 'syscall(SYS_munmap, map(), SIZE); munmap(map(), SIZE);'
}

@test "a mapping that was replaced is not handed out as plain memory" {
    survives 'munmap(mmap64(map(), SIZE, RW, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0), SIZE);'
}

@test "a mapping that mremap replaced is not handed out as plain memory" {
    survives 'char *shared = mmap(NULL, SIZE, RW, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
munmap(mremap(shared, SIZE, SIZE, MREMAP_MAYMOVE | MREMAP_FIXED, map()), SIZE);'
}
