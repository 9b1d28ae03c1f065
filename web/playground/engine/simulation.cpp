#include "simulation.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "support/fail.hpp"

namespace fragpu::playground {
namespace {

/// A step's elements share 2^32 turns of their loops, within bounds.
std::uint32_t max_turns_for(const Shape& shape) {
    return static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>((1ULL << 32U) / shape.size(), 1U << 12U, 1U << 22U));
}

/// Shrinks a shape until its elements can take no more than 2^23 turns in all. A kernel that scales its
/// picture to its result's extents is then sampled all over.
Shape rehearsal_shape(const Shape& shape) {
    const std::size_t most = (1U << 23U) / max_turns_for(shape);
    std::vector<std::size_t> extents(shape.rank());
    for (std::size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = shape[axis];
    while (Shape(std::span(extents)).size() > most) *std::max_element(extents.begin(), extents.end()) /= 2;
    return Shape(std::span(extents));
}

bool may_loop(const std::string& source) {
    return source.find("for") != std::string::npos || source.find("while") != std::string::npos;
}

std::vector<AnyArray> results_of(const GPU& gpu, const GPUProgram& program, const Shape& shape) {
    std::vector<AnyArray> results;
    for (const Signature::Result& result : program.signature().results)
        results.push_back(zeros(gpu, result.element, shape));
    return results;
}

std::vector<Output> outputs_of(std::vector<AnyArray>& results) {
    std::vector<Output> outputs;
    outputs.reserve(results.size());
    for (AnyArray& result : results) outputs.push_back(output_of(result));
    return outputs;
}

}  // namespace

Simulation::Simulation(const GPU& gpu, const Setup& setup)
    : program_(gpu.program(setup.parameters, setup.source, options_for(setup))),
      results_(results_of(gpu, program_, setup.shape)),
      outputs_(outputs_of(results_)) {
    const Shape few = rehearsal_shape(setup.shape);
    if (may_loop(setup.source) && few != setup.shape) rehearsed_ = results_of(gpu, program_, few);
    for (const Signature::Parameter& parameter : program_.signature().parameters) {
        if (!parameter.element) continue;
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
}

ProgramOptions Simulation::options_for(const Setup& setup) {
    ProgramOptions options = setup.options;
    options.max_turns = max_turns_for(setup.shape);
    options.print = [this](std::string_view text) {
        if (!is_rehearsing_) std::fwrite(text.data(), 1, text.size(), stdout);
    };
    return options;
}

void Simulation::rehearse() {
    if (rehearsed_.empty()) return;
    is_rehearsing_ = true;
    try {
        program_.exec_into(outputs_of(rehearsed_), args_);
        std::visit([](const auto& memory) { static_cast<void>(memory.read()); }, rehearsed_.back());
    } catch (const Error& error) {
        // An assert may fail only because the shape is another. The step finds what is really wrong.
        if (error.code() == Errc::limit_exceeded) throw;
    }
}

void Simulation::set(const std::string& name, std::vector<double> numbers) {
    if (numbers.size() == 1) {
        args_.set(name, numbers[0]);
    } else {
        args_.set(name, std::move(numbers));
    }
}

void Simulation::step() {
    is_rehearsing_ = false;
    program_.exec_into(outputs_, args_);
}

AnyReadback Simulation::read_async() const {
    return std::visit([](const auto& memory) { return AnyReadback(memory.read_async()); }, results_.back());
}

}  // namespace fragpu::playground
