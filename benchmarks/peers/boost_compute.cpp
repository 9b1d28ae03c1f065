#include "benchmarks/peers/boost_compute.hpp"

#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/count_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/fill.hpp>
#include <boost/compute/algorithm/gather.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/inner_product.hpp>
#include <boost/compute/algorithm/iota.hpp>
#include <boost/compute/algorithm/max_element.hpp>
#include <boost/compute/algorithm/min_element.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/scatter.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/stable_sort_by_key.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/function.hpp>

namespace fragpu::peers {
namespace {

namespace compute = boost::compute;

/// An Array as Boost.Compute takes it. Its iterators last as long as it does.
template <class T>
struct BoostRange {
    explicit BoostRange(const Array<T>& array)
        : queue(array.device().queue()), buffer(array.memory()), size(array.size()) {}

    compute::buffer_iterator<T> begin() const { return compute::make_buffer_iterator<T>(buffer, 0); }
    compute::buffer_iterator<T> end() const { return compute::make_buffer_iterator<T>(buffer, size); }

    compute::command_queue queue;
    compute::buffer buffer;
    std::size_t size;
};

compute::function<bool(float)> is_positive() {
    return compute::make_function_from_source<bool(float)>("is_positive",
                                                           "bool is_positive(float x) { return x > 0; }\n");
}

template <class T>
T reduce_to_host(const Array<T>& x) {
    BoostRange in(x);
    T total{};
    compute::reduce(in.begin(), in.end(), &total, in.queue);
    return total;
}

}  // namespace

float sum(const Floats& x) { return reduce_to_host(x); }

std::uint32_t sum(const Words& x) { return reduce_to_host(x); }

float dot(const Floats& a, const Floats& b) {
    BoostRange in(a);
    return compute::inner_product(in.begin(), in.end(), BoostRange(b).begin(), 0.0F, compute::plus<float>(),
                                  compute::multiplies<float>(), in.queue);
}

std::size_t argmin(const Floats& x) {
    BoostRange in(x);
    return compute::min_element(in.begin(), in.end(), in.queue).get_index();
}

std::size_t argmax(const Floats& x) {
    BoostRange in(x);
    return compute::max_element(in.begin(), in.end(), in.queue).get_index();
}

std::size_t count_positive(const Floats& x) {
    BoostRange in(x);
    return compute::count_if(in.begin(), in.end(), is_positive(), in.queue);
}

void multiply(const Floats& a, const Floats& b, Floats& out) {
    BoostRange in(a);
    compute::transform(in.begin(), in.end(), BoostRange(b).begin(), BoostRange(out).begin(),
                       compute::multiplies<float>(), in.queue);
}

void inclusive_scan(const Floats& x, Floats& out) {
    BoostRange in(x);
    compute::inclusive_scan(in.begin(), in.end(), BoostRange(out).begin(), in.queue);
}

void exclusive_scan(const Words& x, Words& out) {
    BoostRange in(x);
    compute::exclusive_scan(in.begin(), in.end(), BoostRange(out).begin(), in.queue);
}

void sort(Floats& x) {
    BoostRange in(x);
    compute::sort(in.begin(), in.end(), in.queue);
}

void stable_sort_by_key(Floats& keys, Words& values) {
    BoostRange in(keys);
    compute::stable_sort_by_key(in.begin(), in.end(), BoostRange(values).begin(), in.queue);
}

std::size_t copy_positive(const Floats& x, Floats& out) {
    BoostRange in(x);
    return compute::copy_if(in.begin(), in.end(), BoostRange(out).begin(), is_positive(), in.queue)
        .get_index();
}

void gather(const Floats& x, const Words& indices, Floats& out) {
    BoostRange map(indices);
    compute::gather(map.begin(), map.end(), BoostRange(x).begin(), BoostRange(out).begin(), map.queue);
}

void scatter(const Floats& values, const Words& indices, Floats& out) {
    BoostRange in(values);
    compute::scatter(in.begin(), in.end(), BoostRange(indices).begin(), BoostRange(out).begin(), in.queue);
}

void iota(Words& out) {
    BoostRange range(out);
    compute::iota(range.begin(), range.end(), std::uint32_t{0}, range.queue);
}

void fill(Floats& out, float value) {
    BoostRange range(out);
    compute::fill(range.begin(), range.end(), value, range.queue);
}

}  // namespace fragpu::peers
