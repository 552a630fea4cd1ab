add_library(test-wgsl-support STATIC support.c)
target_link_libraries(test-wgsl-support PUBLIC test-support)

foreach(name constants corpus diagnostics limits modules mutation reflect rules source syntax tree)
    grebe_test(wgsl-${name} ${name}.c)
    target_link_libraries(test-wgsl-${name} PRIVATE test-wgsl-support)
endforeach()
target_link_libraries(test-wgsl-corpus PRIVATE deps::jansson)

find_package(Threads REQUIRED)
target_link_libraries(test-wgsl-limits PRIVATE Threads::Threads)

# Tint is reached through Dawn, which needs a Vulkan driver.
if(NOT GREBE_HAS_GPU)
    return()
endif()
grebe_test_program(wgsl-verdicts tint/grebe.c)
target_link_libraries(test-wgsl-verdicts PRIVATE test-wgsl-support)
grebe_add_test(wgsl-tint scripts/with-dawn node tests/wgsl/tint/compare.mjs
    $<TARGET_FILE:test-wgsl-verdicts> --count 1000)
