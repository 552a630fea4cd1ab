/* Saved pipeline caches. Drivers trust their own bytes and may crash on damaged ones, so those go
 * inside an envelope that gives their size and hash. */
#include "base/map.h"
#include "gpu/backend.h"

typedef struct envelope {
    char magic[8]; /* its last character is the format's version */
    uint64_t size;
    uint64_t hash;
} envelope;

static envelope envelope_for(const void *contents, size_t size) {
    return (envelope){
        {'G', 'R', 'E', 'B', 'E', 'P', 'C', '1'}, size, gb_hash_bytes(contents, size)};
}

void gb_unwrap_pipeline_cache(grebe_device_desc *desc) {
    const char *saved = desc->pipeline_cache;
    size_t size = desc->pipeline_cache_size;
    desc->cache_pipelines |= saved != NULL;
    desc->pipeline_cache = NULL;
    desc->pipeline_cache_size = 0;
    if (!saved || size < sizeof(envelope))
        return;
    envelope expected = envelope_for(saved + sizeof expected, size - sizeof expected);
    if (memcmp(saved, &expected, sizeof expected) == 0) {
        desc->pipeline_cache = saved + sizeof expected;
        desc->pipeline_cache_size = size - sizeof expected;
    }
}

grebe_result grebe_pipeline_cache_save(grebe_device *device, void *data, size_t *size) {
    size_t room = size && data ? *size : 0;
    if (size)
        *size = 0;
    if (!device || !size)
        return GB_NULL_ARGUMENT(device);
    if (!device->caches_pipelines)
        return GB_INVALID(device, "cache.not-kept",
                          "there is no pipeline cache: set cache_pipelines in grebe_device_desc");
    if (data && room < sizeof(envelope))
        return GREBE_OK;

    char *contents = data ? (char *)data + sizeof(envelope) : NULL;
    size_t written = data ? room - sizeof(envelope) : 0;
    GB_TRY(gb_backend_cache_save(device, contents, &written));
    if (data) {
        envelope header = envelope_for(contents, written);
        memcpy(data, &header, sizeof header);
    }
    *size = sizeof(envelope) + written;
    return GREBE_OK;
}
