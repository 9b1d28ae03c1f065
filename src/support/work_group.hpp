#pragma once

namespace fragpu {

/// The invocations of a compute shader's group: 128, which is all that ES 3.1 promises.
struct WorkGroup {
    static constexpr int size = 128;

    /// `sharers` invocations, side by side, share a texel. Textures are stored in tiles, so a group that
    /// covers a near-square of texels reads fastest.
    explicit constexpr WorkGroup(int sharers) : width(sharers > 1 ? 32 : 8), height(size / width) {}

    int width, height;
};

}  // namespace fragpu
