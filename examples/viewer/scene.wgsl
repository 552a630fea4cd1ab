// What the viewer's shaders share with its C code.
enable grebe_bindless;

export struct Vertex {
    position: vec3f,
    material: u32,
    normal: vec3f,
    uv: vec2f,
}

export struct Material {
    tint: vec3f,
    view: u32,
}

// A level of detail: a range of indices, and how far it strays from the model's true surface.
export struct Level {
    first_index: u32,
    index_count: u32,
    deviation: f32,
}

// It fits in a sphere of radius 1 about the origin.
export struct Model {
    vertices: ptr<device, array<Vertex>>,
    materials: ptr<device, array<Material>>,
    levels: array<Level, 8>,
    level_count: u32,
    lowest: f32,
}

export struct Instance {
    position: vec3f,
    scale: f32,
    tint: vec3f,
    turn: vec2f, // the cosine and sine of its angle about Y
}

export struct Scene {
    to_clip: mat4x4f,
    to_shadow: mat4x4f,
    eye: vec3f,
    seconds: f32,
    sun: vec3f,
    detail: f32, // a level may stray by its distance from the eye divided by this
    to_middle: vec3f, // from the eye to the screen's middle, and from there to its edges
    to_right: vec3f,
    to_top: vec3f,
    model: ptr<device, Model>,
    instances: ptr<device, array<Instance>, read_write>,
    instance_count: u32,
    sky: u32,
    shadow: u32,
    shadow_sampler: u32,
    material_sampler: u32,
}

export fn turned(instance: Instance, v: vec3f) -> vec3f {
    let turn = instance.turn;
    return vec3(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x);
}

export fn placed(instance: Instance, v: vec3f) -> vec3f {
    return instance.position + turned(instance, v) * instance.scale;
}
