// Random structs in buffers. Every scalar is read from where it should lie, whole values travel
// between address spaces, and the noise in the padding must survive each store.
import { arrayOf, leavesOf, partsOf, randomWords, TypeMaker } from "../generator/types.mjs";
import { buffer, job, output } from "../job.mjs";
import { Random } from "../random.mjs";
import { SCALARS } from "../types.mjs";

function layoutJob(seed) {
    const random = new Random(`layout ${seed}`);
    const maker = new TypeMaker(random);
    const type = seed % 4 ? maker.struct(28, true) : maker.any(28, true);
    const leaves = leavesOf(type);
    const listed = random.between(5, 7);
    const list = { members: [{ type: { ...leaves[0].type } }, { type: arrayOf(type, listed) }] };
    const reads = ["fixed", "copy"].flatMap((name) =>
        leaves.flatMap(({ type: { scalar }, path }) => SCALARS[scalar].store(name + path)),
    );
    const code = `${maker.declarations.join("\n")}
struct List { head: ${leaves[0].type.name}, items: array<${type.name}> }
var<workgroup> staged: ${type.name};
var<private> kept: ${type.name};
fn through(value: ${type.name}) -> ${type.name} { kept = value; return kept; }
@compute @workgroup_size(1) fn main() {
    let count = arrayLength(&list.items);
    var copy = source[count - ${listed - 1}];
    ${reads.map((word, at) => `output[${at}] = ${word};`).join("\n    ")}
    output[${reads.length}] = count + 100 * arrayLength(&source);
    staged = fixed;
    list.items[0] = staged;
    list.items[1] = source[0];
    ${partsOf(type)
        .map(({ path }) => `list.items[2]${path} = through(copy)${path};`)
        .join("\n    ")}
    list.items[3] = ${type.name}();
    list.items[count + 9] = copy;
}`;
    return job(`layout/${seed}`, {
        enables: ["f16"],
        code,
        resources: [
            buffer("fixed", "uniform", type.name, randomWords(random, type), {
                group: 2,
                binding: 1,
            }),
            buffer(
                "source",
                "storage",
                `array<${type.name}>`,
                randomWords(random, arrayOf(type, 2)),
                { binding: 9 },
            ),
            buffer("list", "storage, read_write", "List", randomWords(random, list)),
            output(reads.length + 1),
        ],
    });
}

export function* layoutJobs({ quick }) {
    for (let seed = 0; seed < (quick ? 8 : 200); seed++) yield layoutJob(seed);
}
