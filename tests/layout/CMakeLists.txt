add_library(test-layout-support STATIC support.c)
target_link_libraries(test-layout-support PUBLIC test-support)

foreach(name cases rules scale)
    grebe_test(layout-${name} ${name}.c)
    target_link_libraries(test-layout-${name} PRIVATE test-layout-support)
endforeach()
target_link_libraries(test-layout-cases PRIVATE deps::jansson)
