struct View { scale: vec2f, tint: vec4f }

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;
@group(0) @binding(0) var<uniform> view: View;

struct Instance { @location(2) color: vec3f, @location(1) shift: vec2f }
struct Corner { @builtin(position) position: vec4f, @location(0) color: vec3f }

@vertex
fn place(@location(0) corner: vec2f, instance: Instance) -> Corner {
    return Corner(vec4f(corner * view.scale + instance.shift, 0, 1), instance.color);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let texel = textureSample(picture, filtering, corner.position.xy / 4);
    if texel.a == 0 {
        discard;
    }
    return vec4f(corner.color, 1) * view.tint * texel;
}
