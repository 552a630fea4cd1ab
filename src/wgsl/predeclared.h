/* The names that WGSL declares itself. Each table is sorted by name. */
#ifndef GB_WGSL_PREDECLARED_H
#define GB_WGSL_PREDECLARED_H

#include "wgsl/names.h"

typedef enum wgsl_meaning_kind {
    WGSL_MEANS_DECLARATION,
    WGSL_MEANS_TYPE,    /* a row of gb_wgsl_type_words */
    WGSL_MEANS_SPACE,   /* a wgsl_space */
    WGSL_MEANS_ACCESS,  /* a wgsl_access */
    WGSL_MEANS_TEXTURE, /* a row of gb_wgsl_textures */
    WGSL_MEANS_BUILTIN, /* a wgsl_builtin */
    WGSL_MEANS_FORMAT,  /* a row of gb_wgsl_texel_formats */
    WGSL_MEANS_NOTHING,
} wgsl_meaning_kind;

/* `kind` is from WGSL_MEANS_TYPE to WGSL_MEANS_FORMAT. */
wgsl_words gb_wgsl_predeclared_words(wgsl_meaning_kind kind);

typedef enum wgsl_type_kind {
    WGSL_TYPE_UNKNOWN, /* undeclared; only while reflecting */
    WGSL_TYPE_SCALAR,
    WGSL_TYPE_VECTOR,
    WGSL_TYPE_MATRIX,
    WGSL_TYPE_ATOMIC,
    WGSL_TYPE_ARRAY,
    WGSL_TYPE_STRUCT,
    WGSL_TYPE_POINTER,
    WGSL_TYPE_REFERENCE,
    WGSL_TYPE_TEXTURE,
    WGSL_TYPE_SAMPLER,
    WGSL_TYPE_BUFFER,
} wgsl_type_kind;

/* In place of a scalar, in a word that takes a template list. */
#define WGSL_GENERIC WGSL_SCALAR_COUNT

typedef struct wgsl_type_word {
    wgsl_word name;
    uint8_t kind, scalar, columns, rows;
    bool compares;
} wgsl_type_word;
extern const wgsl_type_word gb_wgsl_type_words[];

typedef enum wgsl_texture_kind {
    WGSL_TEXTURE_SAMPLED,
    WGSL_TEXTURE_DEPTH,
    WGSL_TEXTURE_STORAGE,
    WGSL_TEXTURE_EXTERNAL,
} wgsl_texture_kind;

typedef enum wgsl_dimension {
    WGSL_DIMENSION_1D,
    WGSL_DIMENSION_2D,
    WGSL_DIMENSION_3D,
    WGSL_DIMENSION_CUBE,
} wgsl_dimension;

typedef struct wgsl_texture {
    wgsl_word name;
    wgsl_texture_kind kind;
    wgsl_dimension dimension;
    bool arrayed, multisampled;
} wgsl_texture;
extern const wgsl_texture gb_wgsl_textures[];

typedef struct wgsl_texel_format {
    wgsl_word name;
    wgsl_scalar channel;
} wgsl_texel_format;
extern const wgsl_texel_format gb_wgsl_texel_formats[];

typedef enum wgsl_access {
    WGSL_ACCESS_READ,
    WGSL_ACCESS_READ_WRITE,
    WGSL_ACCESS_WRITE,
} wgsl_access;
extern const wgsl_word gb_wgsl_accesses[];

typedef enum wgsl_space {
    WGSL_SPACE_DEVICE,
    WGSL_SPACE_FUNCTION,
    WGSL_SPACE_IMMEDIATE,
    WGSL_SPACE_PRIVATE,
    WGSL_SPACE_STORAGE,
    WGSL_SPACE_UNIFORM,
    WGSL_SPACE_WORKGROUP,
    WGSL_SPACE_HANDLE, /* has no name in source text */
} wgsl_space;

typedef struct wgsl_space_word {
    wgsl_word name;
    wgsl_access access; /* unless another is written */
} wgsl_space_word;
extern const wgsl_space_word gb_wgsl_spaces[];

#endif
