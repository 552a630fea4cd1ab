/* The Dear ImGui renderer, by the pixels that it draws. */
#include <grebe_imgui.h>
#include <imgui.h>

#include <vector>

extern "C" {
#include "gpu/fixture.h"
}

namespace {

constexpr ImU32 red = IM_COL32(255, 0, 0, 255);
constexpr ImU32 green = IM_COL32(0, 255, 0, 255);
constexpr ImU32 blue = IM_COL32(0, 0, 255, 255);
constexpr ImVec4 unclipped = {-1e9F, -1e9F, 1e9F, 1e9F};

grebe_texture target_of(grebe_format format, uint32_t size, uint32_t sample_count) {
    return texture_of({GREBE_SHAPE_2D, format, size, size, 1, 1, sample_count, GREBE_USAGE_TARGET});
}

/* A context with the renderer, a square target, and one draw list that is filled by hand. */
struct Screen {
    grebe_region region = {};
    grebe_pass_desc pass = {};
    ImGuiContext *gui = ImGui::CreateContext();
    ImDrawList *list = IM_NEW(ImDrawList)(ImGui::GetDrawListSharedData());
    ImVector<ImTextureData *> textures;
    ImDrawData data;

    explicit Screen(uint32_t size = 4, grebe_imgui_desc desc = {GREBE_FORMAT_RGBA8_UNORM}) {
        ImGui::SetCurrentContext(gui);
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = data.DisplaySize = {float(size), float(size)};
        data.FramebufferScale = {1, 1};
        data.CmdLists.push_back(list);
        data.Textures = &textures;
        desc.log = fixture_log();
        assert_ok(grebe_imgui_init(device, &desc));
        region.texture = pass.colors[0].texture = target_of(desc.format, size, 1);
        if (desc.sample_count > 1) {
            pass.colors[0].texture = target_of(desc.format, size, desc.sample_count);
            pass.colors[0].resolve = region.texture;
        }
        if (desc.depth_format)
            pass.depth.texture = target_of(desc.depth_format, size, desc.sample_count);
    }

    ~Screen() {
        IM_DELETE(list);
        grebe_imgui_shutdown();
        ImGui::DestroyContext(gui);
        grebe_texture_destroy(device, region.texture);
    }

    /* `box` is left, top, right and bottom. Heap index 0 is white. */
    void add_quad(ImVec4 box, ImU32 color, ImTextureRef texture = {}, ImVec4 clip = unclipped) {
        ImDrawCmd command;
        command.ClipRect = clip;
        command.TexRef = texture;
        command.IdxOffset = unsigned(list->IdxBuffer.Size);
        command.ElemCount = 6;
        if (sizeof(ImDrawIdx) == 2)
            command.VtxOffset = unsigned(list->VtxBuffer.Size);
        list->CmdBuffer.push_back(command);
        for (int corner : {0, 1, 2, 2, 1, 3})
            list->IdxBuffer.push_back(ImDrawIdx(list->VtxBuffer.Size - command.VtxOffset + corner));
        for (ImVec2 uv : {ImVec2(0, 0), ImVec2(1, 0), ImVec2(0, 1), ImVec2(1, 1)})
            list->VtxBuffer.push_back(
                {{uv.x > 0 ? box.z : box.x, uv.y > 0 ? box.w : box.y}, uv, color});
    }

    void add_callback(ImDrawCallback callback) {
        list->CmdBuffer.push_back({});
        list->CmdBuffer.back().UserCallback = callback;
    }

    grebe_region draw(ImDrawData *what = nullptr) {
        grebe_commands *commands = grebe_begin(queue);
        grebe_begin_pass(commands, &pass);
        grebe_set_cull(commands, GREBE_CULL_BACK, GREBE_WINDING_COUNTER_CLOCKWISE);
        if (pass.depth.texture.generation) {
            const grebe_depth_stencil nothing_passes = {GREBE_COMPARE_NEVER};
            grebe_set_depth_stencil(commands, &nothing_passes);
        }
        assert_ok(grebe_imgui_render(commands, what ? what : &data));
        grebe_end_pass(commands);
        run(commands);
        return region;
    }

