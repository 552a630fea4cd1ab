import { Node } from "./node.wgsl";

struct Totals { sum: atomic<u32>, largest: atomic<u32>, first_claim: atomic<u32>, claims: atomic<i32> }

struct Walk { top: ptr<device, Node>, totals: ptr<device, Totals, read_write> }

fn add(counter: ptr<device, atomic<u32>, read_write>, amount: u32) {
    atomicAdd(counter, amount);
}

// Each invocation walks the whole tree.
@compute @workgroup_size(16)
fn main(walk: ptr<device, Walk>, @builtin(global_invocation_id) id: vec3u) {
    var stack: array<ptr<device, Node>, 32>;
    stack[0] = walk.top;
    for (var depth = 1u; depth > 0;) {
        depth--;
        let node = *stack[depth];
        add(&walk.totals.sum, node.value);
        atomicMax(&walk.totals.largest, node.value + id.x);
        for (var i = 0u; i < node.child_count; i++) {
            stack[depth] = node.children[i];
            depth++;
        }
    }
    if atomicCompareExchangeWeak(&walk.totals.first_claim, 0, 7).exchanged {
        atomicSub(&walk.totals.claims, 1);
    }
}
