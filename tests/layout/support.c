#include "layout/support.h"

captured said;

grebe_schema_desc schema_of(const grebe_schema_struct *structs, size_t count) {
    return (grebe_schema_desc){structs[0], structs + 1, count - 1};
}

grebe_reflection *reflect(const char *wgsl) {
    const char *enable = strstr(wgsl, "enable") ? "" : "enable f16, grebe_bindless;\n";
    size_t size = strlen(enable) + strlen(wgsl) + 1;
    char *source = malloc(size);
    assert_non_null(source);
    (void)snprintf(source, size, "%s%s", enable, wgsl);
    grebe_reflection *reflection;
    grebe_result result = grebe_wgsl_reflect(&(grebe_wgsl_desc){.source = source}, &reflection);
    free(source);
    assert_int_equal(result, GREBE_OK);
    return reflection;
}

static grebe_result validate(const char *wgsl, grebe_validate_desc desc) {
    grebe_reflection *reflection = reflect(wgsl);
    desc.reflection = reflection;
    grebe_result result = grebe_validate_uniform_layout(&desc, capture(&said), NULL);
    grebe_reflection_destroy(reflection);
    assert_int_equal(said.count, result != GREBE_OK);
    return result;
}

grebe_result check_schema(const char *wgsl, grebe_schema_desc host, grebe_check_mode mode) {
    grebe_schema *schema;
    grebe_result result = grebe_schema_create(&host, capture(&said), &schema);
    if (result == GREBE_OK)
        result = validate(wgsl, (grebe_validate_desc){.host = grebe_schema_type(schema),
                                                      .struct_name = "P",
                                                      .mode = mode});
    grebe_schema_destroy(schema);
    return result;
}

grebe_result check_layout(const char *wgsl, const grebe_layout *host, grebe_check_mode mode) {
    return validate(wgsl, (grebe_validate_desc){.layout = host, .mode = mode});
}
