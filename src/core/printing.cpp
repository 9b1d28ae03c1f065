#include "core/printing.hpp"

#include <algorithm>
#include <cstdio>

#include "core/array.hpp"
#include "core/device.hpp"

namespace fragpu::detail {
namespace {

using Words = std::vector<std::uint32_t>;

/// A call is a word, and so is each of its values; a double is two.
constexpr std::size_t max_words = 1U << 16U;

/// The words to fetch, as Method::Job::list_words takes them.
struct Wanted {
    Words elements, places;
    std::uint64_t total = 0;  // With those that are left out.
};

ArrayData run_job(Device& device, Run run, compiler::Method::Job job, const Shape& shape) {
    compiler::Method method = method_for(device, run.code->plan());
    method.job = job;
    run.outputs = {allocate(device, ElementType::uint32, shape)};
    std::vector<Dispatch> passes = passes_of(device, device.shaders(), run, method);
    device.submit(passes);
    device.loop_watch().settle();
    return run.outputs[0];
}

Wanted first_words(Device& device, const ArrayData& counts) {
    constexpr std::size_t piece_size = 1U << 18U;
    Wanted wanted;
    Words piece;
    for (std::size_t first = 0; first < counts.shape.size(); first += piece_size) {
        piece.resize(std::min(piece_size, counts.shape.size() - first));
        download(device, counts, piece.data(), piece.size(), first);
        for (std::size_t at = 0; at < piece.size(); ++at) {
            wanted.total += piece[at];
            for (std::uint32_t place = 0; place < piece[at] && wanted.places.size() < max_words; ++place) {
                wanted.elements.push_back(static_cast<std::uint32_t>(first + at));
                wanted.places.push_back(place);
            }
        }
    }
    return wanted;
}

std::string text_of(const compiler::Module& module, std::span<const std::uint32_t> words,
                    std::uint64_t total) {
    std::string text;
    while (!words.empty() && module.formats.at(words[0]).words() < words.size()) {
        const compiler::Format& format = module.formats[words[0]];
        text += formatted(format, words.subspan(1, format.words()));
        words = words.subspan(1 + format.words());
        total -= 1 + format.words();
    }
    if (total == 0) return text;
    return concat(text, text.empty() || text.back() == '\n' ? "" : "\n", "[printf: ", total,
                  " more calls and values were left out; a run prints at most ", max_words, "]\n");
}

}  // namespace

void print_output(Device& device, const Run& run) {
    if (run.outputs[0].shape.size() == 0) return;
    const ArrayData counts = run_job(device, run, compiler::Method::Job::count_words, run.outputs[0].shape);
    const Wanted wanted = first_words(device, counts);
    if (wanted.total == 0) return;

    Run listing = run;
    listing.arguments.push_back({.array = counts});
    for (const Words* list : {&wanted.elements, &wanted.places})
        listing.arguments.push_back(
            {.array = upload(device, {ElementType::uint32, list->data(), list->size()}, list->size())});
    Words words(wanted.places.size());
    download(device, run_job(device, std::move(listing), compiler::Method::Job::list_words, words.size()),
             words.data(), words.size());

    const compiler::Module& module = run.code->plan().module;
    const std::string text = text_of(module, words, wanted.total);
    if (module.options.print) return module.options.print(text);
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

}  // namespace fragpu::detail
