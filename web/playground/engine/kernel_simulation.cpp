#include "kernel_simulation.hpp"

#include <cstdlib>
#include <map>
#include <utility>

#include "fill.hpp"
#include "loop_limits.hpp"
#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::playground {
namespace {

using emscripten::val;

/// That of the result, unless the array is declared with another, as in "float weights[3][3]".
Shape shape_for(const Signature::Parameter& array, const Shape& result) {
    std::vector<std::size_t> extents;
    for (const std::string& extent : array.extents) {
        if (extent.empty() || !is_digit(extent[0])) return result;
        extents.push_back(std::strtoul(extent.c_str(), nullptr, 10));
    }
    return extents == std::vector{result.size()} ? result : Shape(std::span(extents));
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

class KernelSimulation final : public Simulation {
public:
    KernelSimulation(const GPU& gpu, const val& setup) {
        const auto extents = emscripten::vecFromJSArray<std::size_t>(setup["shape"]);
        const Shape shape = Shape(std::span(extents));
        const auto parameters = setup["parameters"].as<std::string>();
        const auto source = setup["source"].as<std::string>();
        ProgramOptions options{.math = setup["fastMath"].as<bool>() ? Math::fast : Math::accurate};
        const LoopLimits limits = loop_limits(gpu.program(parameters, source, options).cost(), shape);
        options.max_turns = limits.max_turns;
        options.print = [this](std::string_view text) {
            if (!is_rehearsing_) print(text);
        };
        program_ = gpu.program(parameters, source, options);
        results_ = results_of(gpu, program_, shape);
        if (limits.rehearsal) rehearsed_ = results_of(gpu, program_, *limits.rehearsal);
        make_arguments(gpu, setup, shape);
    }

    void set(const std::string& name, std::vector<double> numbers) override {
        if (numbers.size() == 1) {
            args_.set(name, numbers[0]);
        } else {
            args_.set(name, std::move(numbers));
        }
    }

    /// Runs the next step on a few elements, and throws if a loop does not end. That takes a moment, where
    /// all elements would take long to run to their limit.
    void rehearse() override {
        if (rehearsed_.empty()) return;
        is_rehearsing_ = true;
        try {
            program_.exec_into(outputs_of(rehearsed_), args_);
            read_out(rehearsed_.back());
        } catch (const Error& error) {
            // An assert may fail only because the shape is another. The step finds what is really wrong.
            if (error.code() == Errc::limit_exceeded) throw;
        }
    }

    void step() override {
        is_rehearsing_ = false;
        program_.exec_into(outputs_of(results_), args_);
    }

    val read(const std::string& /*shown*/) const override { return read_out(results_.back()); }

    std::string glsl() const override { return program_.glsl(); }

private:
    void make_arguments(const GPU& gpu, const val& setup, const Shape& shape) {
        std::map<std::string, std::string> fills;
        for (const val& entry : emscripten::vecFromJSArray<val>(setup["arrays"]))
            fills[entry[0].as<std::string>()] = entry[1].as<std::string>();
        for (const Signature::Parameter& parameter : program_.signature().parameters) {
            if (!parameter.element) continue;
            const bool is_fed = parameter.name == setup["feed"].as<std::string>();
            AnyArray& array = is_fed ? results_.front() : inputs_[parameter.name];
            array = make_argument(gpu, parameter, fills.at(parameter.name), shape_for(parameter, shape));
            std::visit([&](const auto& memory) { args_.set(parameter.name, memory); }, array);
            if (is_fed && shape_of(array) != shape) {
                fail(Errc::shape_mismatch, "'", parameter.name, "' has shape ", to_string(shape_of(array)),
                     ", so a result of shape ", to_string(shape), " cannot be fed back into it");
            }
        }
    }

    bool is_rehearsing_ = false;
    GPUProgram program_;
    std::map<std::string, AnyArray> inputs_;
    std::vector<AnyArray> results_;
    std::vector<AnyArray> rehearsed_;  // Small results, or none if there is no need to rehearse.
    Args args_;
};

std::string declaration_of(const Signature::Parameter& parameter) {
    std::string text = parameter.is_const ? "const " : "";
    if (parameter.edge != Edge::zero) text += parameter.edge == Edge::wrap ? "wrap " : "clamp ";
    text += parameter.type + ' ' + parameter.name;
    for (const std::string& extent : parameter.extents) text += '[' + extent + ']';
    return text;
}

/// A parameter's matrix is square, so a type's last digit gives its size.
int components_of(const std::string& type) {
    const int side = type.back() - '0';
    if (type.find("mat") != std::string::npos) return side * side;
    if (type.ends_with("complex")) return 2;
    return type.find("vec") != std::string::npos ? side : 1;
}

}  // namespace

val describe_kernel(const GPU& gpu, const val& outline) {
    // The user's kernel may be half typed, and its arguments are on show all the same.
    const GPUProgram stand_in =
        gpu.program(outline["parameters"].as<std::string>(), "bool gpu(int) { return true; }");
    val all = val::array();
    for (const Signature::Parameter& parameter : stand_in.signature().parameters) {
        val described = val::object();
        described.set("name", parameter.name);
        described.set("declaration", declaration_of(parameter));
        described.set("isArray", parameter.element.has_value());
        described.set("components", components_of(parameter.type));
        all.call<void>("push", described);
    }
    return all;
}

std::unique_ptr<Simulation> start_kernel(const GPU& gpu, const val& setup) {
    return std::make_unique<KernelSimulation>(gpu, setup);
}

}  // namespace fragpu::playground
