// A neural network's inference with no kernel: two dense layers and a softmax tell which of ten tones a noisy
// sound is. Its weights are set by formula here; trained ones would come from gpu.alloc.
#include <cstdio>
#include <numbers>

#include <fragpu/fragpu.hpp>

using namespace fragpu;

struct Layer {
    GPUMemory<float> weights, bias;
};

/// Takes a sound in each row, and gives the chances of the tones in each.
GPUMemory<float> infer(const GPUMemory<float>& sounds, const Layer& first, const Layer& second) {
    const auto hidden = max(matmul(sounds, first.weights) + first.bias, 0);
    const auto scores = matmul(hidden, second.weights) + second.bias;
    const auto odds = exp(scores - reshaped(max_value(scores, 1), {-1, 1}));
    return odds / reshaped(sum(odds, 1), {-1, 1});
}

int main() try {
    constexpr int sounds = 1000, samples = 64, tones = 10;
    constexpr float pi = std::numbers::pi_v<float>;
    const GPU gpu;
    const GPUMemory<float> time = iota<float>(gpu, samples) * (2 * pi / samples);

    // Four units listen for each tone, a quarter of a period apart, and the second layer adds them up.
    const GPUMemory<int> unit = iota(gpu, 4 * tones);
    const Layer first{cos(reshaped(time, {-1, 1}) * cast<float>(unit / 4 + 1) + unit % 4 * (pi / 2)) / 4,
                      full(gpu, 4 * tones, -0.5f)};
    const Layer second{cast<float>(reshaped(unit / 4, {-1, 1}) == iota(gpu, tones)), gpu.zeros(tones)};

    const GPUMemory<int> sound = iota(gpu, {sounds, 1}), place = iota(gpu, {sounds, samples});
    const auto noise = (place % 1009 * place % 1009) / 200.0f - 2.5f;
    const GPUMemory<float> chances =
        infer(sin(cast<float>(sound % tones + 1) * time + cast<float>(sound)) + noise, first, second);

    std::printf("right: %zu\n", count(argmax(chances, 1) == reshaped(sound % tones, {-1})));
    std::printf("mean confidence: %.6f\n", mean(max_value(chances, 1)));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
