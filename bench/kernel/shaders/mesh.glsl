#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require

struct Vertex {
    vec3 position;
    float u;
    vec3 normal;
    float v;
};

struct Light {
    vec3 position;
    float range;
    vec3 color;
    float cone;
};

layout(buffer_reference) readonly buffer Vertices { Vertex at[]; };
layout(buffer_reference) readonly buffer Lights { Light at[]; };
layout(buffer_reference) readonly buffer Scene {
    mat4 projection;
    vec3 eye;
    float fog;
    Vertices vertices;
    Lights lights;
    uint light_count;
    uint view;
    uint sampler_index;
    float exposure;
};
layout(push_constant) uniform Root {
    Scene vertex_scene;
    Scene scene;
};
