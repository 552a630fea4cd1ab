// The files in ../programs. Each defines run(lane), which two workgroups of 16 invocations call, and
// in which put() appends to the invocation's share of the output.
import { readdirSync, readFileSync } from "node:fs";
import { dispatch, input, job, output } from "../job.mjs";
import { times } from "../random.mjs";

const SLICE = 96;
const FRAME = `
const SLICE = ${SLICE}u;
var<private> cursor: u32;
fn put(value: u32) { output[cursor] = value; cursor++; }
fn put_i(value: i32) { put(bitcast<u32>(value)); }
fn put_f(value: f32) { put(select(bitcast<u32>(value), 0, value == 0)); }
// The number itself, but unknown to the compiler.
fn n(value: i32) -> i32 { return input[value]; }

@compute @workgroup_size(16)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    cursor = id.x * SLICE;
    run(lane);
}`;

export function programJob(name, text, resources = []) {
    const enables = [...text.matchAll(/^enable (\w+);/gm)].map(([, word]) => word);
    const describe = (index) =>
        `put number ${index % SLICE} of invocation ${Math.floor(index / SLICE)}`;
    return job(name, {
        enables,
        code: text.replace(/^enable \w+;/gm, "") + FRAME,
        resources: [
            input(
                times(64, (at) => at),
                "array<i32>",
            ),
            output(32 * SLICE, { describe }),
            ...resources,
        ],
        steps: [dispatch(2)],
    });
}

export function* programJobs() {
    const folder = new URL("../programs/", import.meta.url);
    for (const file of readdirSync(folder).sort())
        yield programJob(
            `program/${file.replace(".wgsl", "")}`,
            readFileSync(new URL(file, folder), "utf8"),
        );
}
