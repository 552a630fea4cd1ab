#version 460
#extension GL_GOOGLE_include_directive : require

#define DISPATCH_MEMBERS uint x, y, z;
#define DRAW_MEMBERS uint vertex_count, instance_count, first_vertex, first_instance;
#define INDEXED_MEMBERS uint index_count, instance_count, first_index; int base_vertex; uint first_instance;
#include "plan.glsl"
