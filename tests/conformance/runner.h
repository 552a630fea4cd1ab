/* Grebe's side of the comparison with Dawn. job.mjs describes the jobs. */
#ifndef TESTS_CONFORMANCE_RUNNER_H
#define TESTS_CONFORMANCE_RUNNER_H

#include <grebe/compile.h>
#include <jansson.h>

enum {
    MAX_RESOURCES = 16
};

typedef struct resource {
    const json_t *description;
    const char *name;
    grebe_memory memory; /* a buffer, or a texture's texels on their way in and out */
    grebe_texture texture;
    grebe_texture_desc texture_desc;
    uint32_t sampler;
} resource;

typedef struct job {
    grebe_device *device;
    grebe_commands *commands;
    const grebe_type *root_type;
    grebe_memory root;
    resource resources[MAX_RESOURCES];
    size_t resource_count;
} job;

/* Makes a resource, records its upload and puts it in the root. Failures go to the device's log. */
void resource_create(job *work, const json_t *description);

/* Records what brings a saved resource's words to its `memory`. */
void resource_save(const job *work, const resource *item);
void resource_destroy(const job *work, const resource *item);

/* Returns the place of a member's text among `names`, which end with null. */
uint32_t choice_at(const json_t *object, const char *key, const char *const *names);

static inline const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline uint32_t number_at(const json_t *object, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static inline uint32_t element_at(const json_t *object, const char *key, size_t index) {
    return (uint32_t)json_integer_value(json_array_get(json_object_get(object, key), index));
}

static inline bool flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

#endif
