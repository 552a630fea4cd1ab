enable grebe_bindless;

import { Instance, Scene, placed, turned } from "./scene.wgsl";

// ---- The sky, made once ------------------------------------------------------------------------

struct SkyJob {
    sun: vec3f,
    faces: u32,
}

fn cube_direction(face: u32, uv: vec2f) -> vec3f {
    let directions = array(
        vec3(1, -uv.y, -uv.x), vec3(-1, -uv.y, uv.x),
        vec3(uv.x, 1, uv.y), vec3(uv.x, -1, -uv.y),
        vec3(uv.x, -uv.y, 1), vec3(-uv.x, -uv.y, -1));
    return normalize(directions[face]);
}

@compute @workgroup_size(8, 8)
fn paint_sky(job: ptr<device, SkyJob>, @builtin(global_invocation_id) id: vec3u) {
    let faces = getResource<texture_storage_2d_array<rgba16float, write>>(job.faces);
    let direction = cube_direction(id.z, (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(faces)) * 2 - 1);
    let height = max(direction.y, 0);
    var color = mix(vec3(0.85, 0.8, 0.75), vec3(0.1, 0.3, 0.85), 1 - exp(-height * 7));

    var point = direction.xz / (height + 0.15) * 2;
    for (var octave = 1.0; octave < 5; octave += 1) {
        point += sin(point.yx * octave * 1.3) / octave;
    }
    let cloud = smoothstep(0.2, 1, sin(point.x) * sin(point.y)) * smoothstep(0.02, 0.15, height);
    color = mix(color, vec3(1.2), cloud * 0.7);
    color += vec3(2, 1.6, 1) * pow(max(dot(direction, job.sun), 0), 64);
    textureStore(faces, id.xy, id.z, vec4(color, 1));
}

// ---- Animation and culling, each frame ---------------------------------------------------------

// Instance 0 stands large in the middle; the rest hop in a sunflower's spiral around it.
@compute @workgroup_size(64)
fn animate(scene: ptr<device, Scene>, @builtin(global_invocation_id) id: vec3u) {
    if id.x >= scene.instance_count {
        return;
    }
    let is_first = id.x == 0;
    let angle = fract(f32(id.x) * 0.381966) * radians(360);
    let radius = select(sqrt(f32(id.x) + 10) * 1.45, 0, is_first);
    let scale = select(0.8, 3.6, is_first);
    let hop = select(abs(sin(radius * 0.2 - scene.seconds * 2)) * 0.5, 0, is_first);
    let spin = angle * 7 + scene.seconds * 0.3;
    let tint = 0.6 + 0.4 * cos(radius * 0.25 + angle + vec3(0, 2.1, 4.2));
    scene.instances[id.x] = Instance(
        vec3(cos(angle) * radius, hop - scene.model.lowest * scale, sin(angle) * radius),
        scale, select(tint, vec3(1), is_first), vec2(cos(spin), sin(spin)));
}

struct DrawArgs {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

struct CullJob {
    to_clip: mat4x4f,
    scene: ptr<device, Scene>,
    draws: ptr<device, array<DrawArgs>, read_write>,
    count: ptr<device, atomic<u32>, read_write>,
}

fn is_visible(to_clip: mat4x4f, instance: Instance) -> bool {
    let rows = transpose(to_clip);
    let planes = array(
        rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1],
        rows[2], rows[3] - rows[2]);
    for (var i = 0; i < 6; i++) {
        if dot(planes[i], vec4(instance.position, 1)) < -instance.scale * length(planes[i].xyz) {
            return false;
        }
    }
    return true;
}

// Appends a draw for each instance in the frustum, at the coarsest level that still looks right.
@compute @workgroup_size(64)
fn cull(job: ptr<device, CullJob>, @builtin(global_invocation_id) id: vec3u) {
    let scene = job.scene;
    if id.x >= scene.instance_count || !is_visible(job.to_clip, scene.instances[id.x]) {
        return;
    }
    let instance = scene.instances[id.x];
    let allowed = (distance(instance.position, scene.eye) / instance.scale - 3) / scene.detail;
    var level = scene.model.levels[0];
    for (var i = 1u; i < scene.model.level_count && scene.model.levels[i].deviation < allowed; i++) {
        level = scene.model.levels[i];
    }
    job.draws[atomicAdd(job.count, 1)] = DrawArgs(level.index_count, 1, level.first_index, 0, id.x);
}

