/* The model that the viewer shows when it is given none: a striped trefoil knot. */
#include "common/camera.h"
#include "model.h"

enum {
    RINGS = 192,
    SIDES = 24,
    STRIPES = 24,
    IMAGE_SIZE = 64
};
#define TURN 6.2831853F

static grebe_vec3f along_knot(float angle) {
    float reach = 2 + cosf(3 * angle);
    return (grebe_vec3f){reach * sinf(2 * angle), reach * cosf(2 * angle), sinf(3 * angle)};
}

static Vertex tube_vertex(float along, float around) {
    grebe_vec3f middle = along_knot(along * TURN);
    grebe_vec3f ahead = normalize(subtract(along_knot(along * TURN + 0.01F), middle));
    grebe_vec3f side = normalize(cross(ahead, (grebe_vec3f){0, 0, 1}));
    grebe_vec3f normal =
        add(scale(side, cosf(around * TURN)), scale(cross(side, ahead), sinf(around * TURN)));
    return (Vertex){.position = add(middle, scale(normal, 0.6F)),
                    .normal = normal,
                    .uv = {along * STRIPES, around * 2}};
}

static uint32_t upload_stripes(grebe_device *device, grebe_commands *commands) {
    uint32_t pixels[IMAGE_SIZE][IMAGE_SIZE];
    for (int y = 0; y < IMAGE_SIZE; y++)
        for (int x = 0; x < IMAGE_SIZE; x++)
            pixels[y][x] = (x + y) % IMAGE_SIZE < IMAGE_SIZE / 3 ? 0xff2858d8 : 0xffe0e8e8;
    return upload_image(device, commands, pixels, IMAGE_SIZE, IMAGE_SIZE);
}

mesh mesh_make_knot(grebe_device *device, grebe_commands *commands) {
    enum {
        RING = SIDES + 1
    }; /* the seam's vertices come twice, with different uvs */
    mesh knot = {allocate((RINGS + 1) * RING, sizeof(Vertex)),
                 allocate(RINGS * SIDES * 6, sizeof(uint32_t)), allocate(1, sizeof(Material))};
    const uint32_t quad[] = {0, RING, 1, 1, RING, RING + 1};
    for (uint32_t ring = 0; ring <= RINGS; ring++) {
        for (uint32_t side = 0; side <= SIDES; side++) {
            for (int corner = 0; corner < 6 && ring < RINGS && side < SIDES; corner++)
                knot.indices[knot.index_count++] = ring * RING + side + quad[corner];
            knot.vertices[knot.vertex_count++] =
                tube_vertex((float)ring / RINGS, (float)side / SIDES);
        }
    }
    knot.materials[knot.material_count++] = (Material){{1, 1, 1}, upload_stripes(device, commands)};
    return knot;
}
