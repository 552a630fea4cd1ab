// A job is a shader, its resources and the steps that run it. Each side answers a job with the
// final words of every writable resource, or with why it refused.
import { times } from "./random.mjs";

// What a shader's output holds wherever the shader does not write.
export const UNWRITTEN = 0xcdcdcdcd;

// A resource that has a `type` is declared in the shader, at the next binding unless it has its own.
export function job(name, { enables = [], resources = [], code, steps = [dispatch(1)], ...rest }) {
    const placed = resources.map((resource, binding) => ({ group: 0, binding, ...resource }));
    const declarations = placed
        .filter(({ type }) => type)
        .map(
            ({ group, binding, space, name, type }) =>
                `@group(${group}) @binding(${binding}) var${space ? `<${space}>` : ""} ${name}: ${type};`,
        );
    const source = [...enables.map((word) => `enable ${word};`), ...declarations, code].join("\n");
    return { name, source, resources: placed, steps, constants: {}, ...rest };
}

export function dispatch(x, y = 1, z = 1, entry = "main") {
    return { compute: entry, groups: [x, y, z] };
}

// `colors` and `depth` name textures, which are cleared to zero and to one half.
export function draw(options) {
    const defaults = { vertex: "vertex", fragment: "fragment", vertices: 3, instances: 1 };
    return { ...defaults, colors: ["color"], firstVertex: 0, firstInstance: 0, ...options };
}

export function buffer(name, space, type, words, options) {
    return { kind: "buffer", name, space, type, words, saved: space.includes("write"), ...options };
}

export function input(words, type = "array<u32>") {
    return buffer("input", "storage", type, words);
}

// `accepts(index, ours, theirs)` may pass words that differ, and `describe(index)` names a word.
export function output(count, options) {
    const words = times(count, () => UNWRITTEN);
    return buffer("output", "storage, read_write", "array<u32>", words, options);
}

// `words` has every mip in turn, tightly packed.
export function texture(name, options) {
    return { kind: "texture", name, shape: "2d", mips: 1, samples: 1, ...options };
}

export function target(name, format, [width, height], options) {
    return texture(name, {
        format,
        size: [width, height, 1],
        target: true,
        saved: true,
        ...options,
    });
}

export function sampler(name, options) {
    const type = options.compare ? "sampler_comparison" : "sampler";
    return { kind: "sampler", name, type, filter: "linear", wrap: "repeat", ...options };
}

// The values of the vertex shader's input at `location`, tightly packed.
export function vertexInput(name, location, format, words, step = "vertex") {
    const [, bits, count = 1] = format.match(/(\d+)(?:x(\d))?$/);
    return { kind: "vertex", name, location, format, words, step, stride: (bits / 8) * count };
}

export function mipSize({ shape, size }, mip) {
    return size.map((extent, axis) => (axis < 2 || shape === "3d" ? extent >> mip || 1 : extent));
}

export function texelBytes(format) {
    if (format.startsWith("depth")) return format === "depth16unorm" ? 2 : 4;
    const [, channels, bits] = format.match(/^([rgba]+)(\d+)/);
    return bits === "10" || bits === "11" ? 4 : (channels.length * bits) / 8;
}

// A vertex shader whose three vertices cover the target.
export const COVERING_TRIANGLE = `
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0.25, 1);
}`;
