/* What the examples do beyond one picture: windows, reloading, model files and mistakes. */
#include <png.h>
#include <signal.h>

#include "examples/picture.h"
#include "window/server.h"

static void the_comparison_notices_a_slightly_different_picture(void **state) {
    (void)state;
    free(run_example("cube", "--headless --frames 8"));
    assert_false(looks_like(picture_path(), "cube"));
}

static void examples_draw_the_same_in_a_window(void **state) {
    (void)state;
    start_server();
    setenv("SDL_VIDEO_DRIVER", "x11", 1);
    /* SDL3 unloads Xlib, whose own state then looks leaked. tests/window links it, and checks. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    const char *names[] = {"triangle", "cube"};
    for (size_t i = 0; i < GB_COUNT(names); i++) {
        free(run_example(names[i], "--frames 2"));
        assert_true(looks_like(picture_path(), names[i]));
    }
    free(run_example("viewer", "--frames 2 --size 160x90"));
    unsetenv("ASAN_OPTIONS");
    stop_server();
}

static void read_until(FILE *output, const char *wanted) {
    char line[1024];
    while (fgets(line, sizeof line, output))
        if (strstr(line, wanted))
            return;
    fail_msg("the example ended without printing \"%s\"", wanted);
}

static void an_edit_that_breaks_the_layout_keeps_the_old_pipeline(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    char command[1024];
    (void)snprintf(command, sizeof command,
                   "cp examples/reload.wgsl %s; echo $$; exec timeout 200 '%s/reload' --headless "
                   "--frames 1000000000 --size 16x16 --out %s %s/reload.wgsl 2>&1",
                   folder, examples_folder, picture_path(), folder);
    FILE *output = popen(command, "r");
    int process = 0;
    assert_int_equal(fscanf(output, "%d", &process), 1);
    read_until(output, "loaded");
    run_shell(NULL, "sed -i 's/color \\* color, 1/0, 1, 0, 1/' %s/reload.wgsl", folder);
    read_until(output, "loaded");
    run_shell(NULL,
              "sed -i 's/0, 1, 0, 1/1, 0, 0, 1/; s/size: vec2f,/& shift: vec2f,/' %s/reload.wgsl",
              folder);
    read_until(output, "MISSING");
    read_until(output, "keeping the old pipeline");
    assert_int_equal(kill(process, SIGTERM), 0);
    read_until(output, "saved");
    assert_int_equal(pclose(output), 0);

    rgb_picture last = read_picture(picture_path());
    assert_memory_equal(last.pixels[0], ((uint8_t[]){0, 255, 0}), 3);
    free(last.pixels);
}

static void write_text(const char *name, const char *text) {
    char path[256];
    (void)snprintf(path, sizeof path, "%s/%s", scratch_folder(), name);
    write_whole_file(path, text, strlen(text));
}

/* An upright square, whose texture is red above and blue below. */
static void the_viewer_shows_a_textured_model_the_right_way_up(void **state) {
    (void)state;
    char text[256];
    (void)snprintf(text, sizeof text, "%s/flag.png", scratch_folder());
    png_image flag = {
        .version = PNG_IMAGE_VERSION, .width = 1, .height = 4, .format = PNG_FORMAT_RGB};
    const uint8_t rows[4][3] = {{255, 0, 0}, {255, 0, 0}, {0, 0, 255}, {0, 0, 255}};
    assert_true(png_image_write_to_file(&flag, text, 0, rows, 0, NULL));
    write_text("flag.mtl", "newmtl cloth\nKd 1 1 1\nmap_Kd flag.png\n");
    write_text("drapeau \xc3\xa9.obj",
               "mtllib flag.mtl\r\nusemtl cloth\r\nv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\n"
               "v 0 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\nf 1/1 2/2 3/3 4/4");
    (void)snprintf(text, sizeof text, "--headless --frames 1 --size 480x100 %s/drapeau*",
                   scratch_folder());
    free(run_example("viewer", text));

    rgb_picture drawn = read_picture(picture_path());
    const uint8_t *above = drawn.pixels[40 * 480 + 240];
    const uint8_t *below = drawn.pixels[60 * 480 + 240];
    assert_true(above[0] > 150 && above[2] < 100 && below[2] > 150 && below[0] < 100);
    free(drawn.pixels);
}

static void assert_fails_with(const char *arguments, const char *message) {
    char *output = NULL;
    int status =
        run_shell(&output, "cd %s && ASAN_OPTIONS=detect_leaks=0 '%s/viewer' --headless %s 2>&1",
                  scratch_folder(), examples_folder, arguments);
    assert_contains(output, message);
    assert_true(status == 1 || status == 2);
    free(output);
}

static void a_mistake_gets_a_message(void **state) {
    (void)state;
    write_text("line.obj", "o line\nv 0 0 0\nv 1 0 0\nl 1 2\n");
    assert_fails_with("absent.obj", "cannot load absent.obj");
    assert_fails_with("line.obj", "line.obj has no triangles");
    assert_fails_with("--size 10", "--size takes a width and a height");
    assert_fails_with("--size 100000x1", "this device allows at most");
    assert_fails_with("--colour", "usage:");
}

static void a_machine_with_no_driver_gets_a_message(void **state) {
    (void)state;
    char *output = NULL;
    assert_int_equal(
        run_shell(&output, "VK_DRIVER_FILES=/dev/null '%s/compute' 2>&1", examples_folder), 1);
    assert_contains(output, "no Vulkan 1.3 driver is installed");
    free(output);
}

int main(int argc, char **argv) {
    examples_folder = argv[argc - 1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_comparison_notices_a_slightly_different_picture),
        cmocka_unit_test(examples_draw_the_same_in_a_window),
        cmocka_unit_test(an_edit_that_breaks_the_layout_keeps_the_old_pipeline),
        cmocka_unit_test(the_viewer_shows_a_textured_model_the_right_way_up),
        cmocka_unit_test(a_mistake_gets_a_message),
        cmocka_unit_test(a_machine_with_no_driver_gets_a_message),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