    std::vector<uint32_t> pixels(ImDrawData *what = nullptr) {
        std::vector<uint32_t> all(size_t(data.DisplaySize.x * data.DisplaySize.y));
        read_texels(draw(what), all.data(), all.size() * sizeof all[0]);
        return all;
    }
};

bool is_close(uint32_t seen, uint32_t expected) {
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs(int(seen >> shift & 255) - int(expected >> shift & 255)) > 1) {
            print_error("expected %08x, got %08x\n", expected, seen);
            return false;
        }
    }
    return true;
}

void quads_are_drawn_from_the_top_left_and_clipped(void **) {
    Screen screen;
    screen.add_quad({0, 0, 2, 1}, red);
    screen.add_quad({0, 0, 4, 4}, green, {}, {3, 1, 9, 3});
    screen.add_quad({0, 0, 4, 4}, blue, {}, {-5, 3, 1, 4});
    screen.add_quad({0, 0, 4, 4}, blue, {}, {3, 3, 1, 1});
    assert_picture(screen.draw(), "rr.. ...g ...g b...");
}

void vertices_past_65536_are_reached(void **) {
    Screen screen;
    screen.add_quad({0, 0, 1, 4}, red);
    screen.list->VtxBuffer.resize(70000, ImDrawVert());
    screen.add_quad({2, 0, 3, 4}, green);
    assert_picture(screen.draw(), "r.g. r.g. r.g. r.g.");
}

void the_display_has_an_origin_and_a_scale(void **) {
    Screen screen;
    screen.data.DisplayPos = {100, 50};
    screen.data.DisplaySize = {2, 4};
    screen.data.FramebufferScale = {2, 1};
    screen.add_quad({100, 50, 101, 51}, red);
    screen.add_quad({100, 50, 102, 54}, green, {}, {101, 52, 102, 53});
    assert_picture(screen.draw(), "rr.. .... ..gg ....");
    screen.data.DisplaySize = {0, 0};
    assert_picture(screen.draw(), ".... .... .... ....");
}

void a_colour_is_stored_the_same_on_srgb_and_plain_targets(void **) {
    const ImU32 colour = IM_COL32(128, 64, 8, 255);
    for (grebe_format format : {GREBE_FORMAT_RGBA8_UNORM, GREBE_FORMAT_RGBA8_SRGB}) {
        Screen screen(2, {format});
        ImTextureData texture;
        texture.Create(ImTextureFormat_RGBA32, 1, 1);
        *static_cast<ImU32 *>(texture.GetPixels()) = colour;
        texture.SetStatus(ImTextureStatus_WantCreate);
        ImGui::GetPlatformIO().Textures.push_back(&texture);
        screen.textures.push_back(&texture);
        screen.add_quad({0, 0, 1, 1}, colour);
        screen.add_quad({1, 0, 2, 1}, IM_COL32_WHITE, texture.GetTexRef());
        std::vector<uint32_t> seen = screen.pixels();
        assert_true(is_close(seen[0], colour) && is_close(seen[1], colour));
        grebe_imgui_shutdown();
        ImGui::GetPlatformIO().Textures.clear();
    }
}

void alpha_blends_over_what_is_there(void **) {
    Screen screen(1);
    screen.add_quad({0, 0, 1, 1}, red);
    screen.add_quad({0, 0, 1, 1}, IM_COL32(0, 0, 255, 51));
    assert_true(is_close(screen.pixels()[0], IM_COL32(204, 0, 51, 255)));
}

void a_pass_may_have_samples_and_depth(void **) {
    Screen screen(2, {GREBE_FORMAT_RGBA8_UNORM, GREBE_FORMAT_D32_FLOAT, 4});
    screen.add_quad({0, 0, 1.5F, 1}, red);
    std::vector<uint32_t> seen = screen.pixels();
    assert_true(seen[0] == red && is_close(seen[1], IM_COL32(128, 0, 0, 128)) && seen[2] == 0);
}

