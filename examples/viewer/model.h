/* A mesh with its materials: read from a file or made up, then moved to the GPU. */
#ifndef EXAMPLES_VIEWER_MODEL_H
#define EXAMPLES_VIEWER_MODEL_H

#include "common/support.h"
#include "viewer.wgsl.h"

/* The arrays are from malloc. */
typedef struct mesh {
    Vertex *vertices;
    uint32_t *indices;
    Material *materials;
    size_t vertex_count, index_count, material_count;
} mesh;

/* These record the upload of their textures. Loading exits with a message if the file is no good.
 */
mesh mesh_load(grebe_device *device, grebe_commands *commands, const char *path);
mesh mesh_make_knot(grebe_device *device, grebe_commands *commands);

typedef struct gpu_model {
    grebe_address model;   /* a Model */
    grebe_indices indices; /* of all its levels */
} gpu_model;

/* Fits a mesh into the unit sphere, makes its levels of detail, uploads it and frees it. */
gpu_model model_upload(grebe_device *device, grebe_commands *commands, mesh source);

#endif
