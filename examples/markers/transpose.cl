#include <wavesmith/markers.h>

#define TILE 8

// Transposes one 8x8 tile through LDS. It uses the compiler's built-ins, so that it builds without ROCm.
kernel void transpose(global const float *in, global float *out, local float (*tile)[TILE], int width) {
    int x = __builtin_amdgcn_workitem_id_x() % TILE;
    int y = __builtin_amdgcn_workitem_id_x() / TILE;

    sqtt_marker_data("width", width);
    sqtt_marker_enter("load");
    tile[y][x] = in[y * width + x];
    sqtt_marker_exit("load");
    __builtin_amdgcn_s_barrier();
    sqtt_marker_enter("store");
    out[y * width + x] = tile[x][y];
    sqtt_marker_exit("store");
}
