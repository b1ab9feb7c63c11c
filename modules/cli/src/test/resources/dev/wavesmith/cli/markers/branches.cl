#define __device__
#include "branches.h"

kernel void choose(global float *data, int first, int rounds) {
    int lane = __builtin_amdgcn_workitem_id_x();
    data[lane] = pick(data[lane], first, rounds);
}
