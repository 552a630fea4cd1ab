/* The life of a record: live, freed, in quarantine, remembered, and forgotten. Quarantine keeps
 * released memory from being handed out again, so that a stale address still means what it did. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "gpu/debug/debug.h"

enum {
    QUARANTINE_BYTES = 32 << 20,
    REMEMBERED_RECORDS = 16384,
};

static void end_quarantine(grebe_device *device, gb_record *record) {
    if (!record->span)
        return;
    gb_debug_of(device)->quarantined_bytes -= record->span->size;
    device->memory.allocated += record->span->size;
    gb_memory_give_locked(device, record->span);
    record->span = NULL;
}

static void destroy(gb_debug *debug, gb_record *record) {
    gb_ranges_remove(&debug->records, &record->range);
    debug->last_found = NULL;
    free(record);
}

static void forget(grebe_device *device, gb_record *record) {
    gb_debug *debug = gb_debug_of(device);
    end_quarantine(device, record);
    if (debug->oldest_quarantined == record)
        debug->oldest_quarantined = record->newer;
    *(record->older ? &record->older->newer : &debug->oldest_released) = record->newer;
    *(record->newer ? &record->newer->older : &debug->newest_released) = record->older;
    debug->released_count--;
    destroy(debug, record);
}

static void shrink_quarantine(grebe_device *device, uint64_t limit) {
    gb_debug *debug = gb_debug_of(device);
    while (debug->oldest_quarantined && debug->quarantined_bytes > limit) {
        end_quarantine(device, debug->oldest_quarantined);
        debug->oldest_quarantined = debug->oldest_quarantined->newer;
    }
}

void gb_debug_end_quarantine_locked(grebe_device *device) {
    shrink_quarantine(device, 0);
}

void gb_record_release_locked(grebe_device *device, gb_record *record) {
    gb_debug *debug = gb_debug_of(device);
    if (record->pieces != &record->first_piece)
        free(record->pieces);
    record->pieces = &record->first_piece;
    record->is_released = true;
    record->list = NULL;
    record->newer = NULL;
    record->older = debug->newest_released;
    *(record->older ? &record->older->newer : &debug->oldest_released) = record;
    debug->newest_released = record;
    if (!debug->oldest_quarantined)
        debug->oldest_quarantined = record;

    /* The budget says the same with the layer as without. */
    device->memory.allocated -= record->span->size;
    debug->quarantined_bytes += record->span->size;
    if (record->span->size > QUARANTINE_BYTES / 2)
        end_quarantine(device, record);
    shrink_quarantine(device, QUARANTINE_BYTES);
    if (++debug->released_count > REMEMBERED_RECORDS)
        forget(device, debug->oldest_released);
}

void gb_debug_release_locked(grebe_device *device, gb_retiree *retiree) {
    gb_record_release_locked(device, (gb_record *)((char *)retiree - offsetof(gb_record, retiree)));
}

grebe_result gb_record_create_locked(grebe_device *device, gb_request request, gb_record **record) {
    gb_debug *debug = gb_debug_of(device);
    gb_record *created = calloc(1, sizeof *created);
    if (!created)
        return GB_OUT_OF_MEMORY(&device->log);
    request.size++;
    grebe_result result = gb_memory_take_locked(device, request, &created->span);
    if (result != GREBE_OK) {
        free(created);
        return result;
    }
    gb_range *range = &created->range;
    *range = (gb_range){created->span->address, created->span->address + created->span->size};
    for (gb_range *old;
         (old = gb_ranges_from(debug->records, range->begin)) && old->begin < range->end;)
        forget(device, (gb_record *)old);
    gb_ranges_insert(&debug->records, range);
    created->pieces = &created->first_piece;
    created->piece_capacity = 1;
    created->last_serial = UINT64_MAX;
    *record = created;
    return GREBE_OK;
}

grebe_memory gb_record_add_piece(gb_record *record, grebe_address begin, uint64_t size,
                                 const char *type_name) {
    record->pieces[record->piece_count++] =
        (gb_piece){begin, begin + size, .written_begin = UINT64_MAX, .type_name = type_name};
    void *cpu = gb_block_host_pointer(record->span->block, begin);
    if (cpu)
        memset(cpu, GB_UNWRITTEN_BYTE, (size_t)GB_MIN(size, GB_UNWRITTEN_LIMIT));
    return (grebe_memory){begin, cpu, size};
}

grebe_result gb_debug_allocate_locked(grebe_device *device, gb_request request,
                                      grebe_memory *memory) {
    gb_record *record = NULL;
    GB_TRY(gb_record_create_locked(device, request, &record));
    record->number = ++gb_debug_of(device)->allocation_count;
    *memory = gb_record_add_piece(record, record->range.begin, request.size, NULL);
    return GREBE_OK;
}

gb_record *gb_record_at_locked(gb_debug *debug, grebe_address address) {
    gb_record *last = debug->last_found;
    if (last && address >= last->range.begin && address < last->range.end)
        return last;
    gb_range *range = gb_ranges_from(debug->records, address);
    if (!range || address < range->begin)
        return NULL;
    return debug->last_found = (gb_record *)range;
}

gb_label gb_record_label(const gb_record *record) {
    gb_label label = {"a piece of scratch"};
    if (record->name[0])
        (void)snprintf(label.text, sizeof label.text, "\"%s\"", record->name);
    else if (!record->is_scratch)
        (void)snprintf(label.text, sizeof label.text, "allocation #%" PRIu64 " (%" PRIu64 " bytes)",
                       record->number, record->first_piece.end - record->first_piece.begin);
    return label;
}

/* The memory goes with the device's blocks. */
void gb_records_finish_locked(grebe_device *device) {
    gb_debug *debug = gb_debug_of(device);
    while (debug->records)
        destroy(debug, (gb_record *)debug->records);
}
