#include "hip.h"
#include <amd_sqtt_marker/sqtt_marker.h>

struct Region {
    __device__ Region(const char *name) { sqtt_marker_enter(name); }
    __device__ ~Region() { sqtt_marker_exit(""); }
};

static __device__ float twice(float x) { return x + x; }

static __device__ float polynomial(float x, int degree) {
    float sum = 0;
    for (int i = 0; i < degree; i++) sum = twice(sum) * x + __builtin_sqrtf(sum + i);
    return sum;
}

extern "C" __global__ void smooth(float *data, int degree) {
    __shared__ float tile[64];
    int lane = __builtin_amdgcn_workitem_id_x();
    sqtt_marker_enter("load");
    tile[lane] = data[lane];
    __builtin_amdgcn_s_barrier();
    sqtt_marker_exit("load");
    sqtt_marker_enter("user@host\n");
    sqtt_marker_data("lane", lane);
    {
        Region region("guarded");
        data[lane] = polynomial(tile[63 - lane], degree);
    }
    sqtt_marker_point_id(2);
    sqtt_marker_exit("");
}
