import { Varyings, tint as shade } from "./common";
import * as library from "@/common.wgsl";
@group(0) @binding(0) var picture: texture_2d_array<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var depth: texture_depth_2d;
@group(0) @binding(3) var nearer: sampler_comparison;
@group(1) @binding(0) var marks: texture_storage_2d<r32uint, read_write>;
@group(1) @binding(1) var<uniform> view: mat4x4f;
@group(1) @binding(2) var<storage> points: array<vec4f>;
@vertex
fn vertex(@builtin(vertex_index) i: u32, @builtin(instance_index) j: u32) -> library.Varyings {
    return Varyings(view * points[i], vec2f(), arrayLength(&points) + j);
}
fn look(t: texture_2d_array<f32>, s: sampler, v: Varyings) -> vec4f {
    return textureSample(t, s, v.uv, v.layer, vec2(1, 2)) + textureGather(1, t, s, v.uv, 0);
}
@fragment
fn fragment(v: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let lit = textureSampleCompare(depth, nearer, dpdx(v.uv), 0.5);
    textureStore(marks, vec2i(v.uv), textureLoad(marks, textureDimensions(depth, 0)));
    if !front { discard; }
    return shade(look(picture, smoothly, v) * lit);
}
//// common.wgsl
export struct Varyings {
    @builtin(position) @invariant place: vec4f,
    @location(0) @interpolate(linear, centroid) uv: vec2f,
    @location(1) @interpolate(flat) layer: u32,
}
export fn tint(color: vec4f) -> vec4f { return saturate(color.bgra); }
