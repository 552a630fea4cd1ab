/* A reduction, a matrix product and a blur. */
#include <stdlib.h>

#include "blur.comp.h"
#include "blur.wgsl.h"
#include "kernel.h"
#include "matmul.comp.h"
#include "matmul.wgsl.h"
#include "reduce.comp.h"
#include "reduce.wgsl.h"

static kernel open_kernel(grebe_shader ours, grebe_shader theirs) {
    kernel work = {ours_open()};
    BENCH_CHECK(
        !grebe_compute_pipeline_create(work.device, &(grebe_compute_desc){ours}, &work.ours));
    BENCH_CHECK(
        !grebe_compute_pipeline_create(work.device, &(grebe_compute_desc){theirs}, &work.theirs));
    return work;
}

static grebe_address make_result(kernel *work, uint64_t float_count) {
    work->result = ours_malloc(work->device, float_count * sizeof(float), GREBE_MEMORY_DEVICE);
    return work->result.gpu;
}

/* They are whole and small, so their sums are exact. */
static grebe_address random_floats(const kernel *work, size_t count, uint64_t seed) {
    float *values = bench_allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)bench_random(&seed, 16);
    grebe_address address = kernel_upload(work->device, values, count * sizeof *values);
    free(values);
    return address;
}

void bench_kernel_reduce(const char *row) {
    kernel work = open_kernel(KERNEL_CODE(reduce_wgsl), KERNEL_CODE(reduce_comp));
    uint32_t scale = kernel_scale(work.device);
    uint32_t groups = 1000 * scale * scale;
    Reduce root = {random_floats(&work, (size_t)groups * 1024, 1), make_result(&work, groups)};
    work.root = kernel_upload(work.device, &root, sizeof root);
    work.groups[0] = groups;
    work.groups[1] = 1;
    kernel_compare(row, &work);
}

void bench_kernel_matmul(const char *row) {
    kernel work = open_kernel(KERNEL_CODE(matmul_wgsl), KERNEL_CODE(matmul_comp));
    uint32_t size = 192 * kernel_scale(work.device);
    size_t count = (size_t)size * size;
    Product root = {random_floats(&work, count, 1), random_floats(&work, count, 2),
                    make_result(&work, count), size};
    work.root = kernel_upload(work.device, &root, sizeof root);
    work.groups[0] = work.groups[1] = size / 16;
    kernel_compare(row, &work);
}

void bench_kernel_blur(const char *row) {
    kernel work = open_kernel(KERNEL_CODE(blur_wgsl), KERNEL_CODE(blur_comp));
    uint32_t size = 256 * kernel_scale(work.device);
    Blur root = {make_result(&work, 4ull * size * size), kernel_noise_texture(work.device, size),
                 (int32_t)size};
    work.root = kernel_upload(work.device, &root, sizeof root);
    work.groups[0] = work.groups[1] = size / 8;
    work.tolerance = 1e-5f;
    kernel_compare(row, &work);
}
