/* Reading a model file through assimp. */
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <leptonica/allheaders.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "model.h"

typedef struct loader {
    grebe_device *device;
    grebe_commands *commands;
    const struct aiScene *scene;
    uint32_t *views; /* of the scene's textures; 0 until one is needed */
} loader;

/* Returns 0, which is white, for an image that cannot be decoded. */
static uint32_t upload_texture(const loader *from, const struct aiTexture *texture) {
    bool is_encoded = texture->mHeight == 0;
    PIX *decoded =
        is_encoded ? pixReadMem((const l_uint8 *)texture->pcData, texture->mWidth) : NULL;
    PIX *image = decoded ? pixConvertTo32(decoded) : NULL;
    uint32_t view = 0;
    if (image && pixEndianByteSwap(image) == 0)
        view = upload_image(from->device, from->commands, pixGetData(image),
                            (uint32_t)pixGetWidth(image), (uint32_t)pixGetHeight(image));
    pixDestroy(&decoded);
    pixDestroy(&image);
    return view;
}

/* aiProcess_EmbedTextures has renamed each texture that it found to "*" and its number. */
static uint32_t find_view(const loader *from, const struct aiMaterial *material) {
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS)
        return 0;
    unsigned long number = name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : ULONG_MAX;
    bool exists = number < from->scene->mNumTextures;
    if (exists && !from->views[number])
        from->views[number] = upload_texture(from, from->scene->mTextures[number]);
    if (exists && from->views[number])
        return from->views[number];
    (void)fprintf(stderr, "warning: cannot %s the texture '%s'\n", exists ? "decode" : "find",
                  exists ? from->scene->mTextures[number]->mFilename.data : name.data);
    return 0;
}

static Material read_material(const loader *from, const struct aiMaterial *material) {
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    return (Material){{color.r, color.g, color.b}, find_view(from, material)};
}

static grebe_vec3f to_vec3(struct aiVector3D v) {
    return (grebe_vec3f){v.x, v.y, v.z};
}

static void append_part(mesh *to, const struct aiMesh *part) {
    for (unsigned i = 0; i < part->mNumFaces; i++)
        for (unsigned corner = 0; corner < 3; corner++)
            to->indices[to->index_count++] =
                (uint32_t)to->vertex_count + part->mFaces[i].mIndices[corner];
    const struct aiVector3D *uvs = part->mTextureCoords[0];
    for (unsigned i = 0; i < part->mNumVertices; i++)
        to->vertices[to->vertex_count++] = (Vertex){.position = to_vec3(part->mVertices[i]),
                                                    .material = part->mMaterialIndex,
                                                    .normal = to_vec3(part->mNormals[i]),
                                                    .uv = {uvs ? uvs[i].x : 0, uvs ? uvs[i].y : 0}};
}

static bool is_triangles(const struct aiMesh *part) {
    unsigned kinds = part->mPrimitiveTypes & ~(unsigned)aiPrimitiveType_NGONEncodingFlag;
    return kinds == aiPrimitiveType_TRIANGLE && part->mNormals;
}

static mesh merge_parts(const struct aiScene *scene) {
    size_t vertices = 0;
    size_t faces = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        vertices += scene->mMeshes[i]->mNumVertices;
        faces += scene->mMeshes[i]->mNumFaces;
    }
    mesh merged = {allocate(vertices, sizeof(Vertex)), allocate(faces, 3 * sizeof(uint32_t))};
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (is_triangles(scene->mMeshes[i]))
            append_part(&merged, scene->mMeshes[i]);
    return merged;
}

mesh mesh_load(grebe_device *device, grebe_commands *commands, const char *path) {
    const struct aiScene *scene =
        aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                               aiProcess_SortByPType | aiProcess_PreTransformVertices |
                               aiProcess_FindInvalidData | aiProcess_GenSmoothNormals |
                               aiProcess_JoinIdenticalVertices | aiProcess_TransformUVCoords |
                               aiProcess_FlipUVs | (unsigned)aiProcess_EmbedTextures);
    if (!scene)
        fail("cannot load %s: %s", path, aiGetErrorString());
    mesh loaded = merge_parts(scene);
    if (!loaded.index_count)
        fail("%s has no triangles", path);

    setMsgSeverity(L_SEVERITY_NONE);
    loader from = {device, commands, scene, allocate(scene->mNumTextures, sizeof(uint32_t))};
    loaded.material_count = scene->mNumMaterials;
    loaded.materials = allocate(loaded.material_count, sizeof(Material));
    for (size_t i = 0; i < loaded.material_count; i++)
        loaded.materials[i] = read_material(&from, scene->mMaterials[i]);
    free(from.views);
    aiReleaseImport(scene);
    return loaded;
}
