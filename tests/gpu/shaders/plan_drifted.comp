#version 460
#extension GL_GOOGLE_include_directive : require

// One member too many, two in each other's place, and one of the wrong type.
#define DISPATCH_MEMBERS uint x, y, z, w;
#define DRAW_MEMBERS uint vertex_count, first_vertex, instance_count, first_instance;
#define INDEXED_MEMBERS uint index_count, instance_count, first_index, base_vertex, first_instance;
#include "plan.glsl"
