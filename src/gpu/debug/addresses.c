/* What an address is, and whether it may be used or freed. */
#include <inttypes.h>

#include "gpu/debug/debug.h"

static bool is_host_pointer(const gb_memory *memory, grebe_address address) {
    for (size_t kind = 0; kind < GB_FIRST_TEXTURE_CLASS; kind++) {
        const gb_block *block = memory->classes[kind] ? memory->classes[kind]->blocks : NULL;
        for (; block; block = block->next)
            if (block->cpu && address - (uintptr_t)block->cpu < block->size &&
                (uintptr_t)block->cpu != block->gpu)
                return true;
    }
    return false;
}

static bool find_unknown(const grebe_device *device, grebe_address address, gb_check otherwise,
                         gb_finding *finding) {
    if (is_host_pointer(&device->memory, address))
        return gb_find(finding, GB_CHECK_HOST_POINTER, "is a CPU pointer, 0x%" PRIx64, address);
    return gb_find(finding, otherwise, "is 0x%" PRIx64 ", which is in no allocation", address);
}

/* Returns the last piece that starts at or before the address. The first starts the record. */
static gb_piece *piece_at(const gb_record *record, grebe_address address) {
    gb_piece *piece = record->pieces;
    for (size_t count = record->piece_count; count > 1; count -= count / 2)
        if (piece[count / 2].begin <= address)
            piece += count / 2;
    return piece;
}

bool gb_locate_locked(const grebe_commands *commands, grebe_address address, uint64_t size,
                      gb_located *located, gb_finding *finding) {
    gb_record *record = gb_record_at_locked(gb_debug_of(commands->device), address);
    if (!record)
        return find_unknown(commands->device, address, GB_CHECK_NOT_ALLOCATED, finding);
    if (record->is_released && record->is_scratch)
        return gb_find(finding, GB_CHECK_SCRATCH_FINISHED,
                       "points into the scratch of a list that is over");
    if (record->is_released || commands->serial > record->last_serial)
        return gb_find(finding, GB_CHECK_FREED, "points into memory that was freed: %s",
                       gb_record_label(record).text);
    gb_piece *piece = piece_at(record, address);
    if (address > piece->end || size > piece->end - address)
        return gb_find(finding, GB_CHECK_OVERRUN,
                       "needs %" PRIu64 " bytes from byte %" PRIu64 " of %s, which has %" PRIu64,
                       size, address - piece->begin, gb_record_label(record).text,
                       piece->end - piece->begin);
    *located = (gb_located){record, piece};
    return true;
}

bool gb_is_in_submit(const grebe_commands *commands, const gb_record *record, gb_finding *finding) {
    return !record->list ||
           record->list->watched->submit_number == commands->watched->submit_number ||
           gb_find(finding, GB_CHECK_SCRATCH_FOREIGN,
                   "points into the scratch of a list that is not in this submit");
}

void gb_piece_note_write(gb_piece *piece, grebe_address begin, grebe_address end) {
    piece->written_begin = GB_MIN(piece->written_begin, begin);
    piece->written_end = GB_MAX(piece->written_end, end);
}

/* Returns the live allocation that starts at the address, or null with a finding. */
static gb_record *find_allocation(grebe_device *device, grebe_address address,
                                  gb_finding *finding) {
    gb_record *record = gb_record_at_locked(gb_debug_of(device), address);
    if (!record)
        find_unknown(device, address, GB_CHECK_FREE_UNKNOWN, finding);
    else if (record->is_scratch)
        gb_find(finding, GB_CHECK_FREE_UNKNOWN, "is scratch, which belongs to its list");
    else if (address != record->range.begin)
        gb_find(finding, GB_CHECK_FREE_UNKNOWN, "is %" PRIu64 " bytes into %s",
                address - record->range.begin, gb_record_label(record).text);
    else if (record->last_serial != UINT64_MAX)
        gb_find(finding, GB_CHECK_FREE_TWICE, "was freed already: %s",
                gb_record_label(record).text);
    else
        return record;
    return NULL;
}

grebe_result gb_debug_free(grebe_device *device, grebe_address address) {
    gb_finding finding;
    gb_lock(&device->lock);
    gb_record *record = find_allocation(device, address, &finding);
    bool found = record != NULL;
    if (found) {
        record->last_serial = device->lifetimes.serial;
        gb_retire_locked(device, &record->retiree, GB_KIND_WATCHED);
    }
    gb_unlock(&device->lock);
    return found ? GREBE_OK
                 : gb_report_finding(device, GREBE_SEVERITY_ERROR, "the address to free", &finding);
}

grebe_result gb_debug_name_memory(grebe_device *device, grebe_address address, const char *name) {
    gb_finding finding;
    gb_lock(&device->lock);
    gb_record *record = find_allocation(device, address, &finding);
    bool found = record != NULL;
    if (found)
        gb_copy_name(record->name, name);
    gb_unlock(&device->lock);
    if (found)
        return GREBE_OK;
    finding.check = GB_CHECK_NOT_ALLOCATED;
    return gb_report_finding(device, GREBE_SEVERITY_ERROR, "the address to name", &finding);
}
