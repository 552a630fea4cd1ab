#include "support/test.h"

#include "base/log.h"
#include "base/map.h"
#include "base/text.h"

static grebe_result allocate_too_much(gb_arena *arena, void *context) {
    gb_alloc(arena, SIZE_MAX / 2, 16);
    *(bool *)context = true;
    return GREBE_OK;
}

static void running_out_of_memory_ends_the_task(void **state) {
    (void)state;
    captured messages;
    bool went_on = false;
    assert_int_equal(gb_with_arena(capture(&messages), allocate_too_much, &went_on),
                     GREBE_ERROR_OUT_OF_HOST_MEMORY);
    assert_false(went_on);
    assert_string_equal(messages.id, "host.out-of-memory");
}

static grebe_result fill_containers(gb_arena *arena, void *context) {
    (void)context;
    enum {
        COUNT = 5000
    };
    gb_map map = {0};
    gb_text text = {.arena = arena};
    GB_ARRAY(const char *) names = {0};
    for (int i = 0; i < COUNT; i++) {
        GB_PUSH(arena, &names, gb_format(arena, "%04d", i));
        *gb_map_slot(arena, &map, names.items[i], 4) = (void *)names.items[i];
        gb_text_add(&text, names.items[i]);
    }
    for (size_t i = 0; i < COUNT; i++)
        assert_ptr_equal(gb_map_get(&map, gb_text_string(&text) + i * 4, 4), names.items[i]);
    assert_null(gb_map_get(&map, "000", 3));
    assert_int_equal(strlen(gb_text_string(&text)), COUNT * 4);
    return GREBE_OK;
}

static void containers_keep_their_contents_as_they_grow(void **state) {
    (void)state;
    assert_int_equal(gb_with_arena(NULL, fill_containers, NULL), GREBE_OK);
}

static void a_long_message_arrives_whole(void **state) {
    (void)state;
    captured messages;
    gb_log_error(capture(&messages), GREBE_ERROR_LIMIT, "test.long", "%3000s", "end");
    assert_int_equal(strlen(messages.text), 3000);
    assert_int_equal(messages.result, GREBE_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_ends_the_task),
        cmocka_unit_test(containers_keep_their_contents_as_they_grow),
        cmocka_unit_test(a_long_message_arrives_whole),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
