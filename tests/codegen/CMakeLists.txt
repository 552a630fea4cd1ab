find_package(Threads REQUIRED)
grebe_find_spirv_tools()

add_library(codegen-support STATIC support.c)
target_link_libraries(codegen-support PUBLIC
    test-support deps::spirv-tools deps::jansson Threads::Threads)

foreach(name corpus limits module)
    grebe_test(codegen-${name} ${name}.c)
    target_link_libraries(test-codegen-${name} PRIVATE codegen-support)
endforeach()
target_include_directories(test-codegen-module SYSTEM PRIVATE "${SPIRV_HEADERS_INCLUDE_DIR}")

# Nearly all its time is the C compiler's, which a sanitizer would only multiply.
if(NOT GREBE_SANITIZE)
    grebe_test(codegen-headers headers.c)
    target_link_libraries(test-codegen-headers PRIVATE codegen-support test-layout-support)
endif()

if(GREBE_BUILD_TOOLS)
    grebe_test(codegen-commands commands.c)
    target_link_libraries(test-codegen-commands PRIVATE cli-program)
    add_dependencies(test-codegen-commands grebe-cli)
endif()
if(NOT GREBE_HAS_GPU)
    return()
endif()

grebe_test(codegen-pipelines pipelines.c)
target_link_libraries(test-codegen-pipelines PRIVATE codegen-support gpu-fixture)
target_compile_definitions(test-codegen-pipelines PRIVATE
    PROGRAM_WITHOUT_WGSL="$<TARGET_FILE:test-gpu-compute>")
add_dependencies(test-codegen-pipelines test-gpu-compute)
set_tests_properties(codegen-pipelines PROPERTIES ENVIRONMENT GREBE_VALIDATION=core)

# grebe_codegen_gpu_test(NAME SHADER...) runs NAME.c under each kind of validation.
function(grebe_codegen_gpu_test name)
    grebe_test_program(codegen-${name} ${name}.c)
    target_link_libraries(test-codegen-${name} PRIVATE gpu-fixture)
    grebe_embed_wgsl(test-codegen-${name} ${ARGN})
    grebe_add_gpu_test(codegen-${name} test-codegen-${name})
    grebe_add_profile_tests(codegen-${name} test-codegen-${name})
endfunction()

if(GREBE_BUILD_TOOLS)
    grebe_codegen_gpu_test(pointers shaders/tree.wgsl)
    grebe_codegen_gpu_test(bindings shaders/quads.wgsl)
    grebe_codegen_gpu_test(overrides)

    grebe_find_library(png png.h png)
    grebe_test(codegen-run run.c)
    target_link_libraries(test-codegen-run PRIVATE cli-program deps::png)
    add_dependencies(test-codegen-run grebe-cli)
    set_tests_properties(codegen-run PROPERTIES ENVIRONMENT GREBE_VALIDATION=core)
endif()
