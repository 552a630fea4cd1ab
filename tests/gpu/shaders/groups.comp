#version 460
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) buffer Groups {
    uvec3 counts;
    uint total;
};
layout(push_constant) uniform Root { Groups seen; };

void main() {
    if (atomicAdd(seen.total, 1) == 0)
        seen.counts = gl_NumWorkGroups;
}
