// What the HIP headers would declare for a launch.
struct dim3 {
    unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);

__attribute__((global)) void scale(float *data, float factor) {
    __attribute__((shared)) float tile[1024];
    int lane = __builtin_amdgcn_workitem_id_x();
    tile[lane] = data[lane];
    __builtin_amdgcn_s_barrier();
    data[lane] = tile[lane ^ 1] * factor;
}
