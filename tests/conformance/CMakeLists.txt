grebe_test_program(conformance-runner runner.c resources.c)
target_link_libraries(test-conformance-runner PRIVATE deps::jansson)

# The driver's compiler takes nearly all the time, and sanitizers make it several times slower.
if(NOT GREBE_SANITIZE)
    grebe_add_test(conformance "${CMAKE_CURRENT_SOURCE_DIR}/run" $<TARGET_FILE:test-conformance-runner> --quick)
endif()
