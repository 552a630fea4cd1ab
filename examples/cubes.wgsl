enable grebe_bindless;

import { box_vertex, lit } from "./box.wgsl";

struct Camera {
    to_clip: mat4x4f,
}

struct Block {
    position: vec3f,
    radius: f32,
    camera: ptr<device, Camera>,
}

struct Paint {
    color: vec3f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
}

@vertex
fn place(block: ptr<device, Block>, @builtin(vertex_index) index: u32) -> Varyings {
    let vertex = box_vertex(index);
    let position = block.position + vertex.position * block.radius;
    return Varyings(block.camera.to_clip * vec4(position, 1), vertex.normal);
}

@fragment
fn shade(paint: ptr<device, Paint>, varyings: Varyings) -> @location(0) vec4f {
    return lit(paint.color, varyings.normal);
}
