find_path(VULKAN_HEADERS_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
target_include_directories(grebe SYSTEM PRIVATE "${VULKAN_HEADERS_INCLUDE_DIR}")
target_link_libraries(grebe PRIVATE ${CMAKE_DL_LIBS})
target_sources(grebe PRIVATE
    adapter.c commands.c copy.c device.c draw.c features.c fixed_function.c format.c heap.c
    instance.c interop.c memory.c pass.c pipeline.c queue.c surface.c swapchain.c
    swapchain_images.c texture.c)
