enable grebe_bindless;

struct Corner {
    position: vec2f,
    color: u32,
}

struct Triangle {
    corners: array<Corner, 3>,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn place(triangle: ptr<device, Triangle>, @builtin(vertex_index) index: u32) -> Varyings {
    let corner = triangle.corners[index];
    return Varyings(vec4(corner.position, 0, 1), unpack4x8unorm(corner.color));
}

@fragment
fn shade(varyings: Varyings) -> @location(0) vec4f {
    return varyings.color;
}
