#include "simulation.hpp"

#include <utility>

#include "support/fail.hpp"

namespace fragpu::playground {

Simulation::Simulation(const GPU& gpu, const Setup& setup)
    : program_(gpu.program(setup.parameters, setup.source, setup.options)) {
    const kernel::Kernel kernel =
        kernel::analyse(setup.parameters, setup.source, setup.options, kernel::dialect_of(gpu.info()));
    for (const kernel::Result& result : kernel.signature.results) {
        results_.push_back(zeros(gpu, result.usual_type, setup.shape));
    }
    for (const kernel::Parameter& parameter : kernel.parameters) {
        if (!parameter.is_array()) continue;
        const bool fed = parameter.name == setup.feed;
        AnyArray& array = fed ? results_.front() : inputs_[parameter.name];
        array = make_argument(gpu, parameter, setup.arrays.at(parameter.name), setup.shape);
        std::visit([&](const auto& memory) { args_.set(parameter.name, memory); }, array);
        const Shape shape = std::visit([](const auto& memory) { return memory.shape(); }, array);
        if (fed && shape != setup.shape) {
            fail(Errc::shape_mismatch, "'", parameter.name, "' has shape ", to_string(shape),
                 ", so it cannot take a result of shape ", to_string(setup.shape));
        }
    }
    for (AnyArray& result : results_) outputs_.push_back(output_of(result));
}

void Simulation::set(const std::string& name, std::vector<double> numbers) {
    if (numbers.size() == 1) {
        args_.set(name, numbers[0]);
    } else {
        args_.set(name, std::move(numbers));
    }
}

AnyReadback Simulation::read_async() const {
    return std::visit([](const auto& memory) { return AnyReadback(memory.read_async()); }, results_.back());
}

}  // namespace fragpu::playground
