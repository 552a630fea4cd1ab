grebe_find_library(spirv-tools spirv-tools/libspirv.h SPIRV-Tools-shared)

add_library(codegen-support STATIC support.c)
target_link_libraries(codegen-support PUBLIC test-support deps::spirv-tools deps::jansson)

foreach(name corpus)
    grebe_test(codegen-${name} ${name}.c)
    target_link_libraries(test-codegen-${name} PRIVATE codegen-support)
endforeach()