uint32_t view_of_four_colours() {
    const ImU32 texels[] = {red, green, blue, IM_COL32_WHITE};
    grebe_texture texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 2, 2, 0);
    write_texels({texture}, texels, sizeof texels);
    return view_of(texture, {});
}

void a_heap_index_is_a_texture_and_callbacks_pick_its_filter(void **) {
    Screen screen;
    const ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    ImTextureID view = view_of_four_colours();
    screen.add_callback(platform.DrawCallback_SetSamplerNearest);
    screen.add_quad({0, 0, 4, 4}, IM_COL32_WHITE, view);
    assert_picture(screen.draw(), "rrgg rrgg bbww bbww");
    screen.add_callback(platform.DrawCallback_SetSamplerLinear);
    screen.add_quad({0, 0, 4, 4}, IM_COL32_WHITE, view);
    assert_picture(screen.draw(), "r??g ???? ???? b??w");
}

void draw_in_the_corner(const ImDrawList *, const ImDrawCmd *) {
    auto *state = static_cast<grebe_imgui_state *>(ImGui::GetPlatformIO().Renderer_RenderState);
    grebe_set_viewport(state->commands, 0, 0, 1, 1, 0, 1);
}

void a_callback_records_into_the_list_until_the_state_is_reset(void **) {
    for (bool is_old_spelling : {false, true}) {
        Screen screen;
        screen.add_callback(draw_in_the_corner);
        screen.add_quad({0, 0, 4, 4}, red);
        screen.add_callback(is_old_spelling ? ImDrawCallback_ResetRenderState
                                            : ImGui::GetPlatformIO().DrawCallback_ResetRenderState);
        screen.add_quad({0, 3, 4, 4}, green);
        assert_picture(screen.draw(), "r... .... .... gggg");
        assert_null(ImGui::GetPlatformIO().Renderer_RenderState);
    }
}

void textures_are_created_updated_and_destroyed_on_request(void **) {
    for (ImTextureFormat format : {ImTextureFormat_RGBA32, ImTextureFormat_Alpha8}) {
        Screen screen;
        ImTextureData texture;
        texture.Create(format, 4, 4);
        memset(texture.GetPixelsAt(0, 0), 255, texture.BytesPerPixel);
        texture.SetStatus(ImTextureStatus_WantCreate);
        screen.textures.push_back(&texture);
        screen.add_quad({0, 0, 4, 4}, green, texture.GetTexRef());
        assert_picture(screen.draw(), "g... .... .... ....");

        for (int y : {1, 2, 3})
            memset(texture.GetPixelsAt(y, y), 255, texture.BytesPerPixel);
        texture.UpdateRect = {1, 1, 3, 2};
        texture.SetStatus(ImTextureStatus_WantUpdates);
        assert_picture(screen.draw(), "g... .g.. ..g. ....");
        assert_int_equal(texture.Status, ImTextureStatus_OK);

        auto view = uint32_t(texture.GetTexID());
        texture.WantDestroyNextFrame = true;
        texture.SetStatus(ImTextureStatus_WantDestroy);
        screen.list->CmdBuffer.clear();
        screen.draw();
        assert_int_equal(texture.Status, ImTextureStatus_Destroyed);
        assert_refused(grebe_view_destroy(device, view), GREBE_ERROR_INVALID_HANDLE,
                       "heap.not-live");
    }
}

void misuse_is_refused(void **) {
    const grebe_result invalid = GREBE_ERROR_INVALID_ARGUMENT;
    grebe_imgui_desc desc = {GREBE_FORMAT_RGBA8_UNORM, GREBE_FORMAT_NONE, 1, fixture_log()};
    assert_refused(grebe_imgui_init(device, &desc), invalid, "imgui.context");
    grebe_imgui_shutdown();
    Screen screen;
    assert_refused(grebe_imgui_init(device, &desc), invalid, "imgui.context");
    assert_refused(grebe_imgui_render(nullptr, nullptr), invalid, "argument.null");
    assert_list_fails("pipeline.stage", grebe_imgui_render(commands, &screen.data));
}

