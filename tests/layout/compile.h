/* Running the compilers that users' code must suit. */
#ifndef TESTS_LAYOUT_COMPILE_H
#define TESTS_LAYOUT_COMPILE_H

#include "support/test.h"

#define STRICT_FLAGS                                                                               \
    "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Werror -Iinclude"

/* The build's own C and C++ compilers come first, then Clang's if it is installed. */
static const char *const compilers[] = {
    "'" C_COMPILER "' -std=c11 -x c",
    "'" CXX_COMPILER "' -std=c++17 -x c++",
#ifdef CLANG
    "'" CLANG "' -std=c11 -x c",
    "'" CLANG "' --driver-mode=g++ -std=c++17 -x c++",
#endif
};

/* Builds `arguments` and the library into the scratch folder's `program`, with all warnings as
 * errors. Returns the compiler's exit status, and its messages for the caller to free. */
static inline int build_program(char **messages, const char *compiler, const char *arguments) {
    const char *folder = scratch_folder();
    return run_shell(messages,
                     "%s " STRICT_FLAGS " -I'%s' %s -x none '" LIBRARY "' " LINK_FLAGS
                     " -lm -pthread -o '%s/program' 2>&1",
                     compiler, folder, arguments, folder);
}

static inline void assert_builds(const char *compiler, const char *arguments) {
    char *messages;
    if (build_program(&messages, compiler, arguments) != 0)
        fail_msg("%s: %.4000s", compiler, messages);
    free(messages);
}

/* Writes a file in the scratch folder, and returns its quoted path until the next call. */
static inline const char *scratch_file(const char *name, const char *text) {
    static char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", scratch_folder(), name);
    write_whole_file(path, text, strlen(text));
    (void)snprintf(path, sizeof path, "'%s/%s'", scratch_folder(), name);
    return path;
}

#endif
