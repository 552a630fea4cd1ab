#include "schema.h"

#include <jansson.h>
#include <string.h>

typedef enum value_kind {
    TEXT,
    BYTES,
    BYTES_OR_NULL,
    FLAG,
    LIST,
    MAP,
} value_kind;

static const char *const kind_descriptions[] = {
    [TEXT] = "a string",
    [BYTES] = "a whole number of bytes, 0 or more",
    [BYTES_OR_NULL] = "a whole number of bytes, 0 or more (null for a runtime size)",
    [FLAG] = "true or false",
    [LIST] = "an array",
    [MAP] = "an object",
};

typedef struct key {
    const char *name;
    value_kind kind;
    bool required;
} key;

static const key field_keys[] = {
    {"name", TEXT, true},
    {"type", TEXT, true},
    {"offset", BYTES, true},
    {"size", BYTES_OR_NULL, true},
    {"padding", FLAG},
    {"opaque", FLAG},
    {"stride", BYTES},
    {"align", BYTES},
    {0},
};

/* Only the root has the first. */
static const key struct_keys[] = {
    {"structs", MAP},       {"byteSize", BYTES_OR_NULL, true},
    {"fields", LIST, true}, {"name", TEXT},
    {"align", BYTES},       {0},
};

typedef struct schema_reader {
    pool *memory;
    const char *path;
} schema_reader;

/* Other languages' encoders write 16.0 for a number that they hold as a float. */
static bool is_byte_count(const json_t *value) {
    if (json_is_integer(value))
        return json_integer_value(value) >= 0;
    double number = json_real_value(value);
    return json_is_real(value) && number >= 0 && number <= 0x1p53 &&
           number == (double)(uint64_t)number;
}

static bool is_kind(const json_t *value, value_kind kind) {
    switch (kind) {
    case TEXT:
        return json_is_string(value);
    case FLAG:
        return json_is_boolean(value);
    case LIST:
        return json_is_array(value);
    case MAP:
        return json_is_object(value);
    default:
        return is_byte_count(value) || (kind == BYTES_OR_NULL && json_is_null(value));
    }
}

static const char *show(pool *memory, const json_t *value) {
    if (json_is_array(value) || json_is_object(value))
        return kind_descriptions[json_is_array(value) ? LIST : MAP];
    char text[64] = "";
    size_t size =
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return size < sizeof text ? pool_format(memory, "%s", text) : "a long string";
}

static bool check_no_other_keys(const schema_reader *reader, json_t *object, const key *keys,
                                const char *place) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        const key *known = keys;
        while (known->name && strcmp(known->name, name) != 0)
            known++;
        if (known->name || strcmp(name, "$schema") == 0)
            continue;
        const char *list = keys->name;
        for (known = keys + 1; known->name; known++)
            list = pool_format(reader->memory, "%s, %s", list, known->name);
        return FAIL(false, "%s: %s has the unknown key \"%s\"; its keys are %s", reader->path,
                    place, name, list);
    }
    return true;
}

static bool check_object(const schema_reader *reader, json_t *object, const key *keys,
                         const char *place) {
    if (!json_is_object(object))
        return FAIL(false, "%s: %s must be an object, not %s", reader->path, place,
                    show(reader->memory, object));
    if (!check_no_other_keys(reader, object, keys, place))
        return false;
    for (; keys->name; keys++) {
        const json_t *value = json_object_get(object, keys->name);
        if (!keys->required && (!value || json_is_null(value)))
            continue;
        if (!value)
            return FAIL(false, "%s: %s lacks \"%s\", which is %s", reader->path, place, keys->name,
                        kind_descriptions[keys->kind]);
        if (!is_kind(value, keys->kind))
            return FAIL(false, "%s: \"%s\" of %s must be %s, not %s", reader->path, keys->name,
                        place, kind_descriptions[keys->kind], show(reader->memory, value));
    }
    return true;
}

static uint64_t bytes_at(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return json_is_integer(value) ? (uint64_t)json_integer_value(value)
                                  : (uint64_t)json_real_value(value);
}

static const char *text_at(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

/* `name` is null for the root. */
static bool read_struct(const schema_reader *reader, json_t *object, const char *name,
                        grebe_schema_struct *read) {
    const char *place = name ? pool_format(reader->memory, "structs.%s", name) : "the schema";
    if (!check_object(reader, object, name ? struct_keys + 1 : struct_keys, place))
        return false;
    const json_t *list = json_object_get(object, "fields");
    grebe_schema_field *fields = NEW(reader->memory, grebe_schema_field, json_array_size(list));
    *read = (grebe_schema_struct){name ? name : text_at(object, "name"),
                                  bytes_at(object, "byteSize"), fields, json_array_size(list)};
    for (size_t i = 0; i < read->field_count; i++) {
        json_t *field = json_array_get(list, i);
        if (!check_object(reader, field, field_keys,
                          pool_format(reader->memory, "%s%sfields[%zu]", name ? place : "",
                                      name ? "." : "", i)))
            return false;
        fields[i] = (grebe_schema_field){
            .name = text_at(field, "name"),
            .type_name = text_at(field, "type"),
            .offset = bytes_at(field, "offset"),
            .size = bytes_at(field, "size"),
            .padding = json_is_true(json_object_get(field, "padding")),
            .not_followed = json_is_true(json_object_get(field, "opaque")),
            .stride = bytes_at(field, "stride"),
        };
    }
    return true;
}

static bool read_desc(const schema_reader *reader, json_t *root, grebe_schema_desc *desc) {
    if (!read_struct(reader, root, NULL, &desc->root))
        return false;
    json_t *map = json_object_get(root, "structs");
    grebe_schema_struct *structs = NEW(reader->memory, grebe_schema_struct, json_object_size(map));
    desc->structs = structs;
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        if (!read_struct(reader, json_object_iter_value(at), json_object_iter_key(at),
                         &structs[desc->struct_count++]))
            return false;
    }
    return true;
}

static json_t *parse_file(pool *memory, const char *path) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t size;
    const char *text = read_file(memory, path, &size);
    if (!text)
        return NULL;
    if (size >= 2 && (!text[0] || !text[1] || memcmp(text, "\xff\xfe", 2) == 0 ||
                      memcmp(text, "\xfe\xff", 2) == 0))
        return FAIL(NULL, "%s: the file is UTF-16; save it as UTF-8", path);
    size_t skipped = strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root = json_loadb(text + skipped, size - skipped, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        print_error("%s:%d:%d: not valid JSON: %s", path, error.line, error.column, error.text);
    return root;
}

grebe_schema *read_schema(pool *memory, const char *path) {
    json_t *root = parse_file(memory, path);
    grebe_schema_desc desc = {0};
    grebe_schema *schema = NULL;
    if (root && read_desc(&(schema_reader){memory, path}, root, &desc))
        grebe_schema_create(&desc, &(grebe_log){print_with_path, &path}, &schema);
    json_decref(root);
    return schema;
}
