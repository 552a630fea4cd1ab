// What happens between and after the stages of a draw. Both sides use one rasteriser, so even
// interpolated values must be equal.
import {
    buffer,
    COVERING_TRIANGLE,
    dispatch,
    draw,
    job,
    output,
    target,
    vertexInput,
} from "../job.mjs";
import { times } from "../random.mjs";
import { FORMATS } from "../types.mjs";

const SIZE = [16, 16];
const floats = (values) => values.map((x) => FORMATS.f32.toWord(Math.fround(x)));
const color = (name = "color", format = "rgba32float") => target(name, format, SIZE);

// Two triangles that overlap, wind opposite ways and lie at a slant.
const CORNERS = `
const CORNERS = array(vec4(-0.9, -0.8, 0.1, 1), vec4(1.8, -1.2, 1.6, 2), vec4(-1.5, 2.7, 0.9, 3),
                      vec4(0.9, 0.9, 0.2, 1), vec4(1.2, -1.9, 0.5, 2), vec4(-0.8, 0.3, 0.7, 1));`;
const TWO_TRIANGLES = `${CORNERS}
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return CORNERS[index]; }`;

function drawJob(name, code, { resources = [color()], enables, constants = {}, ...step } = {}) {
    return job(`render/${name}`, {
        code,
        resources,
        enables,
        constants,
        steps: [draw({ vertices: 6, ...step })],
    });
}

// Draws to four samples a pixel, and copies every sample to the output.
function multisampledJob(name, code, options) {
    const type = "texture_multisampled_2d<f32>";
    const copy = `
@compute @workgroup_size(16) fn main(@builtin(global_invocation_id) id: vec3u) {
    let value = bitcast<vec4u>(textureLoad(color, id.xy, id.z));
    for (var i = 0u; i < 4; i++) { output[((id.y * 16 + id.x) * 4 + id.z) * 4 + i] = value[i]; }
}`;
    const resources = [
        target("color", "rgba16float", SIZE, { type, samples: 4, saved: false }),
        output(16 * 16 * 16),
    ];
    const made = drawJob(name, code + copy, { resources, ...options });
    return { ...made, steps: [...made.steps, dispatch(1, 16, 4)] };
}

function interpolated(attribute) {
    return `${CORNERS}
struct Varyings { @builtin(position) @invariant position: vec4f, @location(3) ${attribute} value: vec4f }
@vertex fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    return Varyings(CORNERS[index], CORNERS[5 - index] + f32(index));
}
@fragment fn fragment(in: Varyings) -> @location(0) vec4f { return in.value; }`;
}

const VARYING_TYPES = `${CORNERS}
struct Out {
    @location(5) @interpolate(flat) signed: vec2i, @location(0) half: vec3h, @builtin(position) position: vec4f,
    @location(1) @interpolate(flat) unsigned: u32, @location(2) unread: f32,
}
struct Targets { @location(1) signed: vec4i, @location(0) color: vec4h, @location(2) unsigned: u32 }
@vertex fn vertex(@builtin(vertex_index) index: u32) -> Out {
    return Out(vec2(-1 - i32(index), 2147483647), vec3h(CORNERS[index].xyz), CORNERS[index], ~index, 1);
}
@fragment fn fragment(@location(1) @interpolate(flat) unsigned: u32, @location(0) half: vec3h,
                      @location(5) @interpolate(flat) signed: vec2i) -> Targets {
    return Targets(signed.xyyx, vec4(half, 1), unsigned);
}`;

const FRAGMENT_INPUTS = `${TWO_TRIANGLES}
struct Targets { @location(0) position: vec4f, @location(1) facts: vec4u }
@fragment fn fragment(@builtin(position) position: vec4f, @builtin(front_facing) front: bool,
                      @builtin(primitive_index) primitive: u32) -> Targets {
    return Targets(position, vec4(u32(front), primitive, 1, 1));
}`;

const DERIVATIVES = ["dpdx", "dpdy", "fwidth"].flatMap((name) => [
    name,
    `${name}Coarse`,
    `${name}Fine`,
]);

// Whole numbers keep the differences exact.
const derivativesOf = (names) => `${COVERING_TRIANGLE}
@fragment fn fragment(@builtin(position) position: vec4f) {
    let p = floor(position.xy);
    let v = vec3(p.x * p.y, p.x * p.x - p.y * 3, 7 - p.y * p.y * p.x);
    let at = u32(p.y * 16 + p.x) * ${names.length};
    ${names.map((name, at) => `output[at + ${at}] = u32(1e6 + dot(${name}(v), vec3(1, 3, 5)) + 7 * ${name}(v.x));`).join("\n    ")}
}`;

// A discarded invocation goes on as a helper: it serves derivatives, and writes nothing.
const DISCARD = `${COVERING_TRIANGLE}
fn thin_out(pixel: vec2u) -> f32 {
    for (var i = 0u; i < 3; i++) { if (pixel.x * 3 + pixel.y) % 7 == i { discard; } }
    return f32(pixel.x * pixel.y);
}
@fragment fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    let at = (pixel.y * 16 + pixel.x) * 2;
    output[at] = 1;
    let value = thin_out(pixel);
    let slope = vec2(dpdxFine(value), dpdyFine(value));
    output[at + 1] = 2;
    atomicAdd(&survivors, 1);
    if pixel.y == 3 { discard; }
    return vec4(slope, value, 1);
}`;

// The depth that is written is clamped to the viewport's range.
const DEPTH = `${TWO_TRIANGLES}
struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
@fragment fn fragment(@builtin(position) position: vec4f) -> Out {
    return Out(position, position.z + (position.x - 9) / 16);
}`;

