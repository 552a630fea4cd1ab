// Every texture function on every type of texture that it takes. Each pixel of an 8x8 target, or each
// of 64 invocations, makes every call with coordinates of its own.
import {
    COVERING_TRIANGLE,
    dispatch,
    draw,
    job,
    mipSize,
    output,
    sampler,
    target,
    texelBytes,
    texture,
} from "../job.mjs";
import { Random, times } from "../random.mjs";

const SHAPES = {
    "1d": { size: [8, 1, 1], axes: 1, mips: 1 },
    "2d": { size: [16, 8, 1], axes: 2, mips: 3 },
    "2d-array": { size: [16, 8, 3], axes: 2, mips: 3 },
    "3d": { size: [16, 8, 4], axes: 3, mips: 3 },
    cube: { size: [8, 8, 6], axes: 3, mips: 3 },
    "cube-array": { size: [8, 8, 12], axes: 3, mips: 3 },
};
const SAMPLED = { f32: "rgba8unorm", i32: "rgba8sint", u32: "rgba16uint", depth: "depth16unorm" };
const STORAGE_FORMATS = [
    "rgba8unorm",
    "rgba8snorm",
    "rgba8uint",
    "rgba8sint",
    "bgra8unorm",
    ...["rgba16", "r32", "rg32", "rgba32"].flatMap((prefix) =>
        ["uint", "sint", "float"].map((kind) => prefix + kind),
    ),
];

const suffix = (shape) => shape.replace("-", "_");
const scalarOf = (format) => ({ uint: "u32", sint: "i32" })[format.slice(-4)] ?? "f32";
const first = (axes, vector) => `${vector}.${"xyz".slice(0, axes)}`;
const call = (name, ...operands) => `${name}(${operands.flat().join(", ")})`;

// No word is infinite, subnormal or not a number, either as an f32 or as two f16.
function filled(name, shape, format, options) {
    const description = { shape, format, ...SHAPES[shape], ...options };
    const texels = times(description.mips, (mip) =>
        mipSize(description, mip).reduce((a, b) => a * b),
    );
    const random = new Random(format);
    const word = () =>
        (format.endsWith("float") ? (random.word() & 0xbfffbfff) | 0x10001000 : random.word()) >>>
        0;
    return texture(name, {
        ...description,
        words: times((texels.reduce((a, b) => a + b) * texelBytes(format)) / 4, word),
    });
}

// Texel coordinates, layers and levels stay in bounds, where WGSL defines the result. The layer that
// is sampled does not, since that is clamped.
function probeJob(name, stage, calls, resources, { before = [], more = "", after = "" } = {}) {
    const stores = calls.map((text, at) => `    keep(at + ${at * 4}, vec4(${widened(text)}));`);
    const code = `${COVERING_TRIANGLE}${more}
fn keep(at: u32, value: vec4u) { for (var i = 0u; i < 4; i++) { output[at + i] = value[i]; } }
fn probe(pixel: vec2u) {
    let at = (pixel.y * 8 + pixel.x) * ${calls.length * 4};
    let p = vec2f(pixel);
    let place = vec3(p.x * 0.21 - 0.33, p.y * 0.17 - 0.41 + p.x * 0.02, (p.x - p.y) * 0.13 + 0.05);
    let texel = vec3(pixel.x % 4, pixel.y % 2, 0);
    let level = pixel.y % 3;
    let layer = i32(pixel.x) - 2;
    let reference = p.y / 8;
${stores.join("\n")}
    ${after}
}
@fragment fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    probe(vec2u(position.xy));
    return vec4(1);
}
${stage === "compute" ? "@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) { probe(id.xy); }" : ""}`;
    const describe = (index) =>
        `${calls[(index >> 2) % calls.length]} at pixel ${Math.floor(index / 4 / calls.length)}`;
    return job(`texture/${name} in ${stage}`, {
        code,
        resources: [
            ...resources,
            output(64 * 4 * calls.length, { describe }),
            target("color", "rgba8unorm", [8, 8], { saved: false }),
        ],
        steps: [...before, stage === "compute" ? dispatch(1) : draw()],
    });
}

// A call is written after the shape of its result: "4 textureLoad(...)".
function widened(text) {
    const count = Number(text[0]);
    return [
        `bitcast<${count > 1 ? `vec${count}u` : "u32"}>(${text.slice(2)})`,
        ...Array(4 - count).fill("0u"),
    ];
}

