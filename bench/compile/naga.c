/* naga, as wgpu-native runs it: parsing and validation when a module is made, and the SPIR-V writer
 * when a pipeline is. */
#include <stdlib.h>
#include <wgpu.h>

#include "peers.h"

static WGPUDevice device;
static bool refused;

static void keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView text,
                         void *kept, void *unused) {
    (void)status, (void)text, (void)unused;
    *(WGPUAdapter *)kept = adapter;
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice made, WGPUStringView text,
                        void *first, void *second) {
    (void)status, (void)text, (void)first, (void)second;
    device = made;
}

static void note_refusal(const WGPUDevice *from, WGPUErrorType kind, WGPUStringView text,
                         void *first, void *second) {
    (void)from, (void)kind, (void)text, (void)first, (void)second;
    refused = true;
}

void naga_open(void) {
    setenv("VK_LAYER_PATH", bench_beside_program("."), 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_GREBE_stopwatch", 1);
    /* Any flag replaces the defaults; this one leaves out debugging and validation. */
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Vulkan,
                                 .flags = WGPUInstanceFlag_DiscardHalLabels};
    WGPUInstance instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){&extras.chain});
    WGPUAdapter adapter = NULL;
    wgpuInstanceRequestAdapter(
        instance, NULL,
        (WGPURequestAdapterCallbackInfo){.callback = keep_adapter, .userdata1 = &adapter});
    BENCH_CHECK(adapter);
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(adapter, &limits);
    WGPUDeviceDescriptor desc = {.requiredLimits = &limits,
                                 .uncapturedErrorCallbackInfo.callback = note_refusal};
    wgpuAdapterRequestDevice(adapter, &desc,
                             (WGPURequestDeviceCallbackInfo){.callback = keep_device});
    BENCH_CHECK(device);
}

double naga_compile(const char *source, const char *entry) {
    stopwatch *seen = stopwatch_readings();
    *seen = (stopwatch){0};
    refused = false;
    WGPUShaderSourceWGSL text = {{.sType = WGPUSType_ShaderSourceWGSL}, {source, WGPU_STRLEN}};
    double start = bench_thread_ns();
    WGPUShaderModule module =
        wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){&text.chain});
    double reading = bench_thread_ns() - start;

    WGPUComputePipelineDescriptor desc = {
        .compute = {.module = module, .entryPoint = {entry, WGPU_STRLEN}}};
    wgpuComputePipelineRelease(wgpuDeviceCreateComputePipeline(device, &desc));
    wgpuShaderModuleRelease(module);
    if (refused)
        return 0;
    BENCH_CHECK(seen->module_size && seen->layout_made_ns > start);
    return reading + seen->module_given_ns - seen->layout_made_ns;
}
