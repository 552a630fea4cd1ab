// Edit this while the example runs. Then add a member to Params, and watch the terminal.
enable grebe_bindless;

struct Params {
    size: vec2f,
    seconds: f32,
    zoom: f32,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index % 2, index / 2)) * 4 - 1, 0, 1);
}

@fragment
fn shade(params: ptr<device, Params>, @builtin(position) pixel: vec4f) -> @location(0) vec4f {
    var point = (pixel.xy - params.size / 2) / params.size.y * params.zoom;
    for (var octave = 1.0; octave < 6; octave += 1) {
        point += sin(point.yx * octave + params.seconds + vec2(0, 1.7)) * 0.6 / octave;
    }
    let color = 0.5 + 0.5 * cos(point.x + point.y + vec3(0, 0.9, 1.9));
    return vec4(color * color, 1);
}