#ifndef ImDrawIdx
/* Returns the share of a window's pixels that are text. */
double share_of_text(Screen &screen, const char *text, float font_size) {
    for (int frame = 0; frame < 2; frame++) {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(screen.data.DisplaySize);
        ImGui::PushStyleColor(ImGuiCol_WindowBg, blue);
        ImGui::Begin("window", nullptr, ImGuiWindowFlags_NoDecoration);
        ImGui::PushFont(nullptr, font_size);
        ImGui::TextColored({1, 0, 0, 1}, "%s", text);
        ImGui::PopFont();
        ImGui::End();
        ImGui::PopStyleColor();
        ImGui::Render();
        screen.draw(ImGui::GetDrawData());
    }
    std::vector<uint32_t> seen = screen.pixels(ImGui::GetDrawData());
    assert_int_equal(seen[seen.size() - 1000], blue);
    size_t count = 0;
    for (uint32_t pixel : seen)
        count += (pixel & 255) > 200;
    return double(count) / double(seen.size());
}

void text_appears_as_the_atlas_grows_and_nothing_is_left_behind(void **) {
    uint32_t atlas = 0;
    {
        Screen screen(256);
        assert_true(share_of_text(screen, "", 13) == 0);
        double small = share_of_text(screen, "HH", 13);
        int first_atlas = ImGui::GetIO().Fonts->TexData->UniqueID;
        share_of_text(screen, "ABCDEFG\nIJKLMNOP", 260);
        assert_int_not_equal(ImGui::GetIO().Fonts->TexData->UniqueID, first_atlas);
        assert_true(small > 0 && share_of_text(screen, "HH", 13) == small);
        double ratio = share_of_text(screen, "HH", 130) / small;
        assert_true(ratio > 80 && ratio < 120);
        atlas = uint32_t(ImGui::GetIO().Fonts->TexData->GetTexID());
    }
    assert_refused(grebe_view_destroy(device, atlas), GREBE_ERROR_INVALID_HANDLE, "heap.not-live");
}

void the_renderer_can_be_started_again_for_other_targets(void **) {
    Screen screen(256);
    double before = share_of_text(screen, "Grebe", 26);
    grebe_imgui_shutdown();
    grebe_imgui_desc desc = {GREBE_FORMAT_RGBA8_UNORM, GREBE_FORMAT_D32_FLOAT};
    assert_ok(grebe_imgui_init(device, &desc));
    screen.pass.depth.texture = target_of(desc.depth_format, 256, 1);
    assert_true(before > 0 && share_of_text(screen, "Grebe", 26) == before);
}
#endif

} // namespace

int main() {
    const CMUnitTest tests[] = {
        GPU_TEST(quads_are_drawn_from_the_top_left_and_clipped),
        GPU_TEST(vertices_past_65536_are_reached),
        GPU_TEST(the_display_has_an_origin_and_a_scale),
        GPU_TEST(a_colour_is_stored_the_same_on_srgb_and_plain_targets),
        GPU_TEST(alpha_blends_over_what_is_there),
        GPU_TEST(a_pass_may_have_samples_and_depth),
        GPU_TEST(a_heap_index_is_a_texture_and_callbacks_pick_its_filter),
        GPU_TEST(a_callback_records_into_the_list_until_the_state_is_reset),
        GPU_TEST(textures_are_created_updated_and_destroyed_on_request),
        GPU_TEST(misuse_is_refused),
#ifndef ImDrawIdx
        GPU_TEST(text_appears_as_the_atlas_grows_and_nothing_is_left_behind),
        GPU_TEST(the_renderer_can_be_started_again_for_other_targets),
#endif
    };
    return RUN_GPU_TESTS(tests);
}
