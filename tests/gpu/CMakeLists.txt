add_library(gpu-fixture STATIC fixture.c)
target_link_libraries(gpu-fixture PUBLIC test-support)

# grebe_add_gpu_test(NAME COMMAND...) runs a command under core and synchronization validation, and
# again under GPU-assisted validation, which would hide a feature that Grebe forgot to enable. A
# third run shows that the debug layer raises no false alarm.
function(grebe_add_gpu_test name)
    foreach(validation core gpu)
        grebe_add_test(gpu-${name}.${validation} ${ARGN})
        set_tests_properties(gpu-${name}.${validation} PROPERTIES ENVIRONMENT
            "GREBE_VALIDATION=${validation};LVP_POISON_MEMORY=1")
    endforeach()
    grebe_add_test(gpu-${name}.debug ${ARGN})
    set_tests_properties(gpu-${name}.debug PROPERTIES ENVIRONMENT "GREBE_DEBUG=checks")
endfunction()

# grebe_gpu_test(NAME SHADER...) builds NAME.c with files from shaders/, and runs it that way.
function(grebe_gpu_test name)
    grebe_test_program(gpu-${name} ${name}.c)
    target_link_libraries(test-gpu-${name} PRIVATE gpu-fixture Threads::Threads)
    list(TRANSFORM ARGN PREPEND shaders/)
    grebe_embed_glsl(test-gpu-${name} ${ARGN})
    grebe_add_gpu_test(${name} test-gpu-${name})
    set_property(GLOBAL APPEND PROPERTY GREBE_GPU_SUITE ${name})
endfunction()

find_package(Threads REQUIRED)
grebe_test(pool pool.c)
grebe_gpu_test(device scale.comp sample.comp)
grebe_gpu_test(memory)
grebe_gpu_test(swapchain)
grebe_gpu_test(interop shape.vert color.frag textured.frag)
target_include_directories(test-gpu-interop SYSTEM PRIVATE "${VULKAN_HEADERS_INCLUDE_DIR}")
grebe_gpu_test(compute scale.comp list.comp constants.comp)
grebe_gpu_test(lifetime scale.comp sample.comp)
grebe_gpu_test(texture sample.comp)
grebe_gpu_test(draw shape.vert color.frag color_at_0.frag color_both.frag textured.frag)
grebe_gpu_test(refusal scale.comp shape.vert color.frag bound_buffer.comp big_push.comp
               unwritten_input.frag constants.comp)
grebe_gpu_test(threads scale.comp)
grebe_gpu_test(formats lookup.comp store.comp)
grebe_gpu_test(views lookup.comp store.comp)
grebe_gpu_test(copies)
grebe_gpu_test(samplers lookup.comp)
grebe_gpu_test(passes shape.vert color.frag targets.frag lookup.comp)
grebe_gpu_test(blend shape.vert color.frag two_sources.frag)
grebe_gpu_test(depth_stencil shape.vert color.frag)
grebe_gpu_test(raster shape.vert color.frag)
grebe_gpu_test(indirect shape.vert color.frag groups.comp plan.comp plan_drifted.comp)
grebe_gpu_test(queues scale.comp)
grebe_gpu_test(pipelines scale.comp shape.vert color.frag half_constant.comp tile.comp
               viewports.vert)

# The validation layer's own memory would drown what this measures.
grebe_test_program(gpu-steady steady.c)
target_link_libraries(test-gpu-steady PRIVATE gpu-fixture)
grebe_embed_glsl(test-gpu-steady shaders/scale.comp)
grebe_add_test(gpu-steady test-gpu-steady)

# The C that this test generates is loaded into it, and calls Grebe there.
grebe_test(gpu-random-structs random_structs/agree.c random_structs/sample.c random_structs/write.c)
target_link_libraries(test-gpu-random-structs PRIVATE gpu-fixture test-shaders ${CMAKE_DL_LIBS})
target_compile_definitions(test-gpu-random-structs PRIVATE C_COMPILER="${CMAKE_C_COMPILER}")
target_link_options(test-gpu-random-structs PRIVATE -rdynamic -Wl,-u,grebe_check_root)
set_tests_properties(gpu-random-structs PROPERTIES ENVIRONMENT GREBE_VALIDATION=core)
