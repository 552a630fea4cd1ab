add_library(test-wgsl-support STATIC support.c)
target_link_libraries(test-wgsl-support PUBLIC test-support)

foreach(name constants corpus diagnostics limits modules mutation reflect source syntax)
    grebe_test(wgsl-${name} ${name}.c)
    target_link_libraries(test-wgsl-${name} PRIVATE test-wgsl-support)
endforeach()
target_link_libraries(test-wgsl-corpus PRIVATE deps::jansson)

find_package(Threads REQUIRED)
target_link_libraries(test-wgsl-limits PRIVATE Threads::Threads)
