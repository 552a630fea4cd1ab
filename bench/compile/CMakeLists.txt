target_sources(grebe-bench PRIVATE rows.c)

find_library(WGPU_LIBRARY wgpu_native)
find_path(WGPU_INCLUDE_DIR wgpu.h)
find_package(glslang 16 CONFIG QUIET)
if(NOT WGPU_LIBRARY OR NOT WGPU_INCLUDE_DIR OR NOT glslang_FOUND)
    return()
endif()

add_library(bench-stopwatch SHARED stopwatch.c ../measure.c)
grebe_strict(bench-stopwatch)
target_include_directories(bench-stopwatch PRIVATE ..)
target_include_directories(bench-stopwatch SYSTEM PRIVATE "${VULKAN_HEADERS_INCLUDE_DIR}")
set_target_properties(bench-stopwatch PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
configure_file(stopwatch.json "${PROJECT_BINARY_DIR}/bench/stopwatch.json" COPYONLY)

grebe_program(compilers bench compilers.c naga.c glslang.cpp ../compare.c ../files.c)
grebe_strict(compilers)
set_property(TARGET compilers APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
target_compile_definitions(compilers PRIVATE BENCH_SOURCE_ROOT="../${source_root}")
target_include_directories(compilers SYSTEM PRIVATE "${WGPU_INCLUDE_DIR}")
target_link_libraries(compilers PRIVATE bench-measure bench-stopwatch "${WGPU_LIBRARY}"
                      glslang::glslang glslang::glslang-default-resource-limits)
# The peers' libraries may need a newer C++ library than the compiler's; they find theirs at run time.
target_link_options(compilers PRIVATE LINKER:--allow-shlib-undefined)
add_dependencies(grebe-bench compilers)
