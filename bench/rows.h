/* Every benchmark, in the order in which they run. Define ROW, then include this. */
#ifdef BENCH_HAS_GPU
ROW("draw", bench_draw)
ROW("dispatch", bench_dispatch)
ROW("debug-layer", bench_debug_layer)
ROW("present", bench_present)
ROW("present-cpu", bench_present_cpu)
ROW("startup", bench_startup)
ROW("alloc-1k", bench_alloc_1k)
ROW("alloc-10k", bench_alloc_10k)
#endif
ROW("reflect", bench_reflect)
ROW("reflect-scale", bench_reflect_scale)
