/* GPU timers. The queries belong to the command list and only the result to the timer, so one timer
 * can be in several frames in flight. */
#include <stdlib.h>

#include "gpu/backend.h"

typedef struct gb_timer {
    gb_object object;
    bool has_result;
    uint64_t nanoseconds;
} gb_timer;

grebe_result grebe_timer_create(grebe_device *device, grebe_timer *timer) {
    if (timer)
        *timer = (grebe_timer){0};
    if (!device || !timer)
        return GB_NULL_ARGUMENT(device);
    if (!device->info.capabilities.timers)
        return GB_LACKS(device, "a timer", timers);
    gb_timer *created = calloc(1, sizeof *created);
    if (!created)
        return GB_OUT_OF_MEMORY(&device->log);
    gb_object_init(&created->object, GB_KIND_TIMER, NULL);
    gb_lock(&device->lock);
    grebe_result result = gb_publish_locked(device, &created->object);
    if (result == GREBE_OK)
        *timer = (grebe_timer){created->object.slot, created->object.generation};
    gb_unlock(&device->lock);
    return result;
}

grebe_result grebe_timer_destroy(grebe_device *device, grebe_timer timer) {
    return gb_destroy_handle(device, timer.slot, timer.generation, GB_KIND_TIMER);
}

/* Returns the number of the timer's open measurement, or the count if it has none. */
static uint32_t find_open(const grebe_commands *commands, const gb_timer *timer) {
    for (uint32_t i = commands->measurement_count; i-- > 0;)
        if (commands->measurements[i].timer == timer)
            return commands->measurements[i].ended ? commands->measurement_count : i;
    return commands->measurement_count;
}

void grebe_begin_timer(grebe_commands *commands, grebe_timer timer) {
    if (!GB_EXPECT(commands, GB_OUTSIDE_PASS) ||
        !gb_require_queue(commands, GREBE_QUEUE_COMPUTE, "a timer"))
        return;
    gb_timer *found = GB_REQUIRE_OBJECT(commands, timer, GB_KIND_TIMER);
    uint32_t number = commands->measurement_count;
    if (!found || !GB_REQUIRE(commands, find_open(commands, found) == number, "timer.begun-twice",
                              "a timer was begun again before it was ended"))
        return;
    if (number == GB_MAX_MEASUREMENTS)
        (void)GB_REFUSE_AS(commands, GREBE_ERROR_LIMIT, "timer.too-many",
                           "a list holds at most %d measurements", GB_MAX_MEASUREMENTS);
    else if (gb_commands_keep(commands, gb_backend_timestamp(commands, 2 * number)))
        commands->measurements[commands->measurement_count++] = (gb_measurement){found, false};
}

void grebe_end_timer(grebe_commands *commands, grebe_timer timer) {
    if (!GB_EXPECT(commands, GB_OUTSIDE_PASS))
        return;
    const gb_timer *found = GB_REQUIRE_OBJECT(commands, timer, GB_KIND_TIMER);
    uint32_t number = find_open(commands, found);
    if (found && GB_REQUIRE(commands, number < commands->measurement_count, "timer.not-begun",
                            "a timer was ended that this list has not begun"))
        commands->measurements[number].ended =
            gb_commands_keep(commands, gb_backend_timestamp(commands, 2 * number + 1));
}

grebe_result gb_timers_finish_locked(grebe_commands *commands) {
    uint64_t nanoseconds[GB_MAX_MEASUREMENTS];
    uint32_t count = commands->measurement_count;
    if (count)
        GB_TRY(gb_backend_read_measurements(commands, count, nanoseconds));
    for (uint32_t i = 0; i < count; i++) {
        commands->measurements[i].timer->nanoseconds = nanoseconds[i];
        commands->measurements[i].timer->has_result = true;
    }
    return GREBE_OK;
}

static grebe_result read_locked(grebe_device *device, grebe_timer timer, uint64_t *nanoseconds) {
    const gb_timer *found = GB_LOOK_UP(device, timer, GB_KIND_TIMER);
    if (!found)
        return GB_BAD_HANDLE(device, timer, GB_KIND_TIMER);
    GB_TRY(gb_collect_locked(device));
    *nanoseconds = found->nanoseconds;
    return found->has_result ? GREBE_OK : GREBE_TIMEOUT;
}

grebe_result grebe_timer_read(grebe_device *device, grebe_timer timer, uint64_t *nanoseconds) {
    if (nanoseconds)
        *nanoseconds = 0;
    if (!device || !nanoseconds)
        return GB_NULL_ARGUMENT(device);
    gb_lock(&device->lock);
    grebe_result result = read_locked(device, timer, nanoseconds);
    gb_unlock(&device->lock);
    return result;
}