const SAMPLES = `${TWO_TRIANGLES}
struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
@fragment fn fragment(@builtin(position) position: vec4f, @builtin(sample_mask) mask: u32) -> Out {
    return Out(vec4(position.xy, f32(mask), 1), u32(position.x));
}
@fragment fn each_sample(@builtin(sample_index) index: u32) -> @location(0) vec4f { return vec4(f32(index + 1)); }
@fragment fn sample_position(@builtin(position) position: vec4f, @builtin(sample_index) index: u32) -> @location(0) vec4f {
    return vec4(position.xy, f32(index), 1);
}`;

const CLIPPING = `${CORNERS}
struct Out { @builtin(position) position: vec4f, @builtin(clip_distances) distances: array<f32, 2> }
@vertex fn vertex(@builtin(vertex_index) index: u32) -> Out {
    let corner = CORNERS[index];
    return Out(corner, array(corner.x + 0.5, 0.6 - corner.y));
}
@fragment fn fragment() -> @location(0) vec4f { return vec4(1); }`;

const DUAL_SOURCE = `${TWO_TRIANGLES}
struct Out { @location(0) @blend_src(1) weight: vec4f, @location(0) @blend_src(0) color: vec4f }
@fragment fn fragment(@builtin(position) position: vec4f) -> Out { return Out(position.yxzw / 16, position); }`;

const VERTEX_INPUTS = `
struct Vertex { @location(2) corner: vec2f, @location(0) tint: vec3f, @builtin(instance_index) instance: u32 }
struct Out { @builtin(position) position: vec4f, @location(0) color: vec4f }
override lift = 0.0;
@vertex fn vertex(in: Vertex, @location(5) shift: vec2i, @location(1) weight: u32, @location(3) half: vec2h,
                  @builtin(vertex_index) index: u32) -> Out {
    let position = vec4(in.corner * zoom + vec2f(shift) / 4 + lift, 0, 1);
    return Out(position, vec4(in.tint * f32(weight) + vec3(vec2f(half), 0), f32(index + 10 * in.instance)));
}
@fragment fn fragment(in: Out) -> @location(0) vec4f { return in.color + lift + zoom; }`;

function vertexInputsJob() {
    const resources = [
        color(),
        buffer("zoom", "uniform", "f32", floats([0.5]), { group: 1, binding: 4 }),
        vertexInput("corner", 2, "float32x2", floats([9, 9, -1, -1, 1, -0.7, 0.1, 1])),
        vertexInput("tint", 0, "float32x3", floats(times(12, (at) => at / 4))),
        vertexInput(
            "half",
            3,
            "float16x2",
            times(4, (at) => 0x3c004000 + at * 0x01000100),
        ),
        vertexInput(
            "shift",
            5,
            "sint32x2",
            [9, 9, 9, 9, -2, -2, 2, 1].map((x) => x >>> 0),
            "instance",
        ),
        vertexInput("weight", 1, "uint32", [9, 9, 2, 3], "instance"),
    ];
    const range = { vertices: 3, firstVertex: 1, instances: 2, firstInstance: 2 };
    return drawJob("vertex inputs", VERTEX_INPUTS, {
        resources,
        enables: ["f16"],
        constants: { lift: 0.125 },
        ...range,
    });
}

export function* renderJobs({ quick }) {
    const samplings = ["perspective", "linear"].flatMap((kind) => [
        kind,
        `${kind}, centroid`,
        `${kind}, sample`,
    ]);
    for (const how of quick
        ? ["linear, centroid", "perspective, sample", "flat"]
        : [...samplings, "flat", "flat, first"])
        yield multisampledJob(`interpolation ${how}`, interpolated(`@interpolate(${how})`));
    yield drawJob("interpolation by default", interpolated(""));
    for (const topology of ["point-list", "line-strip"])
        yield drawJob(topology, interpolated(""), { topology });
    yield drawJob("varying types", VARYING_TYPES, {
        enables: ["f16"],
        resources: [
            color("color", "rgba16float"),
            color("signed", "rgba32sint"),
            color("unsigned", "r32uint"),
        ],
        colors: ["color", "signed", "unsigned"],
    });
    yield drawJob("fragment inputs", FRAGMENT_INPUTS, {
        enables: ["primitive_index"],
        resources: [color(), color("facts", "rgba32uint")],
        colors: ["color", "facts"],
    });
    const depth = target("depth", "depth32float", SIZE);
    yield drawJob("derivatives", derivativesOf(DERIVATIVES), {
        resources: [depth, output(256 * DERIVATIVES.length)],
        colors: [],
        depth: "depth",
        vertices: 3,
    });
    const survivors = buffer("survivors", "storage, read_write", "atomic<u32>", [0]);
    yield drawJob("discard", DISCARD, {
        resources: [color(), output(512), survivors],
        vertices: 3,
    });
    yield drawJob("frag_depth", DEPTH, { resources: [color(), depth], depth: "depth" });
    const farther = DEPTH.replace("(frag_depth)", "(frag_depth, greater)").replace(
        "(position.x - 9)",
        "position.x",
    );
    yield drawJob("frag_depth greater", farther, { resources: [color(), depth], depth: "depth" });
    for (const fragment of ["fragment", "each_sample", "sample_position"])
        yield multisampledJob(`samples in ${fragment}`, SAMPLES, { fragment });
    yield drawJob("clip distances", CLIPPING, { enables: ["clip_distances"] });
    yield drawJob("dual-source blending", DUAL_SOURCE, {
        enables: ["dual_source_blending"],
        dualSource: true,
    });
    yield vertexInputsJob();
}
