kernel void choose(global float *data, int rounds) {
    float x = data[0];
    __builtin_assume(rounds > 0 && rounds % 2 == 0);
#pragma unroll 2
    for (int i = 0; i < rounds; i++)
        x = __builtin_amdgcn_sqrtf(x);
    data[0] = x;
}
