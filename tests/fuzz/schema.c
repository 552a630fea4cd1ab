/* The input is WGSL, a line of "%%", and host structs, of which the last is the root:
 *
 *     struct NAME SIZE
 *     NAME OFFSET SIZE FLAGS STRIDE TYPE      with 1 in FLAGS for padding and 2 for opaque
 *     find PATH TYPE                          a look-up in the structured uniform of those fields
 */
#include <grebe/uniform.h>
#include <grebe/wgsl.h>

#include "fuzz/target.h"

enum {
    MOST_STRUCTS = 16,
    MOST_FIELDS = 128,
    MOST_CHECKED = 3,
};

typedef struct description {
    grebe_schema_struct structs[MOST_STRUCTS];
    grebe_schema_field fields[MOST_FIELDS];
    grebe_uniform_field finds[MOST_FIELDS];
    size_t struct_count, field_count, find_count;
} description;

static uint64_t next_number(char **line) {
    const char *word = split_off(line, " ");
    return word ? strtoull(word, NULL, 0) : 0;
}

static void read_line(description *host, char *line) {
    const char *word = split_off(&line, " ");
    if (!line)
        return;
    if (strcmp(word, "struct") == 0 && host->struct_count < MOST_STRUCTS) {
        grebe_schema_struct *added = &host->structs[host->struct_count++];
        added->name = split_off(&line, " ");
        added->size = next_number(&line);
        added->fields = &host->fields[host->field_count];
    } else if (strcmp(word, "find") == 0 && host->find_count < MOST_FIELDS) {
        const char *path = split_off(&line, " ");
        host->finds[host->find_count++] = (grebe_uniform_field){path, line};
    } else if (host->struct_count > 0 && host->field_count < MOST_FIELDS) {
        grebe_schema_field *added = &host->fields[host->field_count++];
        host->structs[host->struct_count - 1].field_count++;
        added->name = word;
        added->offset = next_number(&line);
        added->size = next_number(&line);
        uint64_t flags = next_number(&line);
        added->padding = flags & 1;
        added->not_followed = flags & 2;
        added->stride = next_number(&line);
        added->type_name = line;
    }
}

static grebe_result read_nothing(const char *path, const char **text, size_t *size, void *user) {
    (void)path, (void)text, (void)size, (void)user;
    return GREBE_ERROR_NOT_FOUND;
}

static grebe_reflection *reflect(const char *source) {
    grebe_reflection *reflection;
    grebe_wgsl_desc desc = {.source = source, .reader = {read_nothing}, .log = watch()};
    bool reflected = succeeded(grebe_wgsl_reflect(&desc, &reflection));
    REQUIRE(reflected == (reflection != NULL));
    return reflection;
}

static void check_against(const grebe_type *host, const grebe_reflection *shader) {
    size_t count = shader ? shader->struct_count : 0;
    for (size_t i = count - GB_MIN(count, MOST_CHECKED); i < count; i++) {
        grebe_check_desc desc = {.host = host, .shader = shader->structs[i]};
        grebe_result by_layout = check_layouts(desc);
        desc.mode = GREBE_CHECK_NAMES;
        REQUIRE(check_layouts(desc) != GREBE_OK || by_layout != GREBE_ERROR_LAYOUT_MISMATCH);
    }
}

static void try_schema(const description *host, const grebe_reflection *shader) {
    grebe_schema_desc desc = {host->structs[host->struct_count - 1], host->structs,
                              host->struct_count - 1};
    grebe_schema *schema;
    if (succeeded(grebe_schema_create(&desc, watch(), &schema)))
        check_against(grebe_schema_type(schema), shader);
    grebe_schema_destroy(schema);
}

static void try_paths(grebe_uniform *uniform, const grebe_uniform_field *paths, size_t count) {
    size_t size;
    const char *bytes = grebe_uniform_bytes(uniform, &size);
    for (size_t i = 0; i < count; i++) {
        grebe_uniform_slot slot;
        if (!succeeded(
                grebe_uniform_find(uniform, paths[i].name, paths[i].type_name, watch(), &slot)))
            continue;
        REQUIRE(slot.size > 0 && slot.offset < size && slot.size <= size - slot.offset);
        static const char value[256] = {1};
        if (slot.size > sizeof value)
            continue;
        REQUIRE(succeeded(grebe_uniform_set(uniform, paths[i].name, paths[i].type_name, value,
                                            slot.size, watch())));
        REQUIRE(bytes[slot.offset] == value[0]);
    }
}

/* The uniform and the WGSL front end each lay the struct out, and must agree. */
static void require_matches_own_wgsl(const grebe_uniform *uniform) {
    const grebe_type *host = grebe_uniform_type(uniform);
    char source[16384];
    if (snprintf(source, sizeof source, "enable f16, grebe_bindless;\n%s",
                 grebe_uniform_wgsl(uniform)) >= (int)sizeof source)
        return;
    grebe_reflection *reflection = reflect(source);
    REQUIRE(reflection);
    const grebe_type *shader;
    REQUIRE(succeeded(grebe_find_struct(reflection, host->name, NULL, watch(), &shader)));
    REQUIRE(shader->complete && shader->size == host->size);
    REQUIRE(check_layouts((grebe_check_desc){.host = host, .shader = shader}) == GREBE_OK);
    grebe_reflection_destroy(reflection);
}

static void try_uniform(const description *host, const grebe_reflection *shader) {
    grebe_uniform_field fields[MOST_FIELDS];
    for (size_t i = 0; i < host->field_count; i++)
        fields[i] = (grebe_uniform_field){host->fields[i].name, host->fields[i].type_name};
    grebe_uniform_struct structs[MOST_STRUCTS];
    for (size_t i = 0; i < host->struct_count; i++) {
        const grebe_schema_struct *given = &host->structs[i];
        structs[i] = (grebe_uniform_struct){given->name, &fields[given->fields - host->fields],
                                            given->field_count};
    }
    const grebe_uniform_struct *root = &structs[host->struct_count - 1];
    grebe_uniform_desc desc = {root->name, root->fields, root->field_count, structs,
                               host->struct_count - 1};
    grebe_uniform *uniform;
    if (!succeeded(grebe_uniform_create(&desc, watch(), &uniform)))
        return;
    try_paths(uniform, root->fields, root->field_count);
    try_paths(uniform, host->finds, host->find_count);
    require_matches_own_wgsl(uniform);
    check_against(grebe_uniform_type(uniform), shader);
    grebe_uniform_destroy(uniform);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_text(data, size);
    char *rest = text;
    grebe_reflection *shader = reflect(split_off(&rest, "\n%%\n"));
    description host = {0};
    while (rest)
        read_line(&host, split_off(&rest, "\n"));
    if (shader) {
        inspect_reflection(shader);
        write_header(shader, host.find_count ? host.finds[0].name : NULL);
        if (shader->struct_count)
            check_against(shader->structs[0], shader);
    }
    if (host.struct_count) {
        try_schema(&host, shader);
        try_uniform(&host, shader);
    }
    grebe_reflection_destroy(shader);
    free(text);
    return 0;
}
