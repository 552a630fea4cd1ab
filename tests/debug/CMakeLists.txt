# The test driver tells host pointers from addresses, and records barriers.
grebe_test_program(debug-checks checks.c)
target_link_libraries(test-debug-checks PRIVATE gpu-fixture test-driver)
set_property(TARGET test-debug-checks APPEND PROPERTY INSTALL_RPATH "$ORIGIN/driver")
grebe_embed_glsl(test-debug-checks ../gpu/shaders/scale.comp ../gpu/shaders/sample.comp
                 ../gpu/shaders/shape.vert ../gpu/shaders/color.frag)
grebe_add_driver_test(debug-checks distinct-addresses test-debug-checks)
set_property(TEST debug-checks APPEND PROPERTY ENVIRONMENT GREBE_DEBUG=checks)

grebe_test(debug-walk walk.c)
target_link_libraries(test-debug-walk PRIVATE gpu-fixture)
grebe_embed_glsl(test-debug-walk shaders/scene.comp shaders/link.comp ../gpu/shaders/list.comp
                 ../gpu/shaders/shape.vert ../gpu/shaders/color.frag ../gpu/shaders/textured.frag
                 ../gpu/shaders/color_at_0.frag)
set_property(TEST debug-walk PROPERTY ENVIRONMENT GREBE_DEBUG=checks)

grebe_test(debug-trace trace.c)
grebe_embed_glsl(test-debug-trace shaders/scene.comp)

grebe_test_program(debug-unchecked unchecked.c)
target_compile_definitions(test-debug-unchecked PRIVATE GREBE_NO_CHECKS)
grebe_add_test(debug-unchecked test-debug-unchecked)
