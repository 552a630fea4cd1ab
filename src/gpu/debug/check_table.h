/* The named checks. Define CHECK, then include this. A message with one of the layer's ids ends
 * with its way out; docs/debugging.md lists these rows, and a test provokes each. ALWAYS marks a
 * check that the shared code makes with the layer off too. */
/* clang-format off */
/*    name               id                       when    what it catches, and the way out */
CHECK(HANDLE_NULL,       "handle.null",           ALWAYS, "A null handle",
      "create the object first")
CHECK(HANDLE_STALE,      "handle.stale",          ALWAYS, "A handle that was destroyed, or is another device's",
      "use a handle only with its own device, until it is destroyed")
CHECK(LIST_CLOSED,       "commands.closed",       ALWAYS, "A list that was submitted or discarded",
      "begin another")
CHECK(INSIDE_PASS,       "commands.inside-pass",  ALWAYS, "A copy, dispatch or barrier inside a pass",
      "end the pass first")
CHECK(OUTSIDE_PASS,      "commands.outside-pass", ALWAYS, "A draw or its state outside a pass",
      "begin a pass first")
CHECK(NO_PIPELINE,       "commands.no-pipeline",  ALWAYS, "A draw or dispatch with no pipeline",
      "set one, and again after a pass begins or ends")
CHECK(PASS_FORMATS,      "pipeline.pass-formats", ALWAYS, "A pipeline made for other targets than its pass has",
      "create it with the pass's formats and sample count")
CHECK(PASS_USAGE,        "pass.usage",            ALWAYS, "A target that was not created as one",
      "add GREBE_USAGE_TARGET")
CHECK(VIEW_USAGE,        "view.usage",            ALWAYS, "A view of a texture that shaders cannot use",
      "add GREBE_USAGE_SAMPLED or GREBE_USAGE_STORAGE")
CHECK(MISALIGNED,        "address.misaligned",    ALWAYS, "An address that is not aligned as its use needs; in or as a root, only with `checks`",
      "keep offsets to multiples of that, or declare a lower alignment in the shader")
CHECK(NOT_ALLOCATED,     "address.not-allocated", ALWAYS, "An address outside the device's memory; in or as a root, only with `checks`",
      "use the `gpu` of a grebe_memory, never a pointer to the CPU's memory")
CHECK(FREE_UNKNOWN,      "free.not-allocated",    ALWAYS, "Freeing what grebe_malloc did not return",
      "pass the `gpu` that grebe_malloc returned")
CHECK(FREE_TWICE,        "free.twice",            CHECKS, "Freeing an allocation again",
      "free each allocation once")
CHECK(FREED,             "address.freed",         CHECKS, "An address in memory that was freed before the list began",
      "free memory only once the last list that uses it has begun")
CHECK(OVERRUN,           "address.overrun",       CHECKS, "A range, a struct or an `x_size` that goes past the end of its allocation",
      "check the size, and the offset from the allocation's start")
CHECK(HOST_POINTER,      "address.host-pointer",  CHECKS, "The CPU's pointer to GPU memory, passed as an address",
      "use the grebe_memory's `gpu`, not its `cpu`")
CHECK(SCRATCH_FINISHED,  "scratch.finished",      CHECKS, "Scratch of a list that has finished or was discarded",
      "use grebe_malloc for what outlives a list")
CHECK(SCRATCH_FOREIGN,   "scratch.other-list",    CHECKS, "Scratch of a list that is not in the same submit",
      "take scratch from the list that uses it, or submit both together")
CHECK(ROOT_TYPE,         "root.type",             CHECKS, "Arguments of another type than the pipeline's root",
      "give GREBE_ARGS the type that the shader's `root` layout names")
CHECK(ROOT_NULL,         "root.null",             CHECKS, "A null root for a stage that reads through it",
      "pass the address of its arguments, to each stage that uses them")
CHECK(BINDING_SIZE,      "binding.too-small",     CHECKS, "An `x_size` that is less than an ordinary shader needs of its buffer or vertex input `x`",
      "set it to the number of bytes at that address")
CHECK(HEAP_DEAD,         "heap.dead-index",       CHECKS, "A view or sampler that was destroyed, or never created",
      "destroy it only once the last list that uses it has begun, and use 0 for none")
CHECK(HEAP_USAGE,        "heap.usage",            CHECKS, "A view that is sampled or stored to without that usage",
      "add the usage to its texture")
CHECK(HEAP_TYPE,         "heap.wrong-type",       CHECKS, "A view that the shader reads as another type of texture",
      "create a view of that shape and format, or change the shader's type")
CHECK(LEAK,              "device.leak",           LEAKS,  "What is left when the device is destroyed",
      "release it before grebe_device_destroy")
/* clang-format on */
