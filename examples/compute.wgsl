enable grebe_bindless;

struct Scale {
    values: ptr<device, array<f32>, read_write>,
    count: u32,
    factor: f32,
}

@compute @workgroup_size(64)
fn main(args: ptr<device, Scale>, @builtin(global_invocation_id) id: vec3u) {
    if id.x < args.count {
        args.values[id.x] *= args.factor;
    }
}
