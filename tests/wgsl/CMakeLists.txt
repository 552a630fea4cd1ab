add_library(test-wgsl-support STATIC support.c)
target_link_libraries(test-wgsl-support PUBLIC test-support)

foreach(name corpus)
    grebe_test(wgsl-${name} ${name}.c)
    target_link_libraries(test-wgsl-${name} PRIVATE test-wgsl-support)
endforeach()
target_link_libraries(test-wgsl-corpus PRIVATE deps::jansson)
