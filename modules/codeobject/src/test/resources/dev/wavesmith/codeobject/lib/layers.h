#define DEVICE __attribute__((device)) inline __attribute__((always_inline))

namespace layers {
struct Tile {
    float *data;
    int stride;
    DEVICE float at(int row, int column) const;
};

DEVICE float Tile::at(int row, int column) const { return data[row * stride + column]; }

template <int Depth> DEVICE float fold(Tile tile, int row, float sum) {
    if constexpr (Depth == 0) {
        return sum + tile.at(row, 0);
    } else {
        auto step = [&](int column) { return __builtin_sqrtf(tile.at(row + Depth, column)) * sum; };
        for (int column = 0; column < tile.stride; column += Depth) sum += column & 1 ? step(column) : -step(row);
        return fold<Depth - 1>(tile, row + 1, sum) * Depth;
    }
}
}