function queries(shape, hasMips) {
    const count = shape.startsWith("cube") ? 2 : SHAPES[shape].axes;
    const levels = shape === "1d" ? ["0"] : ["level", "i32(level)", "1"];
    return [
        `${count} textureDimensions(t)`,
        ...(shape.endsWith("array") ? ["1 textureNumLayers(t)"] : []),
        ...(hasMips
            ? [
                  "1 textureNumLevels(t)",
                  ...levels.map((level) => `${count} textureDimensions(t, ${level})`),
              ]
            : []),
    ];
}

// The same texel, in unsigned and in signed numbers.
function addresses(shape, texel) {
    const { axes } = SHAPES[shape];
    const layer = (text) => (shape.endsWith("array") ? [text] : []);
    return [
        [first(axes, texel), ...layer("i32(level)")],
        [first(axes, `vec3i(${texel})`), ...layer("level")],
    ];
}

function sampledCalls(shape, kind, stage) {
    const { axes } = SHAPES[shape];
    const depth = kind === "depth";
    const cube = shape.startsWith("cube");
    const width = depth ? 1 : 4;
    const where = (layer) => [first(axes, "place"), ...(shape.endsWith("array") ? [layer] : [])];
    const offset = cube || axes === 1 ? [] : [first(axes, "vec3(-8, 7, 1)")];
    const calls = queries(shape, true);
    const sample = (count, name, head, ...tail) =>
        calls.push(
            `${count} ${call(name, head, where("layer"), tail)}`,
            `${count} ${call(name, head, where("pixel.x"), tail, offset)}`,
        );
    const filtered = ["t", depth ? "nearest" : "linear"];

    if (!cube) {
        const levels = axes === 1 ? ["0", "0u"] : ["level", "i32(level)"];
        calls.push(
            ...addresses(shape, "texel").map(
                (address, at) => `${width} ${call("textureLoad", "t", address, levels[at])}`,
            ),
        );
    }
    if (axes > 1 && shape !== "3d")
        for (const component of depth ? [[]] : [["0"], ["3u"]])
            sample(4, "textureGather", [...component, "t", "nearest"]);
    if (depth) {
        sample(4, "textureGatherCompare", ["t", "comparing"], "reference");
        sample(1, "textureSampleCompareLevel", ["t", "comparing"], "reference");
        sample(1, "textureSampleLevel", filtered, "level");
        sample(1, "textureSampleLevel", filtered, "i32(level)");
    }
    if (kind === "f32" && axes > 1) {
        sample(4, "textureSampleLevel", filtered, "p.y * 0.4 - 0.3");
        sample(
            4,
            "textureSampleGrad",
            filtered,
            first(axes, "place") + " * 0.2",
            first(axes, "place.zxy") + " * 0.1",
        );
    }
    if (kind === "f32" && shape === "2d")
        calls.push("4 textureSampleBaseClampToEdge(t, linear, place.xy)");
    if (stage === "fragment") {
        if (depth || kind === "f32") sample(width, "textureSample", filtered);
        if (depth) sample(1, "textureSampleCompare", ["t", "comparing"], "reference");
        if (kind === "f32" && axes > 1)
            sample(4, "textureSampleBias", filtered, "p.x * p.x - 20.5");
    }
    return calls;
}

const SAMPLERS = [
    sampler("linear", {}),
    sampler("nearest", { filter: "nearest", wrap: "mirror-repeat" }),
    sampler("comparing", { compare: "less", wrap: "clamp-to-edge" }),
];

function sampledJob(shape, kind, stage) {
    const type =
        kind === "depth" ? `texture_depth_${suffix(shape)}` : `texture_${suffix(shape)}<${kind}>`;
    return probeJob(type, stage, sampledCalls(shape, kind, stage), [
        filled("t", shape, SAMPLED[kind], { type }),
        ...SAMPLERS,
    ]);
}

