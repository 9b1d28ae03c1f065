// fragpu's side of the benchmark. Each call takes JavaScript's arrays and gives one back, so the copies to
// and from WebAssembly's memory are part of its time.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstddef>
#include <string>
#include <vector>

#include <fragpu/fragpu.hpp>

namespace fragpu::web_benchmark {
namespace {

using emscripten::val;

class Contender {
public:
    std::string device() const { return gpu_.info().name; }

    val add(const val& a, const val& b) {
        const Shape shape = length_of(a);
        return download(add_.exec(shape, {{"a", upload(a, shape)}, {"b", upload(b, shape)}}));
    }

    float sum(const val& x) { return fragpu::sum(upload(x, length_of(x))); }

    val matmul(const val& a, const val& b, std::size_t side) {
        return download(fragpu::matmul(upload(a, {side, side}), upload(b, {side, side})));
    }

private:
    static std::size_t length_of(const val& array) { return array["length"].as<std::size_t>(); }

    val staging_view() { return val(emscripten::typed_memory_view(staging_.size(), staging_.data())); }

    GPUMemory<float> upload(const val& values, const Shape& shape) {
        staging_.resize(shape.size());
        staging_view().call<void>("set", values);
        return gpu_.alloc(staging_, shape);
    }

    val download(const GPUMemory<float>& array) {
        staging_.resize(array.size());
        array.read(staging_);
        return staging_view().call<val>("slice");
    }

    GPU gpu_;
    GPUProgram add_ = gpu_.program("float a[], float b[]", "float gpu(int i) { return a(i) + b(i); }");
    std::vector<float> staging_;
};

EMSCRIPTEN_BINDINGS(benchmark) {
    emscripten::class_<Contender>("Contender")
        .constructor()
        .function("device", &Contender::device)
        .function("add", &Contender::add)
        .function("sum", &Contender::sum)
        .function("matmul", &Contender::matmul);
}

}  // namespace
}  // namespace fragpu::web_benchmark
