// A 7x7 Gaussian blur of a texture.
enable grebe_bindless;

struct Blur {
    result: ptr<device, array<vec4f>, read_write>,
    view: u32,
    size: i32,
}

const RADIUS = 3;
const WEIGHTS = array(0.015625, 0.09375, 0.234375, 0.3125, 0.234375, 0.09375, 0.015625);

@compute @workgroup_size(8, 8)
fn main(args: ptr<device, Blur>, @builtin(global_invocation_id) id: vec3u) {
    let view = args.view;
    let size = args.size;
    let center = vec2i(id.xy);
    var sum = vec4f();
    for (var y = -RADIUS; y <= RADIUS; y++) {
        for (var x = -RADIUS; x <= RADIUS; x++) {
            let at = clamp(center + vec2(x, y), vec2(0), vec2(size - 1));
            let texel = textureLoad(getResource<texture_2d<f32>>(view), at, 0);
            sum += texel * (WEIGHTS[x + RADIUS] * WEIGHTS[y + RADIUS]);
        }
    }
    args.result[center.y * size + center.x] = sum;
}
