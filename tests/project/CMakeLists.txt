grebe_test(project project.c)
grebe_test(project-coverage coverage.c)

# Each public header compiles alone, as C11 and as C++17, under the strict warnings. Those that
# include another library's header are compiled by their own tests.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include/grebe"
     "${PROJECT_SOURCE_DIR}/include/grebe/*.h")
list(FILTER headers EXCLUDE REGEX "^(sdl3|glfw|vulkan)\\.h$")
add_library(headers-alone OBJECT)
grebe_strict(headers-alone)
target_link_libraries(headers-alone PRIVATE grebe::grebe)
foreach(header IN LISTS headers)
    foreach(language c cpp)
        file(CONFIGURE OUTPUT ${header}.${language}
             CONTENT "#include <grebe/${header}>\ntypedef int not_empty;\n")
        target_sources(headers-alone PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.${language}")
    endforeach()
endforeach()
