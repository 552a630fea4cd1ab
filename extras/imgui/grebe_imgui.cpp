#include "grebe_imgui.h"

#include <grebe/compile.h>
#include <imgui.h>

#include <cmath>
#include <cstring>

static_assert(IMGUI_VERSION_NUM >= 19280, "this renderer needs Dear ImGui 1.92.8 or later");

namespace {

const char shader[] = R"(
enable grebe_bindless;

struct ImVec2 { x: f32, y: f32 }
struct ImDrawVert { pos: ImVec2, uv: ImVec2, col: u32 }
struct Mesh { vertices: ptr<device, array<ImDrawVert>>, scale: vec2f, origin: vec2f }
struct Paint { view: u32, sampler_index: u32, is_linear: u32 }

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(mesh: ptr<device, Mesh>, @builtin(vertex_index) index: u32) -> Varyings {
    let corner = mesh.vertices[index];
    let position = (vec2f(corner.pos.x, corner.pos.y) - mesh.origin) * mesh.scale + vec2f(-1, 1);
    return Varyings(vec4f(position, 0, 1), vec2f(corner.uv.x, corner.uv.y),
                    unpack4x8unorm(corner.col));
}

fn decode(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

// Decoding after interpolation keeps opaque gradients as ImGui means them.
@fragment
fn shade(paint: ptr<device, Paint>, varyings: Varyings) -> @location(0) vec4f {
    let texel = textureSample(getResource<texture_2d<f32>>(paint.view),
                              getResource<sampler>(paint.sampler_index), varyings.uv);
    let tint = varyings.color;
    return texel * vec4f(select(tint.rgb, decode(tint.rgb), paint.is_linear != 0), tint.a);
}
)";

const char renderer_name[] = "grebe";
constexpr ImGuiBackendFlags renderer_flags =
    ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;

struct Mesh {
    grebe_address vertices;
    grebe_vec2f scale, origin;
};

struct Paint {
    uint32_t view, sampler_index, is_linear;
};

struct Renderer {
    grebe_device *device;
    grebe_log log;
    grebe_pipeline pipeline;
    uint32_t linear_sampler, nearest_sampler;
    bool is_linear; /* shaders write linear colours to the target, not sRGB ones */
    grebe_imgui_state state;
    ImVec2 target_size;
};

} // namespace

GREBE_LAYOUT(ImVec2, x, y);
GREBE_LAYOUT(ImDrawVert, GREBE_STRUCT(pos, ImVec2), GREBE_STRUCT(uv, ImVec2), col);
GREBE_LAYOUT(Mesh, GREBE_POINTER(vertices, ImDrawVert), scale, origin);
GREBE_LAYOUT(Paint, view, sampler_index, is_linear);

