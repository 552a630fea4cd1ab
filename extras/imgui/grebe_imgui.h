/* A Dear ImGui renderer, for version 1.92.8 or later. Input is the job of one of ImGui's platform
 * back ends. Each function works on ImGui's current context, from the thread that uses it.
 *
 * An ImTextureID is the heap index of a 2D view: ImGui::Image(view, size). */
#ifndef GREBE_IMGUI_H
#define GREBE_IMGUI_H

#include <grebe/gpu.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ImDrawData;

/* The targets of the pass that it will draw in. */
typedef struct grebe_imgui_desc {
    grebe_format format;       /* required; of the only colour target */
    grebe_format depth_format; /* none if the pass has none; it is neither tested nor written */
    uint32_t sample_count;     /* 1 */
    grebe_log log; /* for misuse of these functions; the GPU's errors go to the device's */
} grebe_imgui_desc;

/* Becomes the context's renderer. Fails if there is no context or it has a renderer, and as
 * grebe_graphics_pipeline_create does. */
GREBE_API grebe_result grebe_imgui_init(grebe_device *device, const grebe_imgui_desc *desc);

/* Draws ImGui::GetDrawData() inside a pass, and leaves the pass's pipeline and state changed. When
 * ImGui's textures have changed, it first submits their upload to the main queue. If that fails it
 * draws nothing, and the next call tries again. Errors in drawing are kept by the list. */
GREBE_API grebe_result grebe_imgui_render(grebe_commands *commands, struct ImDrawData *data);

/* Frees the renderer, even with its frames in flight. Call it before destroying the context or the
 * device. Does nothing if grebe_imgui_init has not succeeded. */
GREBE_API void grebe_imgui_shutdown(void);

/* What ImGui::GetPlatformIO().Renderer_RenderState points to during a draw callback. One that sets
 * a pipeline or state must be followed by ImGui's DrawCallback_ResetRenderState. */
typedef struct grebe_imgui_state {
    grebe_commands *commands;
    uint32_t sampler; /* for the draws that follow; the callback may change it */
} grebe_imgui_state;

#ifdef __cplusplus
}
#endif

#endif
