// Each workgroup of 128 lanes sums its share of `in`.
#define LANES 128

static void sync(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");
}

__attribute__((reqd_work_group_size(LANES, 1, 1)))
kernel void reduce(global const float *in, global float *out, unsigned steps) {
    local float sums[LANES];
    unsigned lane = __builtin_amdgcn_workitem_id_x();
    unsigned group = __builtin_amdgcn_workgroup_id_x();
    float sum = 0;
#pragma nounroll
    for (unsigned step = 0; step < steps; step++) sum += in[(group * steps + step) * LANES + lane];
    sums[lane] = sum;
    for (unsigned stride = LANES / 2; stride > 0; stride /= 2) {
        sync();
        if (lane < stride) sums[lane] += sums[lane + stride];
    }
    if (lane == 0) out[group] = sums[0];
}
