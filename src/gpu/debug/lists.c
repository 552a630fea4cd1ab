/* What the layer keeps for each use of a command list: its scratch, piece by piece, and notes of
 * what its submit must check. */
#include <stdlib.h>

#include "gpu/debug/debug.h"

enum {
    FIRST_CHUNK = 16 << 10,
    LARGEST_CHUNK = 1 << 20,
    FIRST_CAPACITY = 16,
};

static bool watch(grebe_commands *commands) {
    if (!commands->watched)
        commands->watched = calloc(1, sizeof *commands->watched);
    return commands->watched ||
           gb_commands_keep(commands, GB_OUT_OF_MEMORY(&commands->device->log));
}

/* Returns a larger copy of a full array and updates its capacity, or returns null. */
static void *grow(void *items, size_t *capacity, size_t item_size) {
    size_t larger = GB_MAX(*capacity * 2, FIRST_CAPACITY);
    items = realloc(items, larger * item_size);
    if (items)
        *capacity = larger;
    return items;
}

static grebe_result add_chunk_locked(grebe_commands *commands, uint64_t size) {
    gb_watched_list *list = commands->watched;
    gb_record *older = list->chunk;
    uint64_t usual = older ? GB_MIN(2 * older->span->size, LARGEST_CHUNK) : FIRST_CHUNK;
    gb_request request = {GREBE_MEMORY_UPLOAD, GB_MAX(usual - 1, size)};
    GB_TRY(gb_record_create_locked(commands->device, request, &list->chunk));
    list->chunk->is_scratch = true;
    list->chunk->list = commands;
    list->chunk->older = older;
    list->next = list->chunk->range.begin;
    return GREBE_OK;
}

static grebe_result make_room_locked(grebe_commands *commands, uint64_t size) {
    gb_record *chunk = commands->watched->chunk;
    if (!chunk || size >= chunk->range.end - commands->watched->next)
        return add_chunk_locked(commands, size);
    if (chunk->piece_count < chunk->piece_capacity)
        return GREBE_OK;
    bool is_first = chunk->pieces == &chunk->first_piece;
    gb_piece *pieces =
        grow(is_first ? NULL : chunk->pieces, &chunk->piece_capacity, sizeof *pieces);
    if (!pieces)
        return GB_OUT_OF_MEMORY(&commands->device->log);
    if (is_first)
        pieces[0] = chunk->first_piece;
    chunk->pieces = pieces;
    return GREBE_OK;
}

grebe_memory gb_debug_scratch(grebe_commands *commands, uint64_t size, const char *type_name) {
    grebe_memory memory = {0};
    if (!watch(commands))
        return memory;
    gb_watched_list *list = commands->watched;
    gb_lock(&commands->device->lock);
    if (gb_commands_keep(commands, make_room_locked(commands, size))) {
        memory = gb_record_add_piece(list->chunk, list->next, size, type_name);
        list->next += gb_align_up(size + 1, GB_POOL_GRANULE);
    }
    gb_unlock(&commands->device->lock);
    return memory;
}

static bool add_note(grebe_commands *commands, gb_note note) {
    gb_watched_list *list = commands->watched;
    if (list->note_count == list->note_capacity) {
        gb_note *notes = grow(list->notes, &list->note_capacity, sizeof note);
        if (!notes)
            return gb_commands_keep(commands, GB_OUT_OF_MEMORY(&commands->device->log));
        list->notes = notes;
    }
    list->notes[list->note_count++] = note;
    return true;
}

bool gb_debug_note_roots(grebe_commands *commands, grebe_address first, grebe_address second) {
    return watch(commands) &&
           add_note(commands, (gb_note){commands->watched_pipeline, .addresses = {first, second},
                                        ++commands->watched->work_count});
}

bool gb_debug_check_range(grebe_commands *commands, grebe_address address, uint64_t size,
                          const char *what) {
    grebe_device *device = commands->device;
    gb_located located;
    gb_finding finding;
    gb_lock(&device->lock);
    bool found = gb_locate_locked(commands, address, size, &located, &finding);
    bool is_borrowed = found && located.record->list && located.record->list != commands;
    gb_unlock(&device->lock);
    if (!found)
        return gb_commands_keep(commands,
                                gb_report_finding(device, GREBE_SEVERITY_ERROR, what, &finding));
    return !is_borrowed ||
           (watch(commands) && add_note(commands, (gb_note){NULL, what, {address}}));
}

void gb_debug_note_write(grebe_commands *commands, grebe_address address, uint64_t size) {
    gb_located located;
    gb_finding finding;
    gb_lock(&commands->device->lock);
    if (gb_locate_locked(commands, address, size, &located, &finding))
        gb_piece_note_write(located.piece, address, address + size);
    gb_unlock(&commands->device->lock);
}

static void check_borrowed(gb_walk *walk) {
    gb_located located;
    if (!gb_locate_locked(walk->commands, walk->note->addresses[0], 0, &located, &walk->finding) ||
        !gb_is_in_submit(walk->commands, located.record, &walk->finding))
        gb_escape(walk->arena, gb_report_finding(walk->commands->device, GREBE_SEVERITY_ERROR,
                                                 walk->note->what, &walk->finding));
}

static grebe_result check_lists(gb_arena *arena, void *first) {
    gb_walk walk = {arena};
    for (walk.commands = first; walk.commands; walk.commands = walk.commands->next) {
        const gb_watched_list *list = walk.commands->watched;
        walk.visited = (gb_map){0}; /* what one list may use, a later one may not */
        for (size_t i = 0; list && i < list->note_count; i++) {
            walk.note = &list->notes[i];
            if (walk.note->pipeline)
                gb_walk_roots(&walk);
            else
                check_borrowed(&walk);
        }
    }
    return GREBE_OK;
}

grebe_result gb_debug_check_batch(const gb_batch *batch) {
    grebe_device *device = batch->queue->device;
    gb_lock(&device->lock);
    uint64_t number = ++gb_debug_of(device)->submit_count;
    for (const grebe_commands *commands = batch->first; commands; commands = commands->next)
        if (commands->watched)
            commands->watched->submit_number = number;
    grebe_result result = gb_with_arena(&device->log, check_lists, batch->first);
    gb_unlock(&device->lock);
    return result;
}

void gb_debug_end_list_locked(grebe_commands *commands) {
    gb_watched_list *list = commands->watched;
    for (gb_record *chunk = list->chunk, *older; chunk; chunk = older) {
        older = chunk->older;
        gb_record_release_locked(commands->device, chunk);
    }
    free(list->notes);
    free(list);
    commands->watched = NULL;
}
