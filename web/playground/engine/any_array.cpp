#include "any_array.hpp"

#include <vector>

#include "support/fail.hpp"
#include "workloads/mandelbrot.hpp"
#include "workloads/vector_add.hpp"

namespace fragpu::playground {
namespace {

GPUMemory<float> workload_input(const GPU& gpu, const std::string& parameter, const std::string& name,
                                const Shape& shape) {
    if (name == "@random_a") return gpu.alloc(workloads::VectorAdd(shape.size()).a, shape);
    if (name == "@random_b") return gpu.alloc(workloads::VectorAdd(shape.size()).b, shape);
    if (name == "@x_axis") return gpu.alloc(workloads::Mandelbrot(shape[0]).xs);
    if (name == "@y_axis") return gpu.alloc(workloads::Mandelbrot(shape[shape.rank() - 1]).xs);
    fail(Errc::bad_argument, "argument '", parameter, "': there is no input '", name,
         "'; there are @random_a, @random_b, @x_axis and @y_axis");
}

std::string kernel_of(const Signature::Parameter& parameter, const std::string& expression) {
    std::string type = parameter.type;
    if (type == "uint8") type = "uint";
    if (type == "rgba8") type = "vec4";
    return concat(type, " gpu(int i) { int row = i / columns, col = i % columns; return ", type,
                  "(\n#line 1\n", expression, "\n); }");
}

}  // namespace

AnyArray zeros(const GPU& gpu, ElementType type, const Shape& shape) {
    switch (type) {
        case ElementType::vec2: return gpu.zeros<std::array<float, 2>>(shape);
        case ElementType::vec4: return gpu.zeros<std::array<float, 4>>(shape);
        case ElementType::int32: return gpu.zeros<std::int32_t>(shape);
        case ElementType::uint32: return gpu.zeros<std::uint32_t>(shape);
        case ElementType::uint8: return gpu.zeros<std::uint8_t>(shape);
        case ElementType::rgba8: return gpu.zeros<std::array<std::uint8_t, 4>>(shape);
        case ElementType::float64: return gpu.zeros<double>(shape);
        default: return gpu.zeros<float>(shape);
    }
}

Output output_of(AnyArray& array) {
    return std::visit([](auto& memory) { return Output(memory); }, array);
}

AnyArray make_argument(const GPU& gpu, const Signature::Parameter& parameter, const std::string& values,
                       const Shape& shape) {
    if (values.starts_with('@')) return workload_input(gpu, parameter.name, values, shape);
    AnyArray array = zeros(gpu, parameter.element.value(), shape);
    if (values != "0") {
        gpu.program("int columns", kernel_of(parameter, values), {.name = "argument " + parameter.name})
            .exec_into(output_of(array), {{"columns", shape[shape.rank() - 1]}});
    }
    return array;
}

}  // namespace fragpu::playground
