add_library(bench-kernel OBJECT compute.c kernel.c mesh.c)
grebe_strict(bench-kernel)
grebe_embed_wgsl(bench-kernel shaders/reduce.wgsl shaders/matmul.wgsl shaders/blur.wgsl
                 shaders/mesh.wgsl)
grebe_embed_glsl(bench-kernel shaders/reduce.comp shaders/matmul.comp shaders/blur.comp
                 shaders/mesh.vert shaders/mesh.frag)
target_compile_definitions(bench-kernel PRIVATE BENCH_HAS_GPU)
target_link_libraries(bench-kernel PUBLIC grebe::grebe bench-measure m)
target_link_libraries(grebe-bench PRIVATE bench-kernel)
