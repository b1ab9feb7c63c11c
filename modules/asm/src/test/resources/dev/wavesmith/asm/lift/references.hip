// Every way in which compiled code refers to an address: calls, tables, variables and function pointers.
#define DEVICE __attribute__((device))

__attribute__((constant)) const float weights[12] = {1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233};
DEVICE int counter;
DEVICE char letters[7] = "n;//\"y";
extern DEVICE __attribute__((visibility("default"))) float elsewhere[];

DEVICE __attribute__((noinline)) static float twice(float x) { return x * 2; }
DEVICE __attribute__((noinline)) float root(float x) { return __builtin_sqrtf(x) + twice(x); }
DEVICE float (*steps[2])(float) = {twice, root};

extern "C" __attribute__((global)) void on(float *data, int n) {
    int lane = __builtin_amdgcn_workitem_id_x();
    float sum = elsewhere[lane];
    for (int i = 0; i < n; i++) sum += weights[(lane + i) % 12] * steps[i & 1](data[i]) + letters[i % 7];
    data[lane] = root(sum) + __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED);
}

template <typename T> __attribute__((global)) void fill(T *data, T value) {
    data[__builtin_amdgcn_workitem_id_x()] = value * value;
}

#ifndef ONE_SECTION
template __attribute__((global)) void fill<_Float16>(_Float16 *, _Float16);
#endif
