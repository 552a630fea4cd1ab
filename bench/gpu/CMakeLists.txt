find_path(VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma REQUIRED)

# Hand-written Vulkan, and VMA on top of it.
add_library(bench-vulkan STATIC vulkan_objects.c vulkan_peer.c)
grebe_strict(bench-vulkan)
target_include_directories(bench-vulkan SYSTEM PUBLIC "${VULKAN_HEADERS_INCLUDE_DIR}")
target_link_libraries(bench-vulkan PUBLIC bench-measure ${CMAKE_DL_LIBS})

add_library(bench-vma STATIC vma.cpp)
target_include_directories(bench-vma SYSTEM PUBLIC "${VMA_INCLUDE_DIR}")
target_link_libraries(bench-vma PUBLIC bench-vulkan)

add_library(bench-gpu OBJECT alloc.c dispatch.c draw.c draw_vulkan.c ours.c present.c present_vulkan.c
            startup.c)
target_sources(bench-gpu PRIVATE calls.c calls_grebe.c calls_vulkan.c objects.c)
grebe_strict(bench-gpu)
grebe_embed_glsl(bench-gpu shaders/add.comp shaders/draw.vert shaders/draw.frag
                 shaders/cover.vert shaders/amount.frag)
target_compile_definitions(bench-gpu PUBLIC BENCH_HAS_GPU)
target_link_libraries(bench-gpu PUBLIC grebe::grebe bench-vma)
target_link_libraries(grebe-bench PRIVATE bench-gpu)

foreach(variant grebe vulkan)
    grebe_program(startup-${variant} bench startup_${variant}.c)
    grebe_strict(startup-${variant})
    grebe_embed_glsl(startup-${variant} shaders/add.comp)
    target_link_libraries(startup-${variant} PRIVATE bench-vulkan)
    add_dependencies(grebe-bench startup-${variant})
endforeach()
