find_package(Threads REQUIRED)

# Every allocation that the library makes goes through failing_memory.c.
add_library(failing-memory OBJECT failing_memory.c)
target_link_libraries(failing-memory PUBLIC test-support)
foreach(function malloc calloc realloc strdup free fopen gb_alloc gb_copy gb_grow)
    target_link_options(failing-memory INTERFACE -Wl,--wrap=${function})
endforeach()

grebe_test(host-faults host_faults.c)
target_link_libraries(test-host-faults PRIVATE failing-memory)
grebe_embed_glsl(test-host-faults ../gpu/shaders/scale.comp)

if(NOT GREBE_HAS_GPU)
    return()
endif()

grebe_test(gpu-host-faults gpu_host_faults.c)
# Under a sanitizer it is the longest test by far, so it starts first.
set_tests_properties(gpu-host-faults PROPERTIES COST 100 TIMEOUT 900)
target_link_libraries(test-gpu-host-faults PRIVATE failing-memory gpu-fixture)
grebe_embed_glsl(test-gpu-host-faults ../gpu/shaders/scale.comp ../gpu/shaders/shape.vert
                 ../gpu/shaders/color.frag)

grebe_test(gpu-model model.c)
target_link_libraries(test-gpu-model PRIVATE gpu-fixture)

grebe_test(gpu-races races.c)
target_link_libraries(test-gpu-races PRIVATE gpu-fixture Threads::Threads)
grebe_embed_glsl(test-gpu-races ../gpu/shaders/scale.comp ../gpu/shaders/sample.comp)

if(NOT GREBE_SANITIZE)
    grebe_test(gpu-soak soak.c)
    target_link_libraries(test-gpu-soak PRIVATE gpu-fixture)
    grebe_embed_glsl(test-gpu-soak ../gpu/shaders/scale.comp)
endif()
