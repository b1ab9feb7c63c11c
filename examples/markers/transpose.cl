#include <wavesmith/markers.h>

#define TILE 16

// A workgroup of 256 threads transposes one tile through LDS. It is slow on purpose: the tile has no padding, so the
// words of a column share two banks. It uses the compiler's built-ins, so that it builds without ROCm.
kernel void transpose(global const float *in, global float *out, local float (*tile)[TILE], int width) {
    int x = __builtin_amdgcn_workitem_id_x() % TILE;
    int y = __builtin_amdgcn_workitem_id_x() / TILE;
    int left = __builtin_amdgcn_workgroup_id_x() * TILE;

    sqtt_marker_data("width", width);
    sqtt_marker_enter("tile");
    sqtt_marker_enter("load");
    tile[y][x] = in[y * width + left + x];
    sqtt_marker_exit("load");
    __builtin_amdgcn_s_barrier();
    sqtt_marker_enter("store");
    out[(left + y) * TILE + x] = tile[x][y];
    sqtt_marker_exit("store");
    sqtt_marker_exit("tile");
}
