// The product of two square matrices, in tiles that a workgroup shares.
enable grebe_bindless;

struct Product {
    left: ptr<device, array<f32>>,
    right: ptr<device, array<f32>>,
    result: ptr<device, array<f32>, read_write>,
    size: u32,
}

const TILE = 16u;
var<workgroup> left: array<array<f32, TILE>, TILE>;
var<workgroup> right: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn main(args: ptr<device, Product>, @builtin(global_invocation_id) id: vec3u,
        @builtin(local_invocation_id) local: vec3u) {
    let size = args.size;
    var sum = 0.0;
    for (var start = 0u; start < size; start += TILE) {
        left[local.y][local.x] = args.left[id.y * size + start + local.x];
        right[local.y][local.x] = args.right[(start + local.y) * size + id.x];
        workgroupBarrier();
        for (var k = 0u; k < TILE; k++) {
            sum += left[local.y][k] * right[k][local.x];
        }
        workgroupBarrier();
    }
    args.result[id.y * size + id.x] = sum;
}
