#extension GL_EXT_buffer_reference : require

// Writes one of each kind of indirect arguments. The includer defines the three lists of members.
struct Dispatch { DISPATCH_MEMBERS };
struct Draw { DRAW_MEMBERS };
struct IndexedDraw { INDEXED_MEMBERS };

layout(buffer_reference) writeonly buffer Dispatches { Dispatch at[]; };
layout(buffer_reference) writeonly buffer Draws { Draw at[]; };
layout(buffer_reference) writeonly buffer IndexedDraws { IndexedDraw at[]; };
layout(buffer_reference) readonly buffer Plan {
    Dispatches dispatches;
    Draws draws;
    IndexedDraws indexed_draws;
};
layout(push_constant) uniform Root { Plan plan; };

void main() {
    plan.dispatches.at[0].x = 2;
    plan.dispatches.at[0].y = 3;
    plan.dispatches.at[0].z = 4;
    plan.draws.at[0].vertex_count = 2;
    plan.draws.at[0].instance_count = 1;
    plan.draws.at[0].first_vertex = 1;
    plan.draws.at[0].first_instance = 0;
    plan.indexed_draws.at[0].index_count = 1;
    plan.indexed_draws.at[0].instance_count = 2;
    plan.indexed_draws.at[0].first_index = 0;
    plan.indexed_draws.at[0].base_vertex = 1;
    plan.indexed_draws.at[0].first_instance = 2;
}
