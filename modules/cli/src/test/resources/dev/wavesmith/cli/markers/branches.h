static __device__ float roots(float x, int rounds) {
#pragma nounroll
    for (int i = 0; i < rounds; i++)
        x = __builtin_amdgcn_sqrtf(x + 1);
    return x;
}

static __device__ float sines(float x, int rounds) {
#pragma nounroll
    for (int i = 0; i < rounds; i++)
        x = __builtin_amdgcn_sinf(x * 3);
    return x;
}

static __device__ float pick(float x, int first, int rounds) {
    if (first)
        return roots(x, rounds);
    else
        return sines(x, rounds);
}
