/* What the files of the debug layer share. The device's lock guards all of it, but for a list's own
 * notes. The functions that are hooks are described in gpu/debug_hooks.h. */
#ifndef GB_DEBUG_DEBUG_H
#define GB_DEBUG_DEBUG_H

#include "base/map.h"
#include "gpu/backend.h"
#include "gpu/debug/ranges.h"
#include "spirv/trace.h"

typedef enum gb_check {
    GB_CHECK_NONE,
#define CHECK(name, ...) GB_CHECK_##name,
#include "gpu/debug/check_table.h"
#undef CHECK
} gb_check;

/* What a check found, as the rest of a sentence whose subject the caller knows. */
typedef struct gb_finding {
    gb_check check;
    char text[256];
} gb_finding;

/* Fills in a finding, and returns false. */
GB_COLD GB_PRINTF(3, 4) bool gb_find(gb_finding *finding, gb_check check, const char *format, ...);

/* Sends "<subject> <finding>; <way out>". Returns the error, or GREBE_OK for a warning. */
grebe_result gb_report_finding(const grebe_device *device, grebe_severity severity,
                               const char *subject, const gb_finding *finding);

/* ---- Memory ---------------------------------------------------------------------------------- */

/* New memory starts with this in each byte, so that what the CPU has not written can be told. */
enum {
    GB_UNWRITTEN_BYTE = 0xdb,
    GB_UNWRITTEN_LIMIT = 16 << 20, /* bytes of a piece that are so filled, and so can be walked */
};

/* Exactly what one call of grebe_malloc or grebe_scratch gave. At least a byte lies between two, so
 * that the end of one is not the start of the next. */
typedef struct gb_piece {
    grebe_address begin, end;
    grebe_address written_begin, written_end; /* around all that the GPU may have written */
    const char *type_name;                    /* from GREBE_ARGS */
} gb_piece;

/* An allocation, or a chunk of a list's scratch. It is remembered for a while after its release. */
typedef struct gb_record {
    gb_range range;
    gb_retiree retiree;
    gb_span *span; /* null once the memory is back in its pool */
    gb_piece *pieces;
    size_t piece_count, piece_capacity;
    gb_piece first_piece;
    bool is_scratch;
    bool is_released;
    uint64_t last_serial;            /* of the newest list that may use it */
    const grebe_commands *list;      /* whose scratch it is, until it is released */
    struct gb_record *older, *newer; /* among that list's chunks, then among the released */
    uint64_t number;                 /* of an allocation, from 1 */
    char name[GB_NAME_SIZE];
} gb_record;

typedef struct gb_debug {
    gb_debug_hooks hooks;
    gb_range *records;
    gb_record *last_found;
    uint64_t allocation_count, submit_count;
    gb_record *oldest_released, *newest_released;
    gb_record *oldest_quarantined; /* the released from here on may still have their spans */
    size_t released_count;
    uint64_t quarantined_bytes;
} gb_debug;

static inline gb_debug *gb_debug_of(const grebe_device *device) {
    return (gb_debug *)device->debug;
}

/* Takes memory with room for a gap after `request.size`. */
grebe_result gb_record_create_locked(grebe_device *device, gb_request request, gb_record **record);

/* Gives the record's next piece, for which its memory and its array have room. */
grebe_memory gb_record_add_piece(gb_record *record, grebe_address begin, uint64_t size,
                                 const char *type_name);

void gb_record_release_locked(grebe_device *device, gb_record *record);
gb_record *gb_record_at_locked(gb_debug *debug, grebe_address address);
void gb_records_finish_locked(grebe_device *device);

/* Such as `"terrain"` or `allocation #3 (64 bytes)`. */
typedef struct gb_label {
    char text[GB_NAME_SIZE + 8];
} gb_label;
gb_label gb_record_label(const gb_record *record);

typedef struct gb_located {
    gb_record *record;
    gb_piece *piece;
} gb_located;

/* Finds the piece that holds a range. Returns false, with a finding, unless the list may use it.
 * Whether another list's scratch will do is left to gb_is_in_submit. */
bool gb_locate_locked(const grebe_commands *commands, grebe_address address, uint64_t size,
                      gb_located *located, gb_finding *finding);

/* For a list that is being submitted. Returns false, with a finding, for another submit's scratch.
 */
bool gb_is_in_submit(const grebe_commands *commands, const gb_record *record, gb_finding *finding);

void gb_piece_note_write(gb_piece *piece, grebe_address begin, grebe_address end);

/* ---- Pipelines and lists --------------------------------------------------------------------- */

typedef struct gb_traced_pipeline {
    gb_arena arena;
    const gb_part *roots[2][GB_ROOT_COUNT]; /* by stage: the vertex or compute, and the fragment */
    const char *root_types[GB_ROOT_COUNT];  /* the names of the host's layouts, if it gave them */
    uint64_t root_sizes[GB_ROOT_COUNT];
    uint32_t warned; /* a bit for each check that has had its one warning */
} gb_traced_pipeline;

/* What a submit must check: a draw or a dispatch, or a use of another list's scratch. */
typedef struct gb_note {
    const gb_pipeline *pipeline;
    const char *what; /* if there is no pipeline */
    grebe_address addresses[GB_ROOT_COUNT];
    uint64_t number; /* among the list's draws and dispatches, from 1 */
} gb_note;

typedef struct gb_watched_list {
    gb_record *chunk; /* the newest */
    grebe_address next;
    gb_note *notes;
    size_t note_count, note_capacity;
    uint64_t work_count;
    uint64_t submit_number;
} gb_watched_list;

/* The check of one submit, which runs in an arena with the device's lock held. */
typedef struct gb_walk {
    gb_arena *arena;
    const grebe_commands *commands;
    const gb_note *note;
    gb_map visited;  /* the pointees that this list has led to */
    gb_map retiring; /* the views and samplers that are destroyed and not yet released */
    bool knows_retiring;
    int steps_left;
    gb_finding finding;
} gb_walk;

/* Checks the roots of `note` and all that they lead to. Escapes with an error that it reports. */
void gb_walk_roots(gb_walk *walk);

/* Returns false, with a finding, unless the slot suits one of the ways in which it is read. */
bool gb_check_heap_index(gb_walk *walk, const gb_heap_read *reads, uint32_t index);

/* ---- Hooks ----------------------------------------------------------------------------------- */

grebe_result gb_debug_allocate_locked(grebe_device *device, gb_request request,
                                      grebe_memory *memory);
grebe_result gb_debug_free(grebe_device *device, grebe_address address);
grebe_result gb_debug_name_memory(grebe_device *device, grebe_address address, const char *name);
grebe_memory gb_debug_scratch(grebe_commands *commands, uint64_t size, const char *type_name);
void gb_debug_release_locked(grebe_device *device, gb_retiree *retiree);
void gb_debug_end_quarantine_locked(grebe_device *device);
bool gb_debug_check_range(grebe_commands *commands, grebe_address address, uint64_t size,
                          const char *what);
bool gb_debug_note_roots(grebe_commands *commands, grebe_address first, grebe_address second);
void gb_debug_note_write(grebe_commands *commands, grebe_address address, uint64_t size);
grebe_result gb_debug_check_batch(const gb_batch *batch);
void gb_debug_end_list_locked(grebe_commands *commands);
void gb_debug_report_leaks(grebe_device *device);

#endif
