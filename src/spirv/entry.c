#include "spirv/entry.h"

#include <string.h>

#include "base/text.h"
#include "spirv/stage.h"

static const char *list_entries(const gb_spirv_module *module) {
    gb_text list = {module->arena};
    for (size_t i = 0; i < module->entries.count; i++) {
        const gb_spirv_entry *entry = &module->entries.items[i];
        gb_text_format(&list, "%s'%s' (%s)", i ? ", " : "", entry->name,
                       grebe_stage_name(entry->stage));
    }
    return gb_text_string(&list);
}

const gb_spirv_entry *gb_spirv_find_entry(const gb_spirv_module *module, const char *name,
                                          grebe_stage stage) {
    const gb_spirv_entry *found = NULL;
    for (size_t i = 0; i < module->entries.count; i++) {
        const gb_spirv_entry *entry = &module->entries.items[i];
        if (entry->stage != stage || (name && strcmp(entry->name, name) != 0))
            continue;
        if (found)
            gb_throw(module->arena, GREBE_ERROR_AMBIGUOUS, "shader.entry-ambiguous",
                     "the shader has several %s entry points, so name one of them: %s",
                     grebe_stage_name(stage), list_entries(module));
        found = entry;
    }
    if (!found)
        gb_throw(module->arena, GREBE_ERROR_NOT_FOUND, "shader.entry-missing",
                 "the shader has no %s entry point%s; it has %s", grebe_stage_name(stage),
                 name ? gb_format(module->arena, " named '%s'", name) : "", list_entries(module));
    return found;
}

gb_spirv_reach gb_spirv_find_reach(const gb_spirv_module *module, const gb_spirv_entry *entry) {
    gb_spirv_reach reach = {
        GB_NEW_ARRAY(module->arena, bool, module->functions.count),
        GB_NEW_ARRAY(module->arena, bool, module->globals.count),
    };
    reach.functions[entry->function->function - 1] = true;
    for (size_t i = 0; i < module->functions.count; i++) {
        if (!reach.functions[module->call_order[i]])
            continue;
        const gb_spirv_function *function = &module->functions.items[module->call_order[i]];
        for (size_t use = 0; use < function->use_count; use++) {
            const gb_spirv_definition *used =
                module->ids[module->uses.items[function->first_use + use]];
            if (used->function != 0)
                reach.functions[used->function - 1] = true;
            else
                reach.globals[used->index] = true;
        }
    }
    return reach;
}

bool gb_spirv_is_address(const gb_spirv_module *module, const gb_spirv_definition *type) {
    if (type->packed_size != sizeof(grebe_address))
        return false;
    if (type->opcode == SpvOpTypeVector && type->words[3] == 2)
        type = gb_spirv_element(module, type);
    return gb_spirv_is_device_pointer(type) || (type->opcode == SpvOpTypeInt && !type->words[3]);
}

/* Every call finds an address or fails, and a third address fails, so the walk is short. */
static bool collect_roots(const gb_spirv_module *module, const gb_spirv_definition *structure,
                          uint64_t start, gb_spirv_roots *roots) {
    uint32_t count = gb_spirv_member_count(structure);
    for (uint32_t i = 0; i < count; i++) {
        const gb_spirv_notes *notes = &structure->members[i];
        const gb_spirv_definition *type = gb_spirv_member_type(module, structure, i);
        uint64_t offset = start + gb_spirv_note_value(notes, GB_NOTE_OFFSET);
        if (!gb_spirv_has(notes, GB_NOTE_OFFSET))
            return false;
        if (type->opcode == SpvOpTypeStruct) {
            if (!collect_roots(module, type, offset, roots))
                return false;
            continue;
        }
        bool is_address = gb_spirv_is_address(module, type);
        if (is_address && offset == GB_ABI_ROOT_OFFSET && !roots->first) {
            roots->first = type;
        } else if (is_address && offset == GB_ABI_FRAGMENT_ROOT_OFFSET && !roots->second) {
            roots->second = type;
            roots->second_member = i;
        } else {
            return false;
        }
    }
    return count > 0;
}

gb_spirv_roots gb_spirv_find_roots(const gb_spirv_module *module,
                                   const gb_spirv_definition *variable) {
    const gb_spirv_definition *block = gb_spirv_variable_type(module, variable);
    gb_spirv_roots roots = {0};
    if (block && block->opcode == SpvOpTypeStruct && collect_roots(module, block, 0, &roots))
        return roots;
    return (gb_spirv_roots){0};
}
