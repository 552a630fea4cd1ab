grebe_find_library(jansson jansson.h jansson)

add_library(bench-measure STATIC measure.c)
grebe_strict(bench-measure)
target_include_directories(bench-measure PUBLIC .)

grebe_program(grebe-bench . main.c compare.c files.c reflect.c)
grebe_strict(grebe-bench)
target_link_libraries(grebe-bench PRIVATE bench-measure deps::jansson)
file(RELATIVE_PATH source_root "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}")
target_compile_definitions(grebe-bench PRIVATE BENCH_SOURCE_ROOT="${source_root}")

if(GREBE_HAS_GPU)
    add_subdirectory(gpu)
    add_subdirectory(compile)
    add_subdirectory(kernel)
endif()
