#version 460

layout(constant_id = 0) const uint words = 1;
shared uint tile[words];

void main() {
    tile[gl_LocalInvocationIndex] = 1;
}
