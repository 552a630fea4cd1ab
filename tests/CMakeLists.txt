grebe_find_library(cmocka cmocka.h cmocka)
grebe_find_library(jansson jansson.h jansson)

add_library(test-support STATIC support/shape.c support/test.c)
target_link_libraries(test-support PUBLIC grebe::grebe deps::cmocka m)
target_include_directories(test-support PUBLIC . "${PROJECT_SOURCE_DIR}/src")

# grebe_test_program(NAME SOURCE...) builds build/tests/test-NAME.
function(grebe_test_program name)
    grebe_program(test-${name} tests ${ARGN})
    target_link_libraries(test-${name} PRIVATE test-support)
endfunction()

# grebe_add_test(NAME COMMAND...) runs a command from the root of the source tree.
function(grebe_add_test name)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

# grebe_test(NAME SOURCE...) does both.
function(grebe_test name)
    grebe_test_program(${name} ${ARGN})
    grebe_add_test(${name} test-${name})
endfunction()

# grebe_missing_test(NAME PACKAGES) reports a skip in place of a test that needs those packages.
function(grebe_missing_test name packages)
    grebe_test_program(${name} "${PROJECT_SOURCE_DIR}/tests/support/missing.c")
    grebe_add_test(${name} test-${name} "${packages}")
endfunction()

foreach(area base layout spirv wgsl cli fuzz project)
    add_subdirectory(${area})
endforeach()
if(GREBE_HAS_GPU)
    add_subdirectory(gpu)
    add_subdirectory(driver)
    add_subdirectory(debug)
    add_subdirectory(window)
    add_subdirectory(examples)
    add_subdirectory(imgui)
    add_subdirectory(conformance)
endif()
add_subdirectory(codegen)
add_subdirectory(stress)
