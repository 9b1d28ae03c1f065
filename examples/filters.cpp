// A chain of image filters: blur, sharpen, and the tone of an old photograph. The picture stays on the
// device from the first to the last. Kernels see each pixel of four bytes as a vec4 in 0 to 1.
#include <array>
#include <cstdint>
#include <cstdio>
#include <span>
#include <stdexcept>
#include <string>

#include <stb_image.h>
#include <stb_image_write.h>

#include <fragpu/fragpu.hpp>

using namespace fragpu;
using Pixel = std::array<std::uint8_t, 4>;  // rgba8
using Image = GPUMemory<Pixel>;

Image load(const GPU& gpu, const char* path) {
    int cols = 0, rows = 0;
    auto* pixels = reinterpret_cast<Pixel*>(stbi_load(path, &cols, &rows, nullptr, 4));
    if (!pixels) throw std::runtime_error(std::string("cannot read ") + path + ": " + stbi_failure_reason());
    const Shape shape{rows, cols};
    Image image = gpu.alloc(std::span(pixels, shape.size()), shape);
    stbi_image_free(pixels);
    return image;
}

void save(const Image& image, const char* path) {
    const int rows = static_cast<int>(image.shape()[0]), cols = static_cast<int>(image.shape()[1]);
    if (!stbi_write_png(path, cols, rows, 4, image.read().data(), 0))
        throw std::runtime_error(std::string("cannot write ") + path);
}

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: filters PICTURE RESULT.png");
    const GPU gpu;

    // With `clamp`, a read beyond the edge gives the nearest pixel.
    const GPUProgram blur = gpu.program("const int down, const int right, clamp rgba8 image[][]", R"(
        vec4 gpu(int row, int col) {
            vec4 total = vec4(0.0);
            for (int k = -2; k <= 2; ++k) total += float(3 - abs(k)) * image(row + k * down, col + k * right);
            return total / 9.0;
        })");
    const GPUProgram sharpen = gpu.program("float amount, rgba8 image[], rgba8 blurred[]", R"(
        vec4 gpu(int i) { return image(i) + amount * vec4(image(i).rgb - blurred(i).rgb, 0.0); })");
    const GPUProgram age = gpu.program("vec3 tint, rgba8 image[][]", R"(
        vec4 gpu(int row, int col) {
            vec2 place = (vec2(row, col) + 0.5) / vec2(extent_of(gpu, 0), extent_of(gpu, 1)) - 0.5;
            float grey = dot(image(row, col).rgb, vec3(0.299, 0.587, 0.114));
            return vec4(tint * grey * (1.0 - dot(place, place)), image(row, col).a);
        })");

    Image image = load(gpu, argv[1]);
    Image blurred = blur.exec<Pixel>(image.shape(), {{"image", image}, {"down", 0}, {"right", 1}});
    blur.exec_into(blurred, {{"image", blurred}, {"down", 1}, {"right", 0}});
    sharpen.exec_into(image, {{"image", image}, {"blurred", blurred}, {"amount", 2}});
    age.exec_into(image, {{"image", image}, {"tint", {1.2, 1.0, 0.75}}});
    save(image, argv[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
