// Gives Tint's verdicts in the form that grebe.c gives Grebe's.
import { readFileSync, writeSync } from "node:fs";

const { create } = await import(process.env.GREBE_DAWN);
const FEATURES = [
    "shader-f16",
    "subgroups",
    "subgroup-size-control",
    "dual-source-blending",
    "clip-distances",
    "primitive-index",
];
// Tint analyses uniformity last, so a shader that fails there has passed all else.
const UNIFORMITY = /uniform control flow|to be (subgroup )?uniform/;

// Exported so that it is never collected, which would end the device.
export const gpu = create([]);
const device = await (await gpu.requestAdapter()).requestDevice({ requiredFeatures: FEATURES });
for (const code of readFileSync(0, "utf8").split("\0").slice(0, -1)) {
    device.pushErrorScope("validation");
    device.createShaderModule({ code });
    const error = (await device.popErrorScope())?.message;
    const [, line = 0, text = error?.split("\n")[0]] = error?.match(/:(\d+):\d+ error: (.*)/) ?? [];
    writeSync(3, !error || UNIFORMITY.test(text) ? "ok\n" : `${line}: ${text}\n`);
}
process.exit(0);
