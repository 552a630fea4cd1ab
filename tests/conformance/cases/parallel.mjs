// What invocations do together or are told: atomics, subgroups, built-in values and overrides.
import { buffer, dispatch, job, output } from "../job.mjs";
import { times } from "../random.mjs";
import { plain, storedWords } from "../types.mjs";
import { programJob } from "./programs.mjs";

const UPDATES = ["Add", "Sub", "Max", "Min", "And", "Or", "Xor"].map((name) => `atomic${name}`);

// A cell that only one invocation uses shows what each function returns. Those that all use end with
// the same value in any order.
function atomicsJob(scalar, space) {
    const type = `array<atomic<${scalar}>, 48>`;
    const edge = (index) => `bitcast<${scalar}>(EDGES[(${index}) % 5])`;
    const put = (value) => `put(bitcast<u32>(${value}));`;
    const code = `
${space === "workgroup" ? `var<workgroup> cells: ${type};` : ""}
const EDGES = array(1u, 0x7fffffff, 0x80000000, 0xffffffff, 0x0ff0);
fn run(lane: u32) {
    let own = &cells[16 + cursor / SLICE];
    atomicStore(own, ${edge("lane")});
    ${[...UPDATES, "atomicExchange"].map((name, at) => put(`${name}(own, ${edge(`lane / 2 + ${at}`)})`)).join("\n    ")}
    let failed = atomicCompareExchangeWeak(own, atomicLoad(own) + 1, 5);
    ${put("failed.old_value")}
    put(u32(failed.exchanged));
    while !atomicCompareExchangeWeak(own, failed.old_value, 6).exchanged {}
    ${put("atomicLoad(own)")}
    ${UPDATES.map((name, at) => `${name}(&cells[${at}], ${edge("lane")} + ${scalar}(lane));`).join("\n    ")}
    workgroupBarrier();
    ${space === "workgroup" ? put("atomicLoad(&cells[lane])") : ""}
}`;
    const cells = buffer(
        "cells",
        "storage, read_write",
        type,
        times(48, () => 0xf0f0f0ff),
    );
    return programJob(`atomics/${space} ${scalar}`, code, space === "storage" ? [cells] : []);
}

const SUBGROUP_NUMBERS = [
    ..."Add ExclusiveAdd InclusiveAdd Max Min BroadcastFirst"
        .split(" ")
        .map((name) => `subgroup${name}(v)`),
    ..."Mul ExclusiveMul InclusiveMul".split(" ").map((name) => `subgroup${name}(small)`),
    "subgroupBroadcast(v, 3)",
    "subgroupBroadcast(v, 1u)",
    "subgroupShuffle(v, (id * 3) % size)",
    "subgroupShuffle(v, i32(id / 2))",
    "subgroupShuffleXor(v, 1)",
    "quadBroadcast(v, 2)",
    "quadBroadcast(v, 1u)",
    "quadSwapX(v)",
    "quadSwapY(v)",
    "quadSwapDiagonal(v)",
];
const SUBGROUP_BITS = ["subgroupAnd(v)", "subgroupOr(v)", "subgroupXor(v)"];

// A shuffle from outside the subgroup is indeterminate, so those invocations keep their own value.
function subgroupJob(type) {
    const calls = [
        ...SUBGROUP_NUMBERS,
        ...(type.scalar.startsWith("f") ? [] : SUBGROUP_BITS),
        "select(v, subgroupShuffleUp(v, 2), id >= 2)",
        "select(v, subgroupShuffleDown(v, 3), id + 3 < size)",
    ];
    const puts = (call) =>
        `{ let r = ${call}; ${storedWords(type, "r")
            .map((word) => `put(${word});`)
            .join(" ")} }`;
    const offsets = type.count > 1 ? ` + ${type.name}(${times(type.count, (at) => at)})` : "";
    return invocationsJob(
        `subgroups/${type.name}`,
        `
    let v = ${type.name}(${type.scalar}(i32(lane * 5 % 7) - 3))${offsets};
    let small = ${type.name}(${type.scalar}(1 + u32(lane % 3 == 1)));
    ${calls.map(puts).join("\n    ")}`,
    );
}

function invocationsJob(name, body) {
    const code = `
var<private> cursor: u32;
fn put(value: u32) { output[cursor] = value; cursor++; }
@compute @workgroup_size(32) @diagnostic(off, subgroup_uniformity)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(subgroup_invocation_id) id: u32,
        @builtin(subgroup_size) size: u32, @builtin(subgroup_id) subgroup: u32,
        @builtin(num_subgroups) subgroups: u32) {
    cursor = lane * 96;
    ${body}
}`;
    return job(name, { enables: ["f16", "subgroups"], code, resources: [output(32 * 96)] });
}

