// What JavaScript sees of the playground's C++; page/engine.d.ts has the types.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <exception>
#include <optional>

#include "simulation.hpp"

namespace fragpu::playground {
namespace {

using emscripten::val;

val failure(std::string_view code, const char* message) {
    val error = val::object();
    error.set("code", std::string(code));
    error.set("message", std::string(message));
    return error;
}

/// Gives `{value}` or `{error}`: JavaScript cannot read a C++ exception.
template <class Work>
val outcome_of(const Work& work) {
    val outcome = val::object();
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
        } else {
            outcome.set("value", work());
        }
    } catch (const Error& error) {
        outcome.set("error", failure(to_string(error.code()), error.what()));
    } catch (const std::bad_alloc&) {
        outcome.set("error", failure("out_of_memory", "the page is out of memory; try a smaller shape"));
    }
    return outcome;
}

template <class T>
val typed_array(const std::vector<T>& values) {
    if constexpr (std::is_arithmetic_v<T>) {
        return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
    } else {
        const auto* components = reinterpret_cast<const typename T::value_type*>(values.data());
        return val(emscripten::typed_memory_view(values.size() * std::tuple_size_v<T>, components))
            .call<val>("slice");
    }
}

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
    return type.find("vec") != std::string::npos ? side : 1;
}

val describe(const Signature::Parameter& parameter) {
    val described = val::object();
    described.set("name", parameter.name);
    described.set("declaration", declaration_of(parameter));
    described.set("isArray", parameter.element.has_value());
    described.set("components", components_of(parameter.type));
    return described;
}

Setup setup_from(const val& from) {
    const auto extents = emscripten::vecFromJSArray<std::size_t>(from["shape"]);
    Setup setup{.parameters = from["parameters"].as<std::string>(),
                .source = from["source"].as<std::string>(),
                .options = {.math = from["fastMath"].as<bool>() ? Math::fast : Math::accurate},
                .shape = Shape(std::span(extents)),
                .arrays = {},
                .feed = from["feed"].as<std::string>()};
    for (const val& entry : emscripten::vecFromJSArray<val>(from["arrays"])) {
        setup.arrays[entry[0].as<std::string>()] = entry[1].as<std::string>();
    }
    return setup;
}

class Bindings {
public:
    val open() {
        return outcome_of([&] { return gpu_.emplace().info().name; });
    }

    val parameters(const std::string& list) {
        return outcome_of([&] {
            // The user's kernel may be half typed, and its arguments are on show all the same.
            const GPUProgram stand_in = gpu_.value().program(list, "bool gpu(int) { return true; }");
            val described = val::array();
            for (const Signature::Parameter& parameter : stand_in.signature().parameters) {
                described.call<void>("push", describe(parameter));
            }
            return described;
        });
    }

    val start(const val& setup) {
        return outcome_of([&] { simulation_.emplace(gpu_.value(), setup_from(setup)); });
    }

    val set(const std::string& name, const val& numbers) {
        return outcome_of(
            [&] { simulation_.value().set(name, emscripten::vecFromJSArray<double>(numbers)); });
    }

    val rehearse() {
        return outcome_of([&] { simulation_.value().rehearse(); });
    }

    val step() {
        return outcome_of([&] { simulation_.value().step(); });
    }

    val read_async() {
        return outcome_of([&] { readback_ = simulation_.value().read_async(); });
    }

    val ready() {
        return outcome_of(
            [&] { return std::visit([](const auto& read) { return read.ready(); }, readback_); });
    }

    val get() {
        return outcome_of([&] {
            return std::visit([](const auto& read) { return typed_array(read.get()); },
                              std::exchange(readback_, {}));
        });
    }

private:
    std::optional<GPU> gpu_;
    std::optional<Simulation> simulation_;
    AnyReadback readback_;
};

EMSCRIPTEN_BINDINGS(playground) {
    emscripten::class_<Bindings>("Engine")
        .constructor()
        .function("open", &Bindings::open)
        .function("parameters", &Bindings::parameters)
        .function("start", &Bindings::start)
        .function("set", &Bindings::set)
        .function("rehearse", &Bindings::rehearse)
        .function("step", &Bindings::step)
        .function("readAsync", &Bindings::read_async)
        .function("ready", &Bindings::ready)
        .function("get", &Bindings::get);
}

}  // namespace
}  // namespace fragpu::playground