// Each invocation has a texel to itself, which it reads, writes and reads again.
function storageJob(shape, format, access) {
    const type = `texture_storage_${suffix(shape)}<${format}, ${access}>`;
    const size = shape === "1d" ? [64, 1, 1] : [8, 8, SHAPES[shape].size[2]];
    const own = addresses(
        shape,
        shape === "1d" ? "vec3(pixel.y * 8 + pixel.x)" : "vec3(pixel, level)",
    );
    const loads =
        access === "write" ? [] : own.map((address) => `4 ${call("textureLoad", "t", address)}`);
    const value = `vec4<${scalarOf(format)}>(vec4(place, reference) * ${format.endsWith("int") ? 100 : 1})`;
    const after = [
        access === "read" ? "" : `${call("textureStore", "t", own[format.length % 2], value)};`,
        access === "read_write" ? `textureBarrier(); keep(at, ${widened(loads[0])});` : "",
    ].join(" ");
    const resource = filled("t", shape, format, {
        type,
        access,
        size,
        mips: 1,
        saved: access !== "read",
    });
    const made = probeJob(type, "compute", [...queries(shape, false), ...loads], [resource], {
        after,
    });
    return { ...made, source: made.source.replace(/@fragment[^}]*}/, "") };
}

function multisampledJob(kind) {
    const depth = kind === "depth";
    const type = depth ? "texture_depth_multisampled_2d" : `texture_multisampled_2d<${kind}>`;
    const value = "(position.x + position.y * 3 + f32(index) * 8) / 128";
    const more = `
@fragment fn paint(@builtin(position) position: vec4f, @builtin(sample_index) index: u32)
    -> ${depth ? `@builtin(frag_depth) f32 { return ${value}; }` : `@location(0) vec4<${kind}> { return vec4<${kind}>(vec4(1, 2, 90, 200) * ${value}); }`}`;
    const width = depth ? 1 : 4;
    const calls = [
        "2 textureDimensions(t)",
        "1 textureNumSamples(t)",
        `${width} textureLoad(t, pixel, level)`,
        `${width} textureLoad(t, vec2i(pixel.yx), 3)`,
    ];
    const resource = target("t", SAMPLED[kind], [8, 8], { type, samples: 4, saved: false });
    const paint = draw({
        fragment: "paint",
        ...(depth ? { colors: [], depth: "t" } : { colors: ["t"] }),
    });
    return probeJob(type, "compute", calls, [resource], { more, before: [paint] });
}

function otherJobs() {
    const flat = (name, type) => filled(name, "2d", SAMPLED.f32, { type, mips: 1 });
    const external = [
        "2 textureDimensions(t)",
        "4 textureLoad(t, texel.xy)",
        "4 textureSampleBaseClampToEdge(t, linear, place.xy)",
    ];
    const more = `
fn inner(s: sampler, image: texture_2d<f32>, at: vec2f) -> vec4f {
    let renamed = image;
    return textureSample(renamed, s, at);
}
fn outer(image: texture_2d<f32>, s: sampler, at: vec2f) -> vec4f { return inner(s, image, at * 2); }`;
    const passed = [
        "4 outer(t, linear, place.xy)",
        "4 outer(u, nearest, place.xy)",
        "4 inner(nearest, t, place.yx)",
    ];
    const two = [
        flat("t", "texture_2d<f32>"),
        filled("u", "2d", "rgba16float", { type: "texture_2d<f32>" }),
    ];
    return [
        probeJob("texture_external", "compute", external, [
            flat("t", "texture_external"),
            ...SAMPLERS,
        ]),
        probeJob("arguments", "fragment", passed, [...two, ...SAMPLERS], { more }),
    ];
}

export function* textureJobs({ quick }) {
    for (const shape of Object.keys(SHAPES)) {
        for (const kind of Object.keys(SAMPLED)) {
            if (kind === "depth" && (shape === "1d" || shape === "3d")) continue;
            if (
                quick &&
                shape !== "2d-array" &&
                (shape !== "cube" || kind !== "depth") &&
                kind !== "f32"
            )
                continue;
            for (const stage of quick ? ["fragment"] : ["fragment", "compute"])
                yield sampledJob(shape, kind, stage);
        }
    }
    for (const shape of ["1d", "2d", "2d-array", "3d"]) {
        for (const format of quick || shape !== "2d" ? ["r32float"] : STORAGE_FORMATS) {
            const accesses = format.startsWith("r32")
                ? ["read_write", "read", "write"]
                : format === "bgra8unorm"
                  ? ["write"]
                  : ["write", "read"];
            for (const access of accesses.slice(0, quick ? 1 : 3))
                yield storageJob(shape, format, access);
        }
    }
    // lavapipe promises no multisampled targets of integers.
    for (const kind of ["f32", "depth"]) yield multisampledJob(kind);
    yield* otherJobs();
}
