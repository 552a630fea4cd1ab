#version 460
#extension GL_GOOGLE_include_directive : require
#include "mesh.glsl"

// Only what it uses of the heap, since the time to compile this file is measured too.
layout(set = 0, binding = 0) uniform sampler samplers[];
layout(set = 0, binding = 2) uniform texture2D textures[];

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 0) out vec4 target;

struct Surface {
    vec3 albedo;
    vec3 normal;
    vec3 reflectance;
    float roughness;
    float metalness;
};

const float PI = 3.14159265;
const vec3 SKY = vec3(0.35, 0.5, 0.8);
const vec3 GROUND = vec3(0.2, 0.15, 0.1);

vec3 bumped(vec3 normal, vec3 position, float height) {
    vec3 along_x = dFdx(position);
    vec3 along_y = dFdy(position);
    vec3 across_x = cross(along_y, normal);
    vec3 across_y = cross(normal, along_x);
    float area = dot(along_x, across_x);
    vec3 slope = sign(area) * (dFdx(height) * across_x + dFdy(height) * across_y);
    return normalize((abs(area) + 1e-9) * normal - 0.002 * slope);
}

float distribution(float n_dot_h, float roughness) {
    float alpha = roughness * roughness;
    float spread = n_dot_h * n_dot_h * (alpha * alpha - 1) + 1;
    return alpha * alpha / (PI * spread * spread);
}

float visibility(float n_dot_v, float n_dot_l, float roughness) {
    float k = (roughness + 1) * (roughness + 1) / 8;
    return 0.25 / (mix(n_dot_v, 1, k) * mix(n_dot_l, 1, k));
}

vec3 fresnel(float cosine, vec3 reflectance) {
    return reflectance + (1 - reflectance) * pow(clamp(1 - cosine, 0.001, 1), 5);
}

float falloff(Light light, vec3 offset) {
    float squared = dot(offset, offset);
    float window = clamp(1 - squared / (light.range * light.range), 0, 1);
    float strength = window * window / (squared + 1);
    if (light.cone > 0) {
        float cosine = dot(normalize(offset), normalize(light.position));
        strength *= smoothstep(light.cone, 1, cosine);
    }
    return strength;
}

vec3 reflected(Surface surface, vec3 to_eye, vec3 to_light) {
    vec3 halfway = normalize(to_eye + to_light);
    float n_dot_l = max(dot(surface.normal, to_light), 0);
    float n_dot_v = max(dot(surface.normal, to_eye), 0);
    float n_dot_h = max(dot(surface.normal, halfway), 0);
    vec3 mirrored = fresnel(dot(halfway, to_eye), surface.reflectance);
    vec3 specular = mirrored * distribution(n_dot_h, surface.roughness) *
                    visibility(n_dot_v, n_dot_l, surface.roughness);
    vec3 diffuse = (1 - mirrored) * (1 - surface.metalness) * surface.albedo / PI;
    return (diffuse + specular) * n_dot_l;
}

vec3 ambient(Surface surface, vec3 to_eye) {
    vec3 bounce = reflect(-to_eye, surface.normal);
    vec3 scattered = mix(GROUND, SKY, surface.normal.y * 0.5 + 0.5) * surface.albedo;
    vec3 mirrored = mix(GROUND, SKY, smoothstep(-surface.roughness, surface.roughness, bounce.y));
    return 0.2 * mix(scattered, mirrored, fresnel(dot(surface.normal, to_eye), surface.reflectance));
}

vec3 displayed(vec3 color) {
    vec3 mapped = clamp(color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14), 0, 1);
    return mix(1.055 * pow(mapped + 1e-6, vec3(1 / 2.4)) - 0.055, mapped * 12.92,
               lessThan(mapped, vec3(0.0031308)));
}

void main() {
    vec4 texel = texture(nonuniformEXT(sampler2D(textures[nonuniformEXT(scene.view)],
                                                 samplers[nonuniformEXT(scene.sampler_index)])), in_uv);
    float metalness = smoothstep(0.4, 0.6, texel.b);
    Surface surface = Surface(texel.rgb, bumped(normalize(in_normal), in_position, texel.a),
                              mix(vec3(0.04), texel.rgb, metalness), mix(0.3, 0.9, texel.a), metalness);
    vec3 to_eye = normalize(scene.eye - in_position);
    vec3 color = ambient(surface, to_eye);
    for (uint i = 0; i < scene.light_count; i++) {
        Light light = scene.lights.at[i];
        vec3 offset = light.position - in_position;
        float strength = falloff(light, offset);
        if (strength <= 0) {
            continue;
        }
        color += reflected(surface, to_eye, normalize(offset)) * light.color * strength;
    }
    float clarity = exp(-scene.fog * distance(scene.eye, in_position));
    target = vec4(displayed(mix(SKY, color, clarity) * scene.exposure), 1);
}