// ---- Drawing -----------------------------------------------------------------------------------

@vertex
fn cast_shadow(
    scene: ptr<device, Scene>,
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) instance: u32,
) -> @builtin(position) vec4f {
    let position = placed(scene.instances[instance], scene.model.vertices[index].position);
    return scene.to_shadow * vec4(position, 1);
}

fn sky(scene: ptr<device, Scene>, direction: vec3f, mip: f32) -> vec3f {
    let image = getResource<texture_cube<f32>>(scene.sky);
    return textureSampleLevel(image, getResource<sampler>(0), direction, mip).rgb;
}

// How much of the sun a point sees: nine filtered comparisons, fading out at the map's edge.
fn sunlight(scene: ptr<device, Scene>, position: vec3f) -> f32 {
    let image = getResource<texture_depth_2d>(scene.shadow);
    let comparison = getResource<sampler_comparison>(scene.shadow_sampler);
    let clip = (scene.to_shadow * vec4(position, 1)).xyz;
    let texel = 1 / vec2f(textureDimensions(image));
    var sum = 0.0;
    for (var i = 0; i < 9; i++) {
        let uv = clip.xy * vec2(0.5, -0.5) + 0.5 + vec2f(vec2(i % 3, i / 3) - 1) * texel;
        sum += textureSampleCompareLevel(image, comparison, uv, clip.z);
    }
    return mix(sum / 9, 1, smoothstep(0.85, 1, max(abs(clip.x), abs(clip.y))));
}

fn tone_mapped(color: vec3f) -> vec4f {
    return vec4(1 - exp(-color * 1.2), 1);
}

fn lit(scene: ptr<device, Scene>, albedo: vec3f, position: vec3f, normal: vec3f) -> vec4f {
    let ray = position - scene.eye;
    let sun = vec3(1.9, 1.7, 1.4) * sunlight(scene, position + normal * 0.04);
    let facing = max(dot(normal, scene.sun), 0);
    let shine = pow(max(dot(normal, normalize(scene.sun - normalize(ray))), 0), 48) * 0.25;
    let ambient = sky(scene, normal, 5) * (0.3 + 0.12 * normal.y);
    let color = albedo * (ambient + sun * facing) + sun * facing * shine;
    let haze = sky(scene, vec3(ray.x, 0, ray.z), 0);
    return tone_mapped(mix(haze, color, exp(-dot(ray, ray) / 14000)));
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat) tint: vec3f,
    @location(4) @interpolate(flat) view: u32,
}

@vertex
fn place_model(
    scene: ptr<device, Scene>,
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) instance_index: u32,
) -> Surface {
    let instance = scene.instances[instance_index];
    let vertex = scene.model.vertices[index];
    let material = scene.model.materials[vertex.material];
    let position = placed(instance, vertex.position);
    return Surface(
        scene.to_clip * vec4(position, 1), position, turned(instance, vertex.normal), vertex.uv,
        instance.tint * material.tint, material.view);
}

@fragment
fn shade_model(
    scene: ptr<device, Scene>,
    surface: Surface,
    @builtin(front_facing) is_front: bool,
) -> @location(0) vec4f {
    let image = getResource<texture_2d<f32>>(surface.view);
    let texel = textureSample(image, getResource<sampler>(scene.material_sampler), surface.uv);
    let normal = normalize(surface.normal) * select(-1.0, 1.0, is_front);
    return lit(scene, texel.rgb * surface.tint, surface.position, normal);
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// One triangle behind everything. Instances never go below the ground, so it needs no depth.
@vertex
fn place_backdrop(scene: ptr<device, Scene>, @builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(vec2(index % 2, index / 2)) * 4 - 1;
    let ray = scene.to_middle + scene.to_right * corner.x + scene.to_top * corner.y;
    return Backdrop(vec4(corner, 1, 1), ray);
}

@fragment
fn shade_backdrop(scene: ptr<device, Scene>, backdrop: Backdrop) -> @location(0) vec4f {
    if backdrop.ray.y > -0.001 {
        return tone_mapped(sky(scene, backdrop.ray, 0));
    }
    let position = scene.eye - backdrop.ray * (scene.eye.y / backdrop.ray.y);
    return lit(scene, vec3(0.26, 0.27, 0.25), position, vec3(0, 1, 0));
}
