add_library(test-shaders STATIC shaders.c)
target_link_libraries(test-shaders PUBLIC test-support)

foreach(name stage)
    grebe_test(spirv-${name} ${name}.c)
    target_link_libraries(test-spirv-${name} PRIVATE test-shaders)
endforeach()
