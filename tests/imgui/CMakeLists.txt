if(NOT TARGET grebe::imgui)
    grebe_missing_test(imgui "Dear ImGui 1.92.8")
    return()
endif()

grebe_test_program(imgui render.cpp)
target_link_libraries(test-imgui PRIVATE gpu-fixture grebe::imgui)
grebe_add_gpu_test(imgui test-imgui)
grebe_add_profile_tests(imgui test-imgui)

# The installed ImGui has 16-bit indices, so this runs only the tests that fill lists by hand.
set(renderer "${PROJECT_SOURCE_DIR}/extras/imgui")
grebe_test_program(imgui-32 render.cpp "${renderer}/grebe_imgui.cpp")
target_compile_definitions(test-imgui-32 PRIVATE ImDrawIdx=unsigned)
target_include_directories(test-imgui-32 PRIVATE "${renderer}")
target_link_libraries(test-imgui-32 PRIVATE gpu-fixture imgui::imgui)
grebe_add_test(gpu-imgui-32 test-imgui-32)
set_tests_properties(gpu-imgui-32 PROPERTIES ENVIRONMENT GREBE_VALIDATION=core)
