/* Following a draw's or a dispatch's roots through the memory that the CPU wrote, along the paths
 * that its shaders can take.
 *
 * Nothing says how long an array or a list is. So past an array's first element, or once a list
 * leads back to its own type, the walk is unsure: a value that means nothing ends it there, and
 * any other finding is a warning. */
#include <inttypes.h>

#include "base/text.h"
#include "gpu/debug/debug.h"

enum {
    STEPS_PER_ROOT = 16384,
    MAX_ELEMENTS = 1024,
    MAX_DEPTH = 128,
};

/* Where the walk is. `outer` leads back to the root, for the path in a message. */
typedef struct position {
    const struct position *outer;
    const gb_part *part;
    grebe_address address;
    uint64_t element;
    gb_located memory;
    int depth;
    bool is_unsure;
} position;

static void write_path(gb_text *text, const position *at) {
    const gb_part *part = at->part;
    if (!at->outer) {
        gb_text_add(text, part->name ? part->name : "root");
        return;
    }
    write_path(text, at->outer);
    if (part->stride)
        gb_text_format(text, "[%" PRIu64 "]", at->element);
    else if (part->name)
        gb_text_format(text, ".%s", part->name);
    else if (part != part->pointee)
        gb_text_format(text, part->parent->type->opcode == SpvOpTypeStruct ? ".%u" : "[%u]",
                       part->index);
}

/* Reports the walk's finding. Returns false, to end the array that it was in, unless it escapes. */
static GB_COLD bool report(gb_walk *walk, const position *at) {
    const gb_pipeline *pipeline = walk->note->pipeline;
    gb_check check = walk->finding.check;
    if (at->is_unsure && (check == GB_CHECK_NONE || check == GB_CHECK_NOT_ALLOCATED ||
                          pipeline->traced->warned >> check & 1))
        return false;
    gb_text subject = {walk->arena};
    gb_text_format(&subject, "%s %" PRIu64 " of the list, with pipeline '%s': ",
                   pipeline->is_graphics ? "draw" : "dispatch", walk->note->number,
                   pipeline->object.name);
    write_path(&subject, at);
    if (at->is_unsure) {
        gb_text_add(&subject, ", if the shader reads that far,");
        pipeline->traced->warned |= 1U << check;
    }
    grebe_severity severity = at->is_unsure ? GREBE_SEVERITY_WARNING : GREBE_SEVERITY_ERROR;
    grebe_result result = gb_report_finding(walk->commands->device, severity,
                                            gb_text_string(&subject), &walk->finding);
    if (result != GREBE_OK)
        gb_escape(walk->arena, result);
    return false;
}

/* Returns false for what the CPU has not written or cannot read. */
static bool read_value(const position *at, size_t size, uint64_t *value) {
    const gb_piece *piece = at->memory.piece;
    if (size > sizeof(uint64_t) || at->address > piece->end || size > piece->end - at->address ||
        at->address + size - piece->begin > GB_UNWRITTEN_LIMIT ||
        (at->address < piece->written_end && at->address + size > piece->written_begin))
        return false;
    uint64_t unwritten = 0;
    *value = 0;
    memcpy(value, gb_block_host_pointer(at->memory.record->span->block, at->address), size);
    memset(&unwritten, GB_UNWRITTEN_BYTE, size);
    return *value != unwritten;
}

/* Returns 0, which is null and a valid index, for what cannot be read. */
static uint64_t read_link(const position *at, size_t size) {
    uint64_t value = 0;
    return read_value(at, size, &value) ? value : 0;
}

/* Checks a buffer or a vertex input of a generated root against the size that follows it. */
static bool check_binding(gb_walk *walk, const position *at) {
    position size_at = *at;
    size_at.part = at->part->size_member;
    size_at.address += size_at.part->offset - at->part->offset;
    uint64_t size = 0;
    if (!read_value(&size_at, sizeof(uint32_t), &size))
        return true;
    if (size < at->part->least_size) {
        gb_find(&walk->finding, GB_CHECK_BINDING_SIZE,
                "is %" PRIu64 ", and with fewer than %u bytes the entry point does not run", size,
                at->part->least_size);
        return report(walk, &size_at);
    }
    grebe_address address = 0;
    gb_located buffer;
    if (!read_value(at, sizeof address, &address) ||
        (gb_locate_locked(walk->commands, address, size, &buffer, &walk->finding) &&
         gb_is_in_submit(walk->commands, buffer.record, &walk->finding)))
        return true;
    return report(walk, walk->finding.check == GB_CHECK_OVERRUN ? &size_at : at);
}

static bool check_index(gb_walk *walk, const position *at) {
    size_t size = (size_t)GB_MIN(at->part->type->packed_size, sizeof(uint32_t));
    uint32_t index = (uint32_t)read_link(at, size);
    bool means_none = index == 0 || index == UINT32_MAX >> (32 - 8 * size);
    if (means_none || gb_check_heap_index(walk, at->part->reads, index))
        return true;
    const gb_heap *heap = &walk->commands->device->heap;
    if (at->is_unsure && index >= GB_MAX(heap->views.used, heap->samplers.used))
        walk->finding.check = GB_CHECK_NONE;
    return report(walk, at);
}

static bool follow(gb_walk *walk, const position *pointer, grebe_address address);
static bool visit_all(gb_walk *walk, position at);

