#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <fragpu/detail/value.hpp>
#include <fragpu/element.hpp>
#include <fragpu/memory.hpp>

namespace fragpu {

template <Element T>
class Expression;

/// One `{name, value}` of Args.
class Arg {
public:
    /// A number. It converts to the declared type; to an integer type only if it is exact.
    Arg(std::string name, detail::Number number) : name_(std::move(name)), value_(number) {}

    /// A vector, or a matrix column by column: `{"centre", {1.0f, 2.0f}}`.
    Arg(std::string name, std::initializer_list<detail::Number> numbers);

    /// A vector of a type that has `element_traits`.
    template <Element T>
    Arg(std::string name, const T& vector) requires(std::is_class_v<T> && !HostRange<const T>)
        : name_(std::move(name)), value_(detail::components_of(element_traits<T>::type, &vector)) {}

    /// Refers to the object, which must outlive the runs that it is given to.
    template <Element T>
    Arg(std::string name, const GPUMemory<T>& array)
        : name_(std::move(name)), value_(detail::borrow(detail::Access::array(array))) {}

    /// Takes ownership of the array.
    template <Element T>
    Arg(std::string name, GPUMemory<T>&& array)
        : name_(std::move(name)), value_(detail::take_over(std::move(detail::Access::array(array)))) {}

    /// Runs the expression now, once, and keeps its values.
    template <Element T>
    Arg(std::string name, const Expression<T>& expression) : Arg(std::move(name), expression.eval()) {}

    /// A host array, uploaded for each run; or the numbers of a vector or matrix.
    /// An rvalue is moved in. An lvalue, even a std::array, is not copied, and must outlive the runs.
    template <HostRange Range>
    Arg(std::string name, Range&& range)
        : name_(std::move(name)), value_(detail::host_object(std::forward<Range>(range))) {}

private:
    friend class Args;
    friend struct detail::Binder;

    std::string name_;
    detail::Value value_;
};

/// The arguments of a run, by name: `{{"a", 2.0f}, {"x", x}}`.
///
/// It owns names, numbers and rvalues. An lvalue array is looked at when the run starts, so one Args
/// serves many runs and sees `std::swap(a, b)` between them.
class Args {
public:
    Args() = default;
    Args(std::initializer_list<Arg> args);

    /// Adds an argument, or replaces the one with that name.
    template <class Value>
    Args& set(std::string name, Value&& value) {
        return put(Arg(std::move(name), std::forward<Value>(value)));
    }

    Args& set(std::string name, std::initializer_list<detail::Number> numbers) {
        return put(Arg(std::move(name), numbers));
    }

private:
    friend struct detail::Binder;
    Args& put(Arg arg);

    std::vector<Arg> args_;
};

}  // namespace fragpu
