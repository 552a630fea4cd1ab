#version 460
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference, buffer_reference_align = 8) readonly buffer Product {
    Floats left;
    Floats right;
    Floats result;
    uint size;
};
layout(push_constant) uniform Root { Product args; };

const uint TILE = 16;
shared float left[TILE][TILE];
shared float right[TILE][TILE];

layout(local_size_x = TILE, local_size_y = TILE) in;
void main() {
    uvec3 id = gl_GlobalInvocationID;
    uvec3 local = gl_LocalInvocationID;
    uint size = args.size;
    float sum = 0;
    for (uint start = 0; start < size; start += TILE) {
        left[local.y][local.x] = args.left.at[id.y * size + start + local.x];
        right[local.y][local.x] = args.right.at[(start + local.y) * size + id.x];
        barrier();
        for (uint k = 0; k < TILE; k++) {
            sum += left[local.y][k] * right[k][local.x];
        }
        barrier();
    }
    args.result.at[id.y * size + id.x] = sum;
}
