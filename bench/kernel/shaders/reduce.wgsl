// Each workgroup sums 1,024 numbers.
enable grebe_bindless;

struct Reduce {
    values: ptr<device, array<f32>>,
    sums: ptr<device, array<f32>, read_write>,
}

const LANES = 256u;
var<workgroup> partial: array<f32, LANES>;

@compute @workgroup_size(LANES)
fn main(args: ptr<device, Reduce>, @builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_index) lane: u32) {
    var sum = 0.0;
    for (var i = 0u; i < 4; i++) {
        sum += args.values[(group.x * 4 + i) * LANES + lane];
    }
    partial[lane] = sum;
    for (var reach = LANES / 2; reach > 0; reach /= 2) {
        workgroupBarrier();
        if lane < reach {
            partial[lane] += partial[lane + reach];
        }
    }
    if lane == 0 {
        args.sums[group.x] = partial[0];
    }
}
