#include "cli/output.hpp"

#include <algorithm>
#include <iostream>
#include <sstream>
#include <utility>

#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "cli/system.hpp"
#include "formats/npy.hpp"
#include "formats/npy_header.hpp"
#include "formats/npz.hpp"
#include "formats/streams.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using formats::Format;

void check_table_shape(const std::string& path, const ResultForm& form) {
    Extents extents = form.extents;
    if (components_in(form.type) > 1) extents.push_back(components_in(form.type));
    if (extents.size() <= 2) return;
    fail(Errc::shape_mismatch, "cannot write '", path,
         "': a table has rows and columns, but the result has shape ", as_tuple(extents), "; give ",
         form.shaped_by, "ROWS,COLUMNS or save it as .npy");
}

std::string table_text(const std::string& path, const HostArray& result) {
    const char blank = has_extension(path, ".tsv") ? '\t' : ' ';
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    write_table(text, result, has_extension(path, ".csv") ? ',' : blank, file_progress("writing values"));
    return std::move(text).str();
}

/// The archive at `path` with `arrays` added to it, if it exists.
std::string extended_archive(const std::string& path, std::span<const formats::NamedArray> arrays) try {
    if (is_stream(path) || !path_exists(path)) return encode_npz(arrays);
    InputFile in(path);
    const std::string earlier = formats::read_at_most(in, SIZE_MAX);
    if (in.bad()) fail(Errc::bad_argument, "reading failed");
    return encode_npz(arrays, earlier);
} catch (const Error& error) {
    fail(error.code(), "cannot add to '", path, "': ", error.what());
}

}  // namespace

Outputs::Outputs(const RunOptions& options) : style_(parse_style(options)) {
    for (const std::string& word : options.outputs) add(parse_destination(word));
    if ((options.colour_map || options.range || options.depth) &&
        std::ranges::none_of(destinations_, formats::is_picture, &Destination::format)) {
        fail(Errc::bad_argument, "--colour-map, --range and --depth are for pictures; add -o NAME.png");
    }
    if (options.quality && std::ranges::count(destinations_, Format::jpeg, &Destination::format) == 0) {
        fail(Errc::bad_argument, "--quality is for JPEG; add -o NAME.jpg");
    }
}

Outputs::Destination Outputs::parse_destination(const std::string& word) {
    constexpr std::string_view before_name = ".npz:";
    if (const std::size_t at = formats::lower_case(word).rfind(before_name); at != std::string::npos) {
        const std::size_t name = at + before_name.size();
        if (name == word.size())
            fail(Errc::bad_argument, "-o '", word, "' needs the array's name after its colon");
        return {word.substr(0, name - 1), Format::npz, word.substr(name), true};
    }
    return {word, formats::format_named(word).value_or(Format::npy)};
}

void Outputs::add(Destination destination) {
    const std::string path = destination.path;
    check_writable(path);
    if (!is_stream(path) && !formats::format_named(path)) {
        fail(Errc::unsupported, "cannot write '", path,
             "': results are saved as .npy, .npz, .csv, .tsv, .txt, .png, .jpg or .tif files");
    }
    for (const Destination& earlier : destinations_) {
        if (is_stream(path) || !lead_to_one_file(earlier.path, path)) continue;
        if (earlier.format != Format::npz || destination.format != Format::npz) {
            fail(Errc::bad_argument, "-o '", path, "' is given twice",
                 earlier.path == path ? "" : concat(", first as '", earlier.path, "'"),
                 "; each result needs a file of its own, unless that is a .npz");
        }
        destination.path = earlier.path;
    }
    // Adding nothing shows whether an earlier archive can be added to.
    if (destination.keeps_others && !is_stream(path) && path_exists(path)) extended_archive(path, {});
    destinations_.push_back(std::move(destination));
}

void Outputs::plan(std::vector<ResultForm> forms) {
    forms_ = std::move(forms);
    // One archive can take all the results.
    if (destinations_.size() == 1) destinations_.resize(forms_.size(), Destination(destinations_.front()));
    bool paints_scalars = false;
    for (std::size_t k = 0; k < destinations_.size(); ++k) {
        Destination& to = destinations_[k];
        if (to.format == Format::npz) name_array(k);
        if (to.format == Format::table) check_table_shape(to.path, forms_[k]);
        if (is_picture(to.format) &&
            to.picture.emplace(to.path, to.format, style_, forms_[k]).is_of_scalars())
            paints_scalars = true;
    }
    if (style_.map && !paints_scalars) {
        fail(Errc::type_mismatch, "--colour-map is for results of one number a pixel, not vectors; ",
             "the prefix float: reads a picture as grey");
    }
}

void Outputs::name_array(std::size_t result) {
    Destination& to = destinations_[result];
    if (to.name.empty()) to.name = forms_[result].name;
    // This is what numpy.savez() calls an array without a name.
    if (to.name.empty()) to.name = concat("arr_", result);
    for (const Destination& earlier : std::span(destinations_).first(result)) {
        if (earlier.path != to.path || earlier.name != to.name) continue;
        fail(Errc::bad_argument, "-o '", to.path, ':', to.name,
             "' is given twice; each result needs a name of its own");
    }
}

bool Outputs::use_standard_output() const {
    return destinations_.empty() || std::ranges::any_of(destinations_, [](const Destination& to) {
               return standard_stream_at(native_path(to.path)) == stdout;
           });
}

void Outputs::write(std::vector<HostArray> results) const {
    for (std::size_t k = 0; k < results.size() && destinations_.empty(); ++k) {
        if (results.size() > 1) std::cout << concat("# ", forms_[k].heading, '\n');
        write_table(std::cout, results[k], ' ');
    }
    NewFiles files;
    for (std::size_t k = 0; k < destinations_.size(); ++k) {
        const Destination& to = destinations_[k];
        if (to.picture) {
            files.add(to.path, {to.picture->encode(std::move(results[k]))});
        } else if (to.format == Format::table) {
            files.add(to.path, {table_text(to.path, results[k])});
        } else if (to.format == Format::npy) {
            files.add(to.path, {npy_header_for(results[k]), npy_body_of(results[k])});
        } else if (&*std::ranges::find(destinations_, to.path, &Destination::path) == &to) {
            write_archive(files, k, results);
        }
    }
    files.commit();
}

/// Writes the archive of result `first`, with the later results that go there too.
void Outputs::write_archive(NewFiles& files, std::size_t first, const std::vector<HostArray>& results) const {
    const std::string& path = destinations_[first].path;
    std::vector<formats::NamedArray> arrays;
    bool keeps_others = false;
    for (std::size_t k = first; k < destinations_.size(); ++k) {
        if (destinations_[k].path != path) continue;
        arrays.push_back({destinations_[k].name, &results[k]});
        keeps_others = keeps_others || destinations_[k].keeps_others;
    }
    files.add(path, {keeps_others ? extended_archive(path, arrays) : encode_npz(arrays)});
}

}  // namespace fragpu::cli
