/* Failing each of a program's host allocations in turn. The linker sends the library's calls here;
 * those of the driver and of libc itself are left alone. */
#ifndef TESTS_STRESS_FAILING_MEMORY_H
#define TESTS_STRESS_FAILING_MEMORY_H

#include "support/test.h"

typedef struct sweep {
    const char *name;
    grebe_result (*run)(void);
    grebe_result expected; /* when nothing fails */
    captured *messages;
    /* An arena seldom asks for memory, but may at any of its allocations. This fails each. */
    bool fails_arenas;
    int least_count;
    void (*finish)(void); /* runs after each try, with nothing failing; may be null */
} sweep;

/* Asserts that each failure gives its error and a message, and leaks nothing. Prints the count. */
void sweep_allocations(sweep program);

#endif