static bool visit(gb_walk *walk, const position *at) {
    const gb_part *part = at->part;
    if (walk->steps_left-- <= 0 || (part->reads && !check_index(walk, at)))
        return false;
    if (part->target) {
        position pointer = *at;
        pointer.is_unsure |= part->leads_back;
        grebe_address address = read_link(at, sizeof address);
        if (address && !follow(walk, &pointer, address) && at->is_unsure)
            return false;
    }
    if (part->size_member && !check_binding(walk, at))
        return false;
    for (const gb_part *child = part->children; child; child = child->sibling) {
        if (child->holds_links && child->offset < at->memory.piece->end - at->address &&
            !visit_all(walk, (position){at, child, at->address + child->offset, 0, at->memory,
                                        at->depth + 1, at->is_unsure}))
            return false;
    }
    return true;
}

/* Visits a part or, if it stands for an array's elements, each of those that the memory holds. */
static bool visit_all(gb_walk *walk, position at) {
    const gb_part *part = at.part;
    if (at.depth > MAX_DEPTH)
        return true;
    if (!visit(walk, &at))
        return false;
    uint64_t count = part->count ? GB_MIN(part->count, MAX_ELEMENTS) : MAX_ELEMENTS;
    at.is_unsure = true;
    while (part->stride && ++at.element < count &&
           part->stride < at.memory.piece->end - at.address) {
        at.address += part->stride;
        if (!visit(walk, &at))
            break;
    }
    return true;
}

static bool is_first_visit(gb_walk *walk, const position *at) {
    const uint64_t key[] = {at->address, (uintptr_t)at->part + at->is_unsure};
    void **seen = gb_map_slot(walk->arena, &walk->visited, key, sizeof key);
    bool is_first = !*seen;
    *seen = walk;
    return is_first;
}

static bool locate_target(gb_walk *walk, position *at) {
    const gb_part *target = at->part;
    uint64_t size = target->stride ? 0 : target->needed_size;
    if (!gb_locate_locked(walk->commands, at->address, size, &at->memory, &walk->finding) ||
        !gb_is_in_submit(walk->commands, at->memory.record, &walk->finding))
        return false;
    return !target->alignment || at->address % target->alignment == 0 ||
           gb_find(&walk->finding, GB_CHECK_MISALIGNED,
                   "is 0x%" PRIx64 ", and the shader takes it to be aligned to %u bytes",
                   at->address, target->alignment);
}

static bool follow(gb_walk *walk, const position *pointer, grebe_address address) {
    const gb_part *target = pointer->part->target;
    position at = {pointer, target, address, .depth = pointer->depth + 1, pointer->is_unsure};
    if (!locate_target(walk, &at))
        return report(walk, pointer);
    uint64_t room = at.memory.piece->end - address;
    if (target->written_begin < room)
        gb_piece_note_write(at.memory.piece, address + target->written_begin,
                            address + (target->stride ? room : GB_MIN(target->written_end, room)));
    /* A root in scratch is seldom used twice, so remembering it would cost more than it saves. */
    if (target->holds_links && at.memory.record->span->block->cpu &&
        ((!pointer->outer && at.memory.record->is_scratch) || is_first_visit(walk, &at)))
        (void)visit_all(walk, at);
    return true;
}

/* `Scale`, `struct Scale` and `scene::Scale` are one name. */
static const char *last_word(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == ' ' || *at == ':')
            name = at + 1;
    return name;
}

/* A layout may be that of a typedef, so the shader's name for the struct serves as well. */
static bool names_root(const gb_traced_pipeline *traced, size_t place, const char *given) {
    const gb_part *root = traced->roots[place][place];
    const char *theirs = root ? root->target->type->notes.name : NULL;
    given = last_word(given);
    return strcmp(given, last_word(traced->root_types[place])) == 0 ||
           (theirs && strcmp(given, theirs) == 0);
}

static void report_root(gb_walk *walk, size_t place) {
    static const gb_part names[] = {{.name = "the root"}, {.name = "the fragment root"}};
    report(walk, &(position){.part = &names[place]});
}

static void check_root_type(gb_walk *walk, size_t place) {
    const gb_traced_pipeline *traced = walk->note->pipeline->traced;
    const char *wanted = traced->root_types[place];
    grebe_address address = walk->note->addresses[place];
    gb_located root;
    if (!wanted || !address || !gb_locate_locked(walk->commands, address, 0, &root, &walk->finding))
        return;
    const char *given = root.piece->type_name;
    uint64_t size = root.piece->end - root.piece->begin;
    if (!given || address != root.piece->begin ||
        (size == traced->root_sizes[place] && names_root(traced, place, given)))
        return;
    gb_find(&walk->finding, GB_CHECK_ROOT_TYPE,
            "was built as %.64s (%" PRIu64 " bytes), but the pipeline takes %.64s (%" PRIu64
            " bytes)",
            given, size, wanted, traced->root_sizes[place]);
    report_root(walk, place);
}

void gb_walk_roots(gb_walk *walk) {
    const gb_traced_pipeline *traced = walk->note->pipeline->traced;
    for (size_t place = 0; place < GB_ROOT_COUNT; place++) {
        check_root_type(walk, place);
        for (size_t stage = 0; stage < GB_COUNT(traced->roots); stage++) {
            const gb_part *root = traced->roots[stage][place];
            walk->steps_left = STEPS_PER_ROOT;
            if (root && walk->note->addresses[place]) {
                follow(walk, &(position){.part = root}, walk->note->addresses[place]);
            } else if (root) {
                gb_find(&walk->finding, GB_CHECK_ROOT_NULL,
                        "is null, but the shader reads through it");
                report_root(walk, place);
            }
        }
    }
}