namespace {

grebe_result refuse(grebe_log log, const char *id, const char *text) {
    grebe_message message = {GREBE_SEVERITY_ERROR, GREBE_ERROR_INVALID_ARGUMENT, id, text};
    if (log.callback)
        log.callback(&message, log.user);
    else
        grebe_message_print(&message);
    return message.result;
}

Renderer *current_renderer() {
    if (!ImGui::GetCurrentContext() || ImGui::GetIO().BackendRendererName != renderer_name)
        return nullptr;
    return static_cast<Renderer *>(ImGui::GetIO().BackendRendererUserData);
}

/* ---- Textures -------------------------------------------------------------------------------- */

/* BackendUserData points to the handle, and the texture's ID is its view. */
grebe_texture *handle_of(const ImTextureData *texture) {
    return static_cast<grebe_texture *>(texture->BackendUserData);
}

void release_texture(const Renderer &renderer, ImTextureData *texture) {
    if (grebe_texture *handle = handle_of(texture)) {
        grebe_texture_destroy(renderer.device, *handle);
        IM_DELETE(handle);
    }
    texture->BackendUserData = nullptr;
    texture->SetTexID(ImTextureID_Invalid);
}

grebe_result create_texture(const Renderer &renderer, ImTextureData *texture) {
    release_texture(renderer, texture);
    texture->BackendUserData = IM_NEW(grebe_texture)();
    grebe_texture_desc desc = {};
    desc.format = renderer.is_linear ? GREBE_FORMAT_RGBA8_SRGB : GREBE_FORMAT_RGBA8_UNORM;
    desc.width = static_cast<uint32_t>(texture->Width);
    desc.height = static_cast<uint32_t>(texture->Height);
    desc.name = "Dear ImGui";
    uint32_t view = 0;
    grebe_result result = grebe_texture_create(renderer.device, &desc, handle_of(texture));
    if (result == GREBE_OK)
        result = grebe_view_create(renderer.device, *handle_of(texture), nullptr, &view);
    if (result == GREBE_OK)
        texture->SetTexID(static_cast<ImTextureID>(view));
    return result;
}

/* Coverage alone becomes white with that alpha, so that one shader draws every texture. */
void write_row(ImTextureFormat format, uint32_t *to, const void *from, uint32_t width) {
    if (format == ImTextureFormat_RGBA32) {
        std::memcpy(to, from, width * sizeof *to);
        return;
    }
    for (uint32_t x = 0; x < width; x++)
        to[x] = uint32_t{static_cast<const uint8_t *>(from)[x]} << 24 | 0xffffff;
}

void upload(grebe_commands *commands, ImTextureData *texture, ImTextureRect part) {
    grebe_memory texels = grebe_scratch(commands, uint64_t{part.w} * part.h * sizeof(uint32_t));
    if (!texels.cpu || !part.w || !part.h)
        return;
    for (int row = 0; row < part.h; row++)
        write_row(texture->Format, static_cast<uint32_t *>(texels.cpu) + ptrdiff_t{row} * part.w,
                  texture->GetPixelsAt(part.x, part.y + row), part.w);
    grebe_region region = {*handle_of(texture), 0, part.x, part.y, 0, part.w, part.h};
    grebe_copy_to_texture(commands, &region, texels.gpu, 0);
}

/* A pass allows no copies, so they go in a list that runs before the caller's. */
grebe_result update_texture(const Renderer &renderer, ImTextureData *texture) {
    if (texture->Status == ImTextureStatus_WantDestroy) {
        release_texture(renderer, texture);
        texture->SetStatus(ImTextureStatus_Destroyed);
        return GREBE_OK;
    }
    ImTextureRect part = texture->UpdateRect;
    if (texture->Status == ImTextureStatus_WantCreate) {
        if (grebe_result result = create_texture(renderer, texture))
            return result;
        part = {0, 0, static_cast<uint16_t>(texture->Width),
                static_cast<uint16_t>(texture->Height)};
    } else if (texture->Status != ImTextureStatus_WantUpdates) {
        return GREBE_OK;
    }
    grebe_queue *queue = grebe_device_queue(renderer.device, GREBE_QUEUE_MAIN);
    grebe_commands *commands = grebe_begin(queue);
    upload(commands, texture, part);
    grebe_submit_desc submit = {&commands, 1};
    grebe_result result = grebe_submit(queue, &submit, nullptr);
    if (result == GREBE_OK)
        texture->SetStatus(ImTextureStatus_OK);
    return result;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

void reset_state(const ImDrawList *, const ImDrawCmd *) {
    Renderer &renderer = *current_renderer();
    grebe_commands *commands = renderer.state.commands;
    const grebe_depth_stencil untested = {};
    grebe_set_pipeline(commands, renderer.pipeline);
    grebe_set_viewport(commands, 0, 0, renderer.target_size.x, renderer.target_size.y, 0, 1);
    grebe_set_cull(commands, GREBE_CULL_NONE, GREBE_WINDING_COUNTER_CLOCKWISE);
    grebe_set_depth_stencil(commands, &untested);
    renderer.state.sampler = renderer.linear_sampler;
}

void sample_linearly(const ImDrawList *, const ImDrawCmd *) {
    current_renderer()->state.sampler = current_renderer()->linear_sampler;
}

void sample_nearest(const ImDrawList *, const ImDrawCmd *) {
    current_renderer()->state.sampler = current_renderer()->nearest_sampler;
}

void run_callback(const ImDrawList *list, const ImDrawCmd &command) {
#ifdef ImDrawCallback_ResetRenderState /* the older spelling, which is not a function */
    if (command.UserCallback == ImDrawCallback_ResetRenderState)
        return reset_state(list, &command);
#endif
    command.UserCallback(list, &command);
}

int32_t to_pixel(float position, float origin, float scale, float size) {
    return static_cast<int32_t>(std::fmin(std::fmax((position - origin) * scale, 0.0F), size));
}

/* Returns false if the rectangle is empty. */
bool set_clip(const Renderer &renderer, const ImDrawData &data, ImVec4 clip) {
    ImVec2 origin = data.DisplayPos;
    ImVec2 scale = data.FramebufferScale;
    int32_t left = to_pixel(clip.x, origin.x, scale.x, renderer.target_size.x);
    int32_t top = to_pixel(clip.y, origin.y, scale.y, renderer.target_size.y);
    int32_t right = to_pixel(clip.z, origin.x, scale.x, renderer.target_size.x);
    int32_t bottom = to_pixel(clip.w, origin.y, scale.y, renderer.target_size.y);
    if (right <= left || bottom <= top)
        return false;
    grebe_set_scissor(renderer.state.commands, left, top, static_cast<uint32_t>(right - left),
                      static_cast<uint32_t>(bottom - top));
    return true;
}

template <typename Item>
grebe_address copy_to_gpu(grebe_commands *commands, const ImVector<Item> &items) {
    return grebe_scratch_copy(commands, items.Data, static_cast<size_t>(items.Size) * sizeof(Item));
}

void draw_list(const Renderer &renderer, const ImDrawData &data, const ImDrawList *list) {
    grebe_commands *commands = renderer.state.commands;
    grebe_address indices = copy_to_gpu(commands, list->IdxBuffer);
    grebe_address mesh = GREBE_ARGS(commands, Mesh, copy_to_gpu(commands, list->VtxBuffer),
                                    {2 / data.DisplaySize.x, -2 / data.DisplaySize.y},
                                    {data.DisplayPos.x, data.DisplayPos.y});
    for (const ImDrawCmd &command : list->CmdBuffer) {
        if (command.UserCallback) {
            run_callback(list, command);
        } else if (command.ElemCount && set_clip(renderer, data, command.ClipRect)) {
            grebe_address paint =
                GREBE_ARGS(commands, Paint, static_cast<uint32_t>(command.GetTexID()),
                           renderer.state.sampler, renderer.is_linear);
            grebe_indices range = {indices + command.IdxOffset * sizeof(ImDrawIdx),
                                   command.ElemCount,
                                   sizeof(ImDrawIdx) == 2 ? GREBE_INDEX_U16 : GREBE_INDEX_U32};
            grebe_draw_indexed(commands, mesh, paint, range, 1,
                               static_cast<int32_t>(command.VtxOffset), 0);
        }
    }
}

/* ---- Setting up ------------------------------------------------------------------------------ */

bool holds_linear_colors(grebe_format format) {
    return format == GREBE_FORMAT_RGBA8_SRGB || format == GREBE_FORMAT_BGRA8_SRGB ||
           format == GREBE_FORMAT_RGBA16_FLOAT || format == GREBE_FORMAT_RGBA32_FLOAT ||
           format == GREBE_FORMAT_RG11B10_UFLOAT;
}

grebe_result create_pipeline(Renderer &renderer, const grebe_imgui_desc &targets) {
    grebe_wgsl_desc wgsl = {};
    wgsl.path = "imgui.wgsl";
    wgsl.source = shader;
    grebe_graphics_desc desc = {};
    desc.vertex.root = GREBE_LAYOUT_OF(Mesh);
    desc.fragment.root = GREBE_LAYOUT_OF(Paint);
    desc.vertex.check_mode = desc.fragment.check_mode = GREBE_CHECK_NAMES;
    desc.colors[0] = {targets.format,
                      {GREBE_FACTOR_SRC_ALPHA, GREBE_FACTOR_ONE_MINUS_SRC_ALPHA},
                      {GREBE_FACTOR_ONE, GREBE_FACTOR_ONE_MINUS_SRC_ALPHA}};
    desc.depth_format = targets.depth_format;
    desc.sample_count = targets.sample_count;
    desc.name = "Dear ImGui";
    return grebe_wgsl_graphics_pipeline_create(renderer.device, &wgsl, &desc, &renderer.pipeline);
}

grebe_result create_sampler(grebe_device *device, grebe_filter filter, uint32_t *sampler) {
    grebe_sampler_desc desc = {filter, filter, filter, GREBE_WRAP_CLAMP, GREBE_WRAP_CLAMP};
    return grebe_sampler_create(device, &desc, sampler);
}

void destroy_objects(const Renderer &renderer) {
    grebe_pipeline_destroy(renderer.device, renderer.pipeline);
    grebe_sampler_destroy(renderer.device, renderer.linear_sampler);
    grebe_sampler_destroy(renderer.device, renderer.nearest_sampler);
}

void attach(const Renderer &renderer) {
    ImGuiIO &io = ImGui::GetIO();
    io.BackendRendererName = renderer_name;
    io.BackendRendererUserData = IM_NEW(Renderer)(renderer);
    io.BackendFlags |= renderer_flags;
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Renderer_TextureMaxWidth = platform.Renderer_TextureMaxHeight =
        static_cast<int>(grebe_query_device(renderer.device)->limits.texture_size);
    platform.DrawCallback_ResetRenderState = reset_state;
    platform.DrawCallback_SetSamplerLinear = sample_linearly;
    platform.DrawCallback_SetSamplerNearest = sample_nearest;
}

} // namespace

grebe_result grebe_imgui_init(grebe_device *device, const grebe_imgui_desc *desc) {
    grebe_log log = desc ? desc->log : grebe_log{};
    if (!device || !desc || !desc->format)
        return refuse(log, "argument.null", "grebe_imgui_init needs a device and a format");
    if (!ImGui::GetCurrentContext() || ImGui::GetIO().BackendRendererUserData)
        return refuse(log, "imgui.context",
                      "grebe_imgui_init needs a current ImGui context that has no renderer");
    Renderer renderer = {device, log};
    renderer.is_linear = holds_linear_colors(desc->format);
    grebe_result result = create_pipeline(renderer, *desc);
    if (result == GREBE_OK)
        result = create_sampler(device, GREBE_FILTER_LINEAR, &renderer.linear_sampler);
    if (result == GREBE_OK)
        result = create_sampler(device, GREBE_FILTER_NEAREST, &renderer.nearest_sampler);
    if (result == GREBE_OK)
        attach(renderer);
    else
        destroy_objects(renderer);
    return result;
}

grebe_result grebe_imgui_render(grebe_commands *commands, ImDrawData *data) {
    Renderer *renderer = current_renderer();
    if (!renderer)
        return refuse({}, "imgui.context", "call grebe_imgui_init before grebe_imgui_render");
    if (!data)
        return refuse(renderer->log, "argument.null",
                      "grebe_imgui_render was given no draw data; call ImGui::Render first");
    for (int i = 0; data->Textures && i < data->Textures->Size; i++)
        if (grebe_result result = update_texture(*renderer, (*data->Textures)[i]))
            return result;

    renderer->target_size = {data->DisplaySize.x * data->FramebufferScale.x,
                             data->DisplaySize.y * data->FramebufferScale.y};
    if (renderer->target_size.x < 1 || renderer->target_size.y < 1)
        return GREBE_OK;
    renderer->state.commands = commands;
    ImGui::GetPlatformIO().Renderer_RenderState = &renderer->state;
    reset_state(nullptr, nullptr);
    for (const ImDrawList *list : data->CmdLists)
        draw_list(*renderer, *data, list);
    grebe_set_scissor(commands, 0, 0, UINT32_MAX, UINT32_MAX);
    ImGui::GetPlatformIO().Renderer_RenderState = nullptr;
    return GREBE_OK;
}

void grebe_imgui_shutdown() {
    Renderer *renderer = current_renderer();
    if (!renderer)
        return;
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    /* ImGui asks for them again if another context, or another renderer, still draws them. */
    for (ImTextureData *texture : platform.Textures) {
        release_texture(*renderer, texture);
        texture->SetStatus(ImTextureStatus_Destroyed);
    }
    destroy_objects(*renderer);
    IM_DELETE(renderer);
    platform.ClearRendererHandlers();
    ImGuiIO &io = ImGui::GetIO();
    io.BackendRendererName = nullptr;
    io.BackendRendererUserData = nullptr;
    io.BackendFlags &= ~renderer_flags;
}
