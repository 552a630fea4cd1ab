/* What the files of `grebe run` share. A function that returns false has printed why. */
#ifndef TOOLS_RUN_RUN_H
#define TOOLS_RUN_RUN_H

#include <grebe/compile.h>

#include "shaders.h"

#define REFUSE(...) FAIL(false, __VA_ARGS__)

enum {
    MOST_LISTED = 100 /* names in a message */
};

/* A member of the root, or else all that the root points to. */
typedef struct variable {
    const char *name;
    const grebe_type *type; /* of its contents: a pointer member's pointee */
    const grebe_member *member;
    const grebe_binding *binding; /* that it stands for, if any */
    bool is_size;                 /* of the buffer before it */
    bool needed;                  /* the shader may use it */
    bool has_set_members;
    const setting *source, *saved_as; /* from the command line; either may be null */
    uint8_t *bytes;                   /* where the CPU sees it, once it has been filled */
    size_t size;
    grebe_texture texture;
} variable;

/* A --set of VAR.member. */
typedef struct member_setting {
    const setting *given;
    const variable *owner;
    const grebe_type *type;
    uint64_t offset; /* in the owner */
} member_setting;

typedef struct job {
    const arguments *given;
    pool *memory;
    const grebe_reflection *reflection;
    const grebe_entry_point *entry;
    bool is_wgsl;
    const bool *bindings_used;
    uint32_t groups[3];
    uint32_t size[2]; /* zeros with no --size */

    variable *variables; /* one for each member of the root, or one for all of it */
    size_t variable_count;
    member_setting *member_settings;
    size_t member_setting_count;
    grebe_constant *constants;
    uint32_t constant_count;
    grebe_device *device;
    grebe_commands *commands;
    grebe_memory root;
} job;

static inline bool is_buffer(const variable *item) {
    return !item->member || item->member->layout->kind == GREBE_TYPE_POINTER;
}

static inline bool is_texture(const variable *item) {
    return item->binding && (item->binding->kind == GREBE_BINDING_TEXTURE ||
                             item->binding->kind == GREBE_BINDING_STORAGE_TEXTURE);
}

exit_code run_shader(job *work);

/* Reads a number, `true` or `false`, and moves `*text` past it. Prints nothing. */
bool parse_number(const char **text, double *number);

/* Matches the command line's settings with the shader's variables and overrides. */
bool plan_variables(job *work);

/* Fills the root and all that it leads to, and records the copies that this takes. */
bool fill_variables(job *work);

/* An RGBA8 texture. It has the picture at `path`, or with none, the size that --size gives. */
bool create_picture(job *work, const char *path, uint32_t usage, grebe_texture *texture);

/* Records a copy of the texels, which `*texels` holds once the list has run. */
bool read_picture(job *work, grebe_texture texture, uint8_t **texels);
bool save_picture(job *work, grebe_texture texture, const uint8_t *texels, const char *path);

#endif
