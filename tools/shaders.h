/* The files on the command line, reflected. */
#ifndef TOOLS_SHADERS_H
#define TOOLS_SHADERS_H

#include "command.h"

typedef struct shader_set {
    const grebe_reflection *const *each;
    size_t count;
    grebe_reflection all; /* holds once what comes from a module that several files import */
} shader_set;

typedef exit_code shader_task(const arguments *given, const shader_set *shaders);

/* Reflects every file, and runs the task if all of them are sound. */
exit_code with_shaders(const arguments *given, shader_task *task);

#endif
