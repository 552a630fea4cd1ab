// Runs jobs on Dawn, in the process that reference.mjs starts.
import { mipSize, texelBytes } from "./job.mjs";

const { create, globals } = await import(process.env.GREBE_DAWN);
const { GPUBufferUsage: BUFFER, GPUTextureUsage: TEXTURE, GPUShaderStage: STAGE } = globals;
const FEATURES = [
    "shader-f16",
    "subgroups",
    "dual-source-blending",
    "clip-distances",
    "primitive-index",
    "float32-filterable",
    "float32-blendable",
    "bgra8unorm-storage",
];
const ROW_PITCH = 256;

// With these off, Tint clamps indices in the shader, as Grebe does.
const ROBUSTNESS = "vulkan_use_buffer_robust_access_2,vulkan_use_image_robust_access_2";
// Exported so that it is never collected, which would end the device.
export const gpu = create([
    "enable-dawn-features=allow_unsafe_apis",
    `disable-dawn-features=${ROBUSTNESS}`,
]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: FEATURES });

function createBuffer(words, usage) {
    const all = usage | BUFFER.COPY_SRC | BUFFER.COPY_DST;
    const buffer = device.createBuffer({ size: words.length * 4, usage: all });
    device.queue.writeBuffer(buffer, 0, Uint32Array.from(words));
    return buffer;
}

function createTexture(resource) {
    const { format, shape, size, mips, samples, words } = resource;
    const texture = device.createTexture({
        format,
        size,
        dimension: shape === "1d" || shape === "3d" ? shape : "2d",
        mipLevelCount: mips,
        sampleCount: samples,
        usage:
            TEXTURE.COPY_SRC |
            TEXTURE.COPY_DST |
            TEXTURE.TEXTURE_BINDING |
            (resource.access ? TEXTURE.STORAGE_BINDING : 0) |
            (resource.target ? TEXTURE.RENDER_ATTACHMENT : 0),
    });
    for (let mipLevel = 0, offset = 0; words && mipLevel < mips; mipLevel++) {
        const [width, height, depth] = mipSize(resource, mipLevel);
        const layout = { offset, bytesPerRow: width * texelBytes(format), rowsPerImage: height };
        const bytes = Uint32Array.from(words);
        device.queue.writeTexture({ texture, mipLevel }, bytes, layout, [width, height, depth]);
        offset += layout.bytesPerRow * height * depth;
    }
    return texture;
}

function textureLayout({ type, format, shape: viewDimension, access, samples }) {
    if (access) {
        const names = { read: "read-only", write: "write-only", read_write: "read-write" };
        return { storageTexture: { access: names[access], format, viewDimension } };
    }
    const float = samples > 1 ? "unfilterable-float" : "float";
    const sampleType = type.includes("depth") ? "depth" : (format.match(/[su]int/)?.[0] ?? float);
    return { texture: { sampleType, viewDimension, multisampled: samples > 1 } };
}

// Each gives the object, and for a bound one its view and its entry in a layout.
const CREATORS = {
    buffer({ words, space, saved }) {
        const object = createBuffer(words, BUFFER.STORAGE | BUFFER.UNIFORM);
        const type = space === "uniform" ? space : saved ? "storage" : "read-only-storage";
        return { object, view: { buffer: object }, layout: { buffer: { type } } };
    },
    vertex: ({ words }) => ({ object: createBuffer(words, BUFFER.VERTEX) }),
    texture(resource) {
        const object = createTexture(resource);
        const view = object.createView({ dimension: resource.shape });
        if (resource.type === "texture_external")
            return { object, view, layout: { externalTexture: {} } };
        return { object, view, layout: resource.type && textureLayout(resource) };
    },
    sampler({ filter, wrap, compare }) {
        const view = device.createSampler({
            minFilter: filter,
            magFilter: filter,
            mipmapFilter: filter,
            addressModeU: wrap,
            addressModeV: wrap,
            addressModeW: wrap,
            compare,
        });
        const type = compare ? "comparison" : filter === "linear" ? "filtering" : "non-filtering";
        return { view, layout: { sampler: { type } } };
    },
};

// Binds all that is not a target of the step, and returns the layout.
function bind(pass, step, resources) {
    const targets = [...(step.colors ?? []), step.depth];
    const bound = resources.filter(({ name, layout }) => layout && !targets.includes(name));
    const bindGroupLayouts = [];
    for (let group = 0; bound.some((resource) => resource.group >= group); group++) {
        const members = bound.filter((resource) => resource.group === group);
        const layout = device.createBindGroupLayout({
            entries: members.map(({ binding, saved, layout }) => ({
                binding,
                visibility: step.compute
                    ? STAGE.COMPUTE
                    : STAGE.FRAGMENT | (saved ? 0 : STAGE.VERTEX),
                ...layout,
            })),
        });
        const entries = members.map(({ binding, view }) => ({ binding, resource: view }));
        pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
        bindGroupLayouts.push(layout);
    }
    return device.createPipelineLayout({ bindGroupLayouts });
}

