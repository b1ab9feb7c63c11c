#include <wavesmith/markers.h>

kernel void phases(global float *data, int rounds) {
    int lane = __builtin_amdgcn_workitem_id_x();
    float x = data[lane];
    sqtt_marker_enter("all");
#pragma nounroll
    do {
        sqtt_marker_enter("root");
        data[lane] = __builtin_amdgcn_sqrtf(data[lane + 64]);
        sqtt_marker_exit("root");
        sqtt_marker_enter("sine <&>;");
        data[lane + 128] = __builtin_amdgcn_sinf(data[lane + 192]);
        sqtt_marker_exit("sine <&>;");
        sqtt_marker_data("left", rounds);
    } while (--rounds);
    sqtt_marker_exit("all");
    data[lane] = x;
}
