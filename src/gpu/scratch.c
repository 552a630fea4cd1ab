/* A command list's scratch memory: a bump allocator over chunks that the list keeps, so that
 * recording in steady state takes no lock. Chunks are chained through their spans. */
#include <inttypes.h>

#include "gpu/commands.h"

enum {
    FIRST_CHUNK = 64 << 10,
    LARGEST_CHUNK = 4 << 20,
    UNDERUSED_LIMIT = 16, /* uses in a row after which untouched chunks are given back */
};

static bool take(grebe_commands *commands, uint64_t size, gb_span **span) {
    grebe_device *device = commands->device;
    gb_lock(&device->lock);
    grebe_result result =
        gb_memory_take_locked(device, (gb_request){GREBE_MEMORY_UPLOAD, size}, span);
    gb_unlock(&device->lock);
    return gb_commands_keep(commands, result);
}

static void give_chain_locked(grebe_device *device, gb_span **chain) {
    while (*chain) {
        gb_span *span = *chain;
        *chain = span->next_of_owner;
        gb_memory_give_locked(device, span);
    }
}

static gb_span **after_current(gb_scratch *scratch) {
    return scratch->current ? &scratch->current->next_of_owner : &scratch->chunks;
}

/* Moves on to a chunk of at least `size` bytes: the first such that the list has, or a new one. */
static bool next_chunk(grebe_commands *commands, uint64_t size) {
    gb_scratch *scratch = &commands->scratch;
    gb_span **link = after_current(scratch);
    while (*link && (*link)->size < size)
        link = &(*link)->next_of_owner;
    gb_span *chunk = *link;
    if (chunk) {
        *link = chunk->next_of_owner;
    } else {
        uint64_t usual = scratch->current ? scratch->current->size * 2 : FIRST_CHUNK;
        if (!take(commands, GB_MAX(GB_MIN(usual, LARGEST_CHUNK), size), &chunk))
            return false;
    }
    link = after_current(scratch);
    chunk->next_of_owner = *link;
    *link = scratch->current = chunk;
    scratch->cursor =
        (grebe_scratch_cursor){chunk->address, chunk->address + chunk->size,
                               (uintptr_t)chunk->block->cpu - (uintptr_t)chunk->block->gpu};
    return true;
}

static grebe_memory take_oversized(grebe_commands *commands, uint64_t size) {
    gb_span *span = NULL;
    if (!take(commands, size, &span))
        return (grebe_memory){0};
    span->next_of_owner = commands->scratch.oversized;
    commands->scratch.oversized = span;
    return (grebe_memory){span->address, gb_block_host_pointer(span->block, span->address), size};
}

static bool is_within_limit(grebe_commands *commands, uint64_t size) {
    uint64_t limit = commands->device->info.limits.allocation_size;
    return size <= limit ||
           GB_REFUSE_AS(commands, GREBE_ERROR_LIMIT, "scratch.too-large",
                        "cannot allocate %" PRIu64 " bytes of scratch: the most that this "
                        "device allows at once is %" PRIu64,
                        size, limit);
}

/* A list that has failed still hands out memory, so that its user can finish writing the frame. */
grebe_memory grebe_scratch_typed(grebe_commands *commands, uint64_t size, const char *type_name) {
    if (!gb_is_in_state(commands, GB_RECORDING | GB_LIST_FAILED, "grebe_scratch") ||
        !is_within_limit(commands, size))
        return (grebe_memory){0};
    if (commands->device->debug)
        return commands->device->debug->scratch(commands, size, type_name);
    if (size >= LARGEST_CHUNK)
        return take_oversized(commands, size);
    const grebe_scratch_cursor *cursor = &commands->scratch.cursor;
    if (size >= cursor->end - cursor->next && !next_chunk(commands, size + 1))
        return (grebe_memory){0};
    /* There is room, so this does not call back. */
    return grebe_scratch_inline(commands, size);
}

grebe_memory grebe_scratch(grebe_commands *commands, uint64_t size) {
    return grebe_scratch_typed_inline(commands, size, NULL);
}

void gb_scratch_recycle_locked(grebe_commands *commands) {
    gb_scratch *scratch = &commands->scratch;
    gb_span **untouched = after_current(scratch);
    scratch->underused_count = *untouched ? scratch->underused_count + 1 : 0;
    if (scratch->underused_count >= UNDERUSED_LIMIT)
        give_chain_locked(commands->device, untouched);
    give_chain_locked(commands->device, &scratch->oversized);
    scratch->current = NULL;
    scratch->cursor = (grebe_scratch_cursor){0};
}
