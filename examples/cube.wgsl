enable grebe_bindless;

import { box_vertex, lit } from "./box.wgsl";

struct Cube {
    to_clip: mat4x4f,
    view: u32,
    sampler_index: u32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
    @location(1) uv: vec2f,
}

@vertex
fn place(cube: ptr<device, Cube>, @builtin(vertex_index) index: u32) -> Varyings {
    let vertex = box_vertex(index);
    return Varyings(cube.to_clip * vec4(vertex.position, 1), vertex.normal, vertex.uv);
}

@fragment
fn shade(cube: ptr<device, Cube>, varyings: Varyings) -> @location(0) vec4f {
    let image = getResource<texture_2d<f32>>(cube.view);
    let filtering = getResource<sampler>(cube.sampler_index);
    return lit(textureSample(image, filtering, varyings.uv).rgb, varyings.normal);
}
