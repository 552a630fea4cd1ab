/* A compiler makes a SPIR-V struct for each layout that a source struct is used in, so one name
 * may stand for several. The bare name must not pick one of them when they differ. */
#include <string.h>

#include "base/text.h"
#include "spirv/reflector.h"

/* Types that take longer to compare count as different, which only costs them the bare name. */
enum {
    COMPARISON_STEPS = 1000
};

typedef struct namesakes {
    const grebe_type *first;
    bool differ;
    uint32_t numbered;
} namesakes;

static const char *without_suffix(gb_arena *arena, const char *name) {
    static const char *const suffixes[] = {"_natural", "_std430", "_std140", "_scalar"};
    const char *last = strrchr(name, '_');
    for (size_t i = 0; last && last != name && i < GB_COUNT(suffixes); i++) {
        if (strcmp(last, suffixes[i]) == 0)
            return gb_copy(arena, name, (size_t)(last - name));
    }
    return name;
}

static bool same_layout(const grebe_type *a, const grebe_type *b, int *steps) {
    if (a == b)
        return true;
    if (!a || !b || --*steps < 0 || a->kind != b->kind || a->size != b->size ||
        a->scalar != b->scalar || a->rows != b->rows || a->stride != b->stride ||
        a->row_major != b->row_major || a->member_count != b->member_count ||
        a->complete != b->complete)
        return false;
    for (size_t i = 0; i < a->member_count; i++) {
        if (a->members[i].offset != b->members[i].offset ||
            strcmp(a->members[i].name, b->members[i].name) != 0 ||
            !same_layout(a->members[i].layout, b->members[i].layout, steps))
            return false;
    }
    return same_layout(a->element, b->element, steps);
}

void gb_spirv_name_structs(gb_arena *arena, grebe_type *const *structs, size_t count) {
    gb_map by_name = {0};
    for (size_t i = 0; i < count; i++) {
        const char *name = structs[i]->name = without_suffix(arena, structs[i]->name);
        void **slot = gb_map_slot(arena, &by_name, name, strlen(name));
        if (!*slot)
            *slot = gb_copy(arena, &(namesakes){structs[i]}, sizeof(namesakes));
        namesakes *group = *slot;
        group->differ |= !same_layout(group->first, structs[i], &(int){COMPARISON_STEPS});
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = structs[i]->name;
        namesakes *group = gb_map_get(&by_name, name, strlen(name));
        if (!group->differ && group->numbered == 0) {
            group->numbered = 1;
            continue;
        }
        do
            structs[i]->name = gb_format(arena, "%s_%u", name, ++group->numbered);
        while (gb_map_get(&by_name, structs[i]->name, strlen(structs[i]->name)));
    }
}
