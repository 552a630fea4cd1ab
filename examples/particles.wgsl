enable grebe_bindless;

struct Particle {
    position: vec2f,
    velocity: vec2f,
}

struct Galaxy {
    particles: ptr<device, array<Particle>, read_write>,
    count: u32,
    step: f32,
    aspect: f32,
}

// A number from 0 to 1 that looks random.
fn noise(key: u32) -> f32 {
    var bits = (key ^ (key >> 15)) * 0x2c1b3c6d;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39;
    return f32((bits ^ (bits >> 15)) >> 8) / 16777216;
}

// The speed of a circular orbit is the same at every radius, as in a real galaxy.
const orbit_speed = 0.25;

@compute @workgroup_size(64)
fn scatter(galaxy: ptr<device, Galaxy>, @builtin(global_invocation_id) id: vec3u) {
    if id.x >= galaxy.count {
        return;
    }
    let radius = 0.01 + pow(noise(id.x * 3 + 1), 1.3) * 1.4;
    let spread = noise(id.x * 3 + 2) * 2 - 1;
    let angle = f32(id.x % 2) * radians(180) - radius * 5 + spread * spread * spread * 1.6;
    let outward = vec2(cos(angle), sin(angle));
    let speed = orbit_speed * (0.95 + 0.1 * noise(id.x * 3 + 3));
    galaxy.particles[id.x] = Particle(outward * radius, vec2(-outward.y, outward.x) * speed);
}

@compute @workgroup_size(64)
fn advance(galaxy: ptr<device, Galaxy>, @builtin(global_invocation_id) id: vec3u) {
    if id.x >= galaxy.count {
        return;
    }
    let particle = &galaxy.particles[id.x];
    let pull = orbit_speed * orbit_speed / (dot(particle.position, particle.position) + 0.0001);
    particle.velocity -= particle.position * pull * galaxy.step;
    particle.position += particle.velocity * galaxy.step;
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn place(galaxy: ptr<device, Galaxy>, @builtin(vertex_index) index: u32) -> Varyings {
    let position = galaxy.particles[index].position;
    let color = mix(vec3(0.09, 0.045, 0.015), vec3(0.02, 0.05, 0.16), saturate(length(position) * 1.4));
    return Varyings(vec4(position * vec2(1.15 / galaxy.aspect, 0.66), 0, 1), color);
}

@fragment
fn shade(varyings: Varyings) -> @location(0) vec4f {
    return vec4(varyings.color, 1);
}
