#include "lib/layers.h"

__attribute__((device)) float far(float *data, int stride);

__attribute__((device, noinline)) static float apart(layers::Tile tile, float sum) {
    return layers::fold<2>(tile, 3, sum);
}

template <int Depth> __attribute__((global)) void deep(float *data, int stride) {
    int lane = __builtin_amdgcn_workitem_id_x();
    layers::Tile tile{data, stride};
    data[lane] = layers::fold<Depth>(tile, lane, 1.0f) + apart(tile, lane) + far(data, lane);
}

template __attribute__((global)) void deep<12>(float *, int);
template __attribute__((global)) void deep<3>(float *, int);
