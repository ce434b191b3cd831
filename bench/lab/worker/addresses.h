/* Choosing where a worker's code, heap and stack lie. Their addresses alone can make two processes
 * with the same code differ by a few percent. So the workers of one round get the same addresses,
 * from the round's seed, and each round gets others. */
#pragma once

#include <stdint.h>

/* Starts this program again, with its code and libraries where the seed says. The new program calls
 * this function too, and there it returns. It also returns where the system forbids fixed
 * addresses, as a container may. Addresses are then random, and a verdict only takes more
 * rounds. */
void addresses_place_code(uint64_t seed, char **argv);

/* Calls the function with the heap and the stack where the seed says. */
void addresses_call(uint64_t seed, void (*function)(void *context), void *context);
