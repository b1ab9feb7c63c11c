#include "lib/layers.h"

// The linker discards this one, and leaves its debug information at address 0.
__attribute__((device, used)) float unused(float *data) { return layers::fold<30>({data, (int) data[0]}, 1, 2.0f); }

__attribute__((device)) float far(float *data, int stride) { return layers::fold<4>({data, stride}, 0, 0.5f); }
