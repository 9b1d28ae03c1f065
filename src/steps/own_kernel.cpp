#include "steps/own_kernel.hpp"

#include "kernels_shaders.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {

OwnKernel::OwnKernel(detail::Device& device, std::string_view file, ElementType type)
    : device_(device), files_{file}, type_(type), macros_(concat("#define T ", to_string(type), '\n')) {}

OwnKernel& OwnKernel::define(std::string_view name, std::size_t value) {
    append(macros_, "#define ", name, ' ', value, '\n');
    return *this;
}

OwnKernel& OwnKernel::array(std::string_view name, const detail::ArrayData& array, Edge edge) {
    detail::Failures::refuse_if_failed(array.texture->verdicts);
    append(parameters_,
           edge == Edge::wrap    ? "wrap "
           : edge == Edge::clamp ? "clamp "
                                 : "",
           to_string(array.type), ' ', name);
    for (std::size_t axis = 0; axis < array.shape.rank(); ++axis) parameters_ += "[]";
    parameters_ += ',';
    arguments_.push_back({.array = array});
    return *this;
}

OwnKernel& OwnKernel::number(std::string_view name, double value, std::string_view type) {
    append(parameters_, type, ' ', name, ',');
    arguments_.push_back({{value}, 1, {}});
    return *this;
}

detail::ArrayData OwnKernel::make(const Shape& shape) {
    detail::ArrayData result = allocate(device_, type_, shape);
    if (shape.size() == 0) return result;
    const std::string key = concat(parameters_, macros_, files_.back());
    auto& known = device_.own_kernels();
    if (!known.contains(key)) {
        std::string source = macros_;
        for (const std::string_view file : files_) source += kernels::shader_file(file);
        compiler::Libraries& libraries = device_.libraries();
        known.try_emplace(key, libraries,
                          compiler::read_kernel(parameters_, source, {.name = std::string(files_.back())},
                                                libraries.target()));
    }
    detail::CompiledKernel& kernel = known.at(key);
    submit_run(device_, {kernel.specialise(facts_of(kernel, arguments_, shape)), arguments_, {result}});
    return result;
}

detail::ArrayData OwnKernel::make_lines(const Shape& shape) {
    files_.insert(files_.begin(), "lines.glsl");
    return define("has_inner", shape.rank() - 2).make(shape);
}

}  // namespace fragpu::algorithms
