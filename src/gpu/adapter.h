/* Choosing among adapters, for every back end. */
#ifndef GB_GPU_ADAPTER_H
#define GB_GPU_ADAPTER_H

#include <grebe/gpu.h>

/* Sets `chosen` to the capable adapter that suits `desc` best. If there is none, the message says
 * of each why it was passed over. */
grebe_result gb_choose_adapter(const grebe_device_desc *desc, const grebe_adapter *adapters,
                               uint32_t count, uint32_t *chosen);

#endif
