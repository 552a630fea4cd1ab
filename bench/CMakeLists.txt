grebe_find_library(jansson jansson.h jansson)

add_library(bench-measure STATIC measure.c)
grebe_strict(bench-measure)
target_include_directories(bench-measure PUBLIC .)

grebe_program(grebe-bench . main.c compare.c)
grebe_strict(grebe-bench)
target_link_libraries(grebe-bench PRIVATE bench-measure deps::jansson)

if(GREBE_HAS_GPU)
    add_subdirectory(gpu)
endif()