function encodeDispatch(encoder, step, stage, resources) {
    const pass = encoder.beginComputePass();
    const layout = bind(pass, step, resources);
    pass.setPipeline(device.createComputePipeline({ layout, compute: stage(step.compute) }));
    pass.dispatchWorkgroups(...step.groups);
    pass.end();
}

function vertexLayout({ location, format, step, stride }) {
    const attributes = [{ shaderLocation: location, format, offset: 0 }];
    return { arrayStride: stride, stepMode: step, attributes };
}

function encodeDraw(encoder, step, stage, resources) {
    const named = (name) => resources.find((resource) => resource.name === name);
    const colors = step.colors.map(named);
    const depth = step.depth && named(step.depth);
    const inputs = resources.filter(({ kind }) => kind === "vertex");
    const pass = encoder.beginRenderPass({
        colorAttachments: colors.map(({ view }) => ({ view, loadOp: "clear", storeOp: "store" })),
        depthStencilAttachment: depth && {
            view: depth.view,
            depthLoadOp: "clear",
            depthClearValue: 0.5,
            depthStoreOp: "store",
        },
    });
    const factors = { srcFactor: "src1", dstFactor: "one-minus-src1" };
    const blend = step.dualSource && { color: factors, alpha: factors };
    pass.setPipeline(
        device.createRenderPipeline({
            layout: bind(pass, step, resources),
            vertex: { ...stage(step.vertex), buffers: inputs.map(vertexLayout) },
            fragment: {
                ...stage(step.fragment),
                targets: colors.map(({ format }) => ({ format, blend })),
            },
            depthStencil: depth && {
                format: depth.format,
                depthWriteEnabled: true,
                depthCompare: "less",
            },
            multisample: { count: (colors[0] ?? depth).samples },
            primitive: { topology: step.topology },
        }),
    );
    inputs.forEach(({ object }, slot) => pass.setVertexBuffer(slot, object));
    pass.draw(step.vertices, step.instances, step.firstVertex, step.firstInstance);
    pass.end();
}

// Records a copy of the resource, and returns a function that gives its words once that has run.
function encodeSave(encoder, { kind, object, format, size }) {
    const rows = kind === "buffer" ? 1 : size[1] * size[2];
    const rowBytes = kind === "buffer" ? object.size : size[0] * texelBytes(format);
    const bytesPerRow = Math.ceil(rowBytes / ROW_PITCH) * ROW_PITCH;
    const usage = BUFFER.MAP_READ | BUFFER.COPY_DST;
    const buffer = device.createBuffer({ size: rows * bytesPerRow, usage });
    if (kind === "buffer") encoder.copyBufferToBuffer(object, 0, buffer, 0, rowBytes);
    else
        encoder.copyTextureToBuffer(
            { texture: object },
            { buffer, bytesPerRow, rowsPerImage: size[1] },
            size,
        );
    return async () => {
        await buffer.mapAsync(globals.GPUMapMode.READ);
        const padded = new Uint32Array(buffer.getMappedRange());
        const words = Array.from(padded).filter((_, at) => (at * 4) % bytesPerRow < rowBytes);
        buffer.destroy();
        return words;
    };
}

// Dawn zeroes a variable that is declared in a loop only the first time round, so it is told to.
function withZeroValues(source) {
    return source.replace(/(?<!\) )\bvar (\w+): ([^;=]+);/g, "var $1 = $2();");
}

async function runOnDawn({ source, resources: described, steps, constants }) {
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code: withZeroValues(source) });
    const stage = (entryPoint) => ({ module, entryPoint, constants });
    const resources = described.map((each) => ({ ...each, ...CREATORS[each.kind](each) }));
    const encoder = device.createCommandEncoder();
    for (const step of steps)
        (step.compute ? encodeDispatch : encodeDraw)(encoder, step, stage, resources);
    const saves = resources
        .filter(({ saved }) => saved)
        .map((each) => [each.name, encodeSave(encoder, each)]);
    if (steps.length) device.queue.submit([encoder.finish()]);
    const error = await device.popErrorScope();
    if (error) return { error: error.message };
    const saved = {};
    for (const [name, read] of saves) saved[name] = await read();
    for (const { object } of resources) object?.destroy();
    return { saved };
}

// Says for each one-line statement whether Tint accepts it in a function.
async function tintAccepts(statements) {
    const verdicts = [];
    while (verdicts.length < statements.length) {
        const lines = statements.slice(verdicts.length, verdicts.length + 16);
        device.pushErrorScope("validation");
        device.createShaderModule({ code: `enable f16; fn f() { ${lines.join("\n")} }` });
        const error = await device.popErrorScope();
        const accepted = error ? error.message.match(/:(\d+):\d+ error/)[1] - 1 : lines.length;
        verdicts.push(...Array(accepted).fill(true), ...(error ? [false] : []));
    }
    return verdicts;
}

const SERVICES = { runOnDawn, tintAccepts, adapterName: () => adapter.info.device };
process.on("message", async ([name, argument]) => process.send(await SERVICES[name](argument)));
process.on("disconnect", () => process.exit(0));
process.send("ready");
