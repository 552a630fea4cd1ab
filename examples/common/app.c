#include "common/app.h"

#include <grebe/sdl3.h>
#include <stdio.h>

static void print_message(const grebe_message *message, void *user) {
    if (((const example_app *)user)->expects_error)
        puts(message->text);
    else
        grebe_message_print(message);
}

void app_open(example_app *app, const char *title, example_options options) {
    *app = (example_app){options};
    check(grebe_device_create(&(grebe_device_desc){.log = {print_message, app}}, &app->device));
    app->queue = grebe_device_queue(app->device, GREBE_QUEUE_MAIN);
    if (!SDL_Init(options.headless ? SDL_INIT_EVENTS : SDL_INIT_VIDEO))
        fail("%s; try --headless", SDL_GetError());
    if (options.headless) {
        app->frame =
            (grebe_frame){.width = options.width, .height = options.height, .resized = true};
        app_fit_target(app, &app->frame.texture, APP_FORMAT, 1);
        return;
    }
    app->window =
        SDL_CreateWindow(title, (int)options.width, (int)options.height, SDL_WINDOW_RESIZABLE);
    if (!app->window)
        fail("%s; try --headless", SDL_GetError());
    grebe_swapchain_desc desc = {grebe_sdl3_window(app->window), APP_FORMAT};
    check(grebe_swapchain_create(app->device, &desc, &app->swapchain));
}

void app_close(example_app *app) {
    grebe_device_destroy(app->device);
    SDL_Quit();
}

static bool wants_to_quit(void) {
    bool quits = false;
    for (SDL_Event event; SDL_PollEvent(&event);)
        quits |= event.type == SDL_EVENT_QUIT;
    return quits;
}

/* Returns false if the window was closed while it was hidden. */
static bool acquire(example_app *app) {
    for (;;) {
        check(grebe_sdl3_acquire(app->device, app->swapchain, app->window, &app->frame));
        if (!app->frame.hidden)
            break;
        SDL_WaitEventTimeout(NULL, 100);
        if (app->is_last_frame || wants_to_quit())
            return false;
    }
    app->mouse_down = SDL_GetMouseState(&app->mouse.x, &app->mouse.y) & SDL_BUTTON_LMASK;
    return true;
}

bool app_begin_frame(example_app *app) {
    if (app->is_last_frame)
        return false;
    app->is_last_frame = wants_to_quit() || app->frame_number + 1 == app->options.frames;
    if (app->window && !acquire(app))
        return false;
    float now = app->window ? (float)SDL_GetTicks() / 1000 : (float)(app->frame_number + 1) / 60;
    app->step = SDL_clamp(now - app->seconds, 0.0001F, 0.1F);
    app->seconds = now;
    app->aspect = (float)app->frame.width / (float)app->frame.height;
    app->commands = grebe_begin(app->queue);
    return true;
}

void app_end_frame(example_app *app) {
    grebe_point done = submit(app->device, app->commands);
    if (app->is_last_frame && app->options.out)
        save_picture(app->device, app->frame.texture, app->options.out);
    if (app->window)
        check(grebe_present(app->device, app->swapchain, NULL, NULL));
    else
        check(grebe_wait(app->device, done, GREBE_FOREVER));
    app->frame.resized = false;
    app->frame_number++;
}

void app_fit_target(const example_app *app, grebe_texture *target, grebe_format format,
                    uint32_t sample_count) {
    if (!app->frame.resized)
        return;
    grebe_texture_desc desc = {.format = format,
                               .width = app->frame.width,
                               .height = app->frame.height,
                               .sample_count = sample_count,
                               .usage = GREBE_USAGE_TARGET};
    check(grebe_texture_destroy(app->device, *target));
    check(grebe_texture_create(app->device, &desc, target));
}
