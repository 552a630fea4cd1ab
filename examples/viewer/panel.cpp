#include "panel.h"

#include <grebe_imgui.h>
#include <imgui.h>

void panel_open(const example_app *app) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    grebe_imgui_desc desc = {};
    desc.format = APP_FORMAT;
    check(grebe_imgui_init(app->device, &desc));
}

void panel_close() {
    grebe_imgui_shutdown();
    ImGui::DestroyContext();
}

static void show_timers(grebe_device *device, const panel_state *state) {
    const char *const names[TIMER_COUNT] = {"animate, cull", "shadow map", "scene"};
    for (int i = 0; i < TIMER_COUNT; i++) {
        uint64_t nanoseconds = 0;
        if (state->timers[i].generation &&
            grebe_timer_read(device, state->timers[i], &nanoseconds) == GREBE_OK)
            ImGui::Text("%-14s %8.2f ms", names[i], static_cast<double>(nanoseconds) / 1e6);
        else
            ImGui::Text("%-14s        ? ms", names[i]);
    }
}

void panel_draw(const example_app *app, panel_state *state) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(app->frame.width), static_cast<float>(app->frame.height)};
    io.DeltaTime = app->step;
    io.AddMousePosEvent(app->mouse.x, app->mouse.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, app->mouse_down);

    ImGui::NewFrame();
    ImGui::SetNextWindowPos({10, 10}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({204, 164}, ImGuiCond_Once);
    ImGui::Begin("GPU timings");
    show_timers(app->device, state);
    ImGui::Text("%u of %u drawn", state->drawn[FROM_EYE], state->instance_count);
    ImGui::Text("%u cast shadows", state->drawn[FROM_SUN]);
    ImGui::Checkbox("paused", &state->paused);
    ImGui::SetNextItemWidth(100);
    ImGui::SliderFloat("pixel error", &state->pixel_error, 0.25F, 8, "%.2f",
                       ImGuiSliderFlags_AlwaysClamp);
    ImGui::End();
    ImGui::Render();

    grebe_pass_desc pass = {};
    pass.colors[0].texture = app->frame.texture;
    pass.colors[0].load = GREBE_LOAD_KEEP;
    grebe_begin_pass(app->commands, &pass);
    check(grebe_imgui_render(app->commands, ImGui::GetDrawData()));
    grebe_end_pass(app->commands);
}
