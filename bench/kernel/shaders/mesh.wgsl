// A textured mesh with a physically based material, point and spot lights, and fog.
enable grebe_bindless;

struct Vertex {
    position: vec3f,
    u: f32,
    normal: vec3f,
    v: f32,
}

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
    cone: f32,
}

struct Scene {
    projection: mat4x4f,
    eye: vec3f,
    fog: f32,
    vertices: ptr<device, array<Vertex>>,
    lights: ptr<device, array<Light>>,
    light_count: u32,
    view: u32,
    sampler_index: u32,
    exposure: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    reflectance: vec3f,
    roughness: f32,
    metalness: f32,
}

const PI = 3.14159265;
const SKY = vec3(0.35, 0.5, 0.8);
const GROUND = vec3(0.2, 0.15, 0.1);

@vertex
fn vertex(scene: ptr<device, Scene>, @builtin(vertex_index) index: u32) -> Varyings {
    let corner = scene.vertices[index];
    let clip = scene.projection * vec4(corner.position, 1);
    return Varyings(clip, corner.position, corner.normal, vec2(corner.u, corner.v));
}

fn bumped(normal: vec3f, position: vec3f, height: f32) -> vec3f {
    let along_x = dpdx(position);
    let along_y = dpdy(position);
    let across_x = cross(along_y, normal);
    let across_y = cross(normal, along_x);
    let area = dot(along_x, across_x);
    let slope = sign(area) * (dpdx(height) * across_x + dpdy(height) * across_y);
    return normalize((abs(area) + 1e-9) * normal - 0.002 * slope);
}

fn distribution(n_dot_h: f32, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let spread = n_dot_h * n_dot_h * (alpha * alpha - 1) + 1;
    return alpha * alpha / (PI * spread * spread);
}

fn visibility(n_dot_v: f32, n_dot_l: f32, roughness: f32) -> f32 {
    let k = (roughness + 1) * (roughness + 1) / 8;
    return 0.25 / (mix(n_dot_v, 1, k) * mix(n_dot_l, 1, k));
}

fn fresnel(cosine: f32, reflectance: vec3f) -> vec3f {
    return reflectance + (1 - reflectance) * pow(clamp(1 - cosine, 0.001, 1), 5);
}

fn falloff(light: Light, offset: vec3f) -> f32 {
    let squared = dot(offset, offset);
    let window = saturate(1 - squared / (light.range * light.range));
    var strength = window * window / (squared + 1);
    if light.cone > 0 {
        let cosine = dot(normalize(offset), normalize(light.position));
        strength *= smoothstep(light.cone, 1, cosine);
    }
    return strength;
}

fn reflected(surface: Surface, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_eye + to_light);
    let n_dot_l = max(dot(surface.normal, to_light), 0);
    let n_dot_v = max(dot(surface.normal, to_eye), 0);
    let n_dot_h = max(dot(surface.normal, halfway), 0);
    let mirrored = fresnel(dot(halfway, to_eye), surface.reflectance);
    let specular = mirrored * distribution(n_dot_h, surface.roughness) *
                   visibility(n_dot_v, n_dot_l, surface.roughness);
    let diffuse = (1 - mirrored) * (1 - surface.metalness) * surface.albedo / PI;
    return (diffuse + specular) * n_dot_l;
}

fn ambient(surface: Surface, to_eye: vec3f) -> vec3f {
    let bounce = reflect(-to_eye, surface.normal);
    let scattered = mix(GROUND, SKY, surface.normal.y * 0.5 + 0.5) * surface.albedo;
    let mirrored = mix(GROUND, SKY, smoothstep(-surface.roughness, surface.roughness, bounce.y));
    return 0.2 * mix(scattered, mirrored, fresnel(dot(surface.normal, to_eye), surface.reflectance));
}

fn displayed(color: vec3f) -> vec3f {
    let mapped = saturate(color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14));
    return select(1.055 * pow(mapped + 1e-6, vec3(1 / 2.4)) - 0.055, mapped * 12.92,
                  mapped < vec3(0.0031308));
}

@fragment
fn fragment(scene: ptr<device, Scene>, in: Varyings) -> @location(0) vec4f {
    let texel = textureSample(getResource<texture_2d<f32>>(scene.view),
                              getResource<sampler>(scene.sampler_index), in.uv);
    let metalness = smoothstep(0.4, 0.6, texel.b);
    let surface = Surface(texel.rgb, bumped(normalize(in.normal), in.position, texel.a),
                          mix(vec3(0.04), texel.rgb, metalness), mix(0.3, 0.9, texel.a), metalness);
    let to_eye = normalize(scene.eye - in.position);
    var color = ambient(surface, to_eye);
    for (var i = 0u; i < scene.light_count; i++) {
        let light = scene.lights[i];
        let offset = light.position - in.position;
        let strength = falloff(light, offset);
        if strength <= 0 {
            continue;
        }
        color += reflected(surface, to_eye, normalize(offset)) * light.color * strength;
    }
    let clarity = exp(-scene.fog * distance(scene.eye, in.position));
    return vec4(displayed(mix(SKY, color, clarity) * scene.exposure), 1);
}
