#include "hip.h"
#include "branches.h"

extern "C" __global__ void choose(float *data, int first, int rounds) {
    int lane = __builtin_amdgcn_workitem_id_x();
    data[lane] = pick(data[lane], first, rounds);
}