const VOTES = `
    put(id); put(size); put(subgroup); put(subgroups);
    put(u32(subgroupElect()));
    put(u32(subgroupAll(lane < 12)) + 2 * u32(subgroupAny(lane == 9)));
    let ballot = subgroupBallot(lane % 3 == 0);
    put(ballot.x); put(ballot.y | ballot.z | ballot.w);
    if lane % 4 != 0 { put(subgroupAdd(lane)); put(subgroupBroadcastFirst(lane)); put(u32(subgroupElect())); }`;

const INVOCATION_IDS = `
struct Ids { @builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u }
fn digits(v: vec3u) -> u32 { return dot(v, vec3(1, 100, 10000)); }
@compute @workgroup_size(3, 2, 2)
fn main(ids: Ids, @builtin(global_invocation_id) global: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) lane: u32, @builtin(global_invocation_index) index: u32,
        @builtin(workgroup_index) group: u32) {
    let at = 4 * (global.x + 6 * (global.y + 6 * global.z));
    output[at] = digits(ids.local);
    output[at + 1] = digits(ids.group);
    output[at + 2] = digits(groups);
    output[at + 3] = digits(vec3(lane, group, index));
}`;

const BUFFER_VIEWS = `
struct Record { tag: u32, at: vec3f, rest: array<vec2u> }
fn room(p: ptr<storage, buffer, read_write>) -> u32 { return bufferLength(p); }
fn narrowed(p: ptr<storage, buffer<64>, read_write>) -> u32 { return room(p); }
fn run(lane: u32) {
    put(room(&bytes) + narrowed(&bytes) * 1000);
    put(*bufferView<u32>(&bytes, lane * 3));
    let record = bufferView<Record>(&bytes, 16 * (lane % 3));
    put(record.tag + arrayLength(&record.rest) * 1000 + record.rest[1].y * 1000000);
    let window = bufferArrayView<array<u32>>(&bytes, 8, 4 + lane * 4);
    put(arrayLength(window) + window[lane] * 1000);
    *bufferView<vec2u>(&bytes, 128 + cursor / SLICE * 8) = vec2(lane, 7);
}`;

const OVERRIDES = `
override width = 4u;
@id(7) override scale: f32 = 1.5;
override half: f16 = 2;
override shift: i32 = -3;
override fancy = false;
override cells = width * 2 + 1;
override root = sqrt(scale * 6) + f32(shift);
override chosen = select(shift, i32(root), fancy && width > 2);
override height = u32(max(scale, 1));
var<private> start = vec2(chosen, shift * 2);
var<workgroup> staged: array<u32, cells>;
var<workgroup> tail: array<vec2u, width + 1>;

@compute @workgroup_size(width, height)
fn main(@builtin(local_invocation_index) lane: u32) {
    if lane == 0 { staged[cells - 1] = 5; }
    workgroupBarrier();
    let values = array(cells, u32(root + 100.5), u32(chosen), u32(start.x + start.y), u32(half * 4),
                       staged[lane + 1000], staged[lane] + tail[lane].y, u32(fancy));
    for (var i = 0u; i < 8; i++) { output[lane * 8 + i] = values[i]; }
}`;

export function* parallelJobs({ quick }) {
    for (const scalar of ["i32", "u32"])
        for (const space of ["storage", "workgroup"]) yield atomicsJob(scalar, space);
    for (const scalar of ["i32", "u32", "f32", "f16"])
        for (const width of quick ? [1] : [1, 3]) yield subgroupJob(plain(scalar, width));
    yield invocationsJob("subgroups/votes", VOTES);
    yield job("builtins/invocation ids", {
        code: INVOCATION_IDS,
        resources: [output(4 * 144)],
        steps: [dispatch(2, 3, 2)],
    });
    yield programJob("builtins/buffer views", BUFFER_VIEWS, [
        buffer(
            "bytes",
            "storage, read_write",
            "buffer<400>",
            times(100, (at) => at),
        ),
    ]);
    const settings = {
        defaults: {},
        given: { width: 6, 7: 24, half: 0.25, shift: 9, fancy: 1 },
        "derived ones given": { width: 3, cells: 20, root: -50, height: 2, fancy: 1 },
    };
    for (const [name, constants] of Object.entries(settings))
        yield job(`overrides/${name}`, {
            enables: ["f16"],
            code: OVERRIDES,
            resources: [output(8 * 144)],
            constants,
        });
}
