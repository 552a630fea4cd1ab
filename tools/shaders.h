/* The files on the command line, reflected. */
#ifndef TOOLS_SHADERS_H
#define TOOLS_SHADERS_H

#include "command.h"

typedef struct shader_file {
    const char *path;
    const char *bytes; /* null if it cannot be read, which has been printed */
    size_t size;
    bool is_spirv;
} shader_file;

shader_file read_shader(const arguments *given, const char *path);
grebe_wgsl_desc describe_wgsl(const arguments *given, shader_file file);

/* Returns a reflection for the caller to destroy, or prints why not and returns null. */
grebe_reflection *reflect_shader(const arguments *given, shader_file file);

/* After an error in WGSL, says so if the file's name suggests that it is something else. */
void explain_language(const char *path);

/* Whether writing to `path` would overwrite one of the modules. */
bool is_a_shader(const char *path, const grebe_reflection *all);

typedef struct shader_set {
    const grebe_reflection *const *each;
    size_t count;
    grebe_reflection all; /* holds once what comes from a module that several files import */
} shader_set;

typedef exit_code shader_task(const arguments *given, const shader_set *shaders);

/* Reflects every file, and runs the task if all of them are sound. */
exit_code with_shaders(const arguments *given, shader_task *task);

#endif
