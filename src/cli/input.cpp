#include "cli/input.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "formats/format.hpp"
#include "formats/jpeg.hpp"
#include "formats/npy.hpp"
#include "formats/npz.hpp"
#include "formats/open_choice.hpp"
#include "formats/picture_array.hpp"
#include "formats/png.hpp"
#include "formats/text.hpp"
#include "formats/tiff.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using formats::Format;

struct FilePart {
    std::string path;
    std::string part{};  ///< An array of an archive, columns of a table, or a page of a TIFF.
};

bool is_named_as_other_picture(const std::string& path) {
    constexpr std::array extensions{".gif", ".bmp", ".webp", ".heic", ".avif"};
    return std::ranges::any_of(extensions, [&](const char* known) { return has_extension(path, known); });
}

/// A colon can be part of a path too, so the path is the shortest start that names a file.
FilePart find_file(const Argument& argument) {
    const std::string& value = argument.value;
    if (path_exists(value)) return {value};
    for (std::size_t colon = value.find(':'); colon != std::string::npos;
         colon = value.find(':', colon + 1)) {
        const std::string path = value.substr(0, colon);
        if (path_exists(path) || formats::format_named(path)) return {path, value.substr(colon + 1)};
    }
    if (formats::format_named(value) || is_named_as_other_picture(value)) return {value};
    fail(Errc::bad_argument, "argument '", argument.name, "': '", value,
         "' is not a number, and no file has that name");
}

/// The content decides. Where it has no signature, the name says whether that is as it should be.
Format format_of(const InputFile& in, const std::string& path) {
    if (in.start().empty()) fail(Errc::bad_argument, "the file is empty");
    if (const std::optional<Format> format = formats::format_starting(in.start())) return *format;
    const Format named = formats::format_named(path).value_or(Format::table);
    if (is_picture(named) || is_named_as_other_picture(path)) {
        fail(Errc::unsupported,
             "its content is not PNG, JPEG or TIFF, the formats of picture that fragpu reads");
    }
    return named;
}

Input picture_input(const formats::Picture& picture, std::optional<ElementType> type) {
    const ElementType element = type.value_or(natural_element(picture));
    const bool is_for_viewing = picture.kind == formats::SampleKind::level && !picture.has_bands;
    return {array_from(picture, element),
            element,
            {is_for_viewing ? picture.depth : 0, is_for_viewing && !picture.has_alpha(), picture.pages > 1}};
}

Input table_input(std::istream& in, const formats::TableOptions& options) {
    formats::Table table = read_table(in, options);
    const bool may_be_floats =
        !options.type && std::ranges::all_of(std::get<std::vector<double>>(table.array.values),
                                             formats::is_short_enough_for_float);
    return {std::move(table.array), options.type, {}, std::move(table.warnings), may_be_floats};
}

std::optional<std::size_t> page_in(const std::string& part) {
    const std::optional<std::size_t> page = formats::count_in(part);
    if (!page && !part.empty()) fail(Errc::bad_argument, "'", part, "' is not the number of a page");
    return page;
}

Input read_input(std::istream& in, Format format, const std::string& part, const Argument& argument,
                 formats::TableOptions table) {
    if (!part.empty() && format != Format::npz && format != Format::table && format != Format::tiff) {
        fail(Errc::bad_argument, "it holds one array, so there is no part '", part, "' to choose");
    }
    const std::optional<ElementType> type = argument.type;
    const formats::PictureOptions picture{.on_progress = file_progress("reading a picture")};
    switch (format) {
        case Format::npy: return {formats::read_npy(in, type), type};
        case Format::npz: return {formats::read_npz(in, {type, part, argument.name}), type};
        case Format::png: return picture_input(read_png(in, picture), type);
        case Format::jpeg: return picture_input(read_jpeg(in, picture), type);
        case Format::tiff: return picture_input(read_tiff(in, picture, page_in(part)), type);
        case Format::table: break;
    }
    table.type = type;
    table.columns = part;
    table.on_progress = file_progress("reading a table");
    return table_input(in, table);
}

std::string how_to_choose(const formats::OpenChoice& choice, const Argument& argument,
                          const std::string& path) {
    using enum formats::OpenChoice::Topic;
    if (choice.topic() == part) return concat(", as in ", argument.name, '=', path, ':', choice.example());
    if (choice.topic() == decimal_mark) return "; say which with --decimal point or --decimal comma";
    return concat("; --separator ", choice.example(),
                  " reads cells, and --decimal comma or --decimal point one number");
}

std::optional<char> character_named(const std::string& name) {
    constexpr std::pair<std::string_view, char> names[] = {{"comma", ','}, {"point", '.'}, {"semicolon", ';'},
                                                           {"tab", '\t'},  {"\\t", '\t'},  {"space", ' '}};
    for (const auto& [known, character] : names) {
        if (name == known) return character;
    }
    return name.size() == 1 && name != "\"" && name != "\n" && name != "\r" ? std::optional(name[0])
                                                                            : std::nullopt;
}

}  // namespace

formats::TableOptions parse_table_flags(const RunOptions& options) {
    formats::TableOptions table;
    if (options.separator) {
        table.separator = character_named(*options.separator);
        if (!table.separator)
            fail(Errc::bad_argument, "--separator '", *options.separator,
                 "' is not comma, semicolon, tab, space or a character");
    }
    if (options.decimal) {
        const char mark = character_named(*options.decimal).value_or(' ');
        table.decimal_mark = mark;
        if (mark != '.' && mark != ',')
            fail(Errc::bad_argument, "--decimal '", *options.decimal, "' is not point or comma");
    }
    return table;
}

Input load_input(const Argument& argument, const formats::TableOptions& table_flags) {
    const FilePart file = find_file(argument);
    InputFile in(file.path);
    bool holds_numbers = false;
    try {
        const Format format = format_of(in, file.path);
        holds_numbers = !is_picture(format);
        Input input = read_input(in, format, file.part, argument, table_flags);
        if (in.bad()) fail(Errc::bad_argument, "reading failed");
        for (std::string& warning : input.warnings) warning = concat(file.path, ": ", warning);
        return input;
    } catch (const formats::OpenChoice& choice) {
        fail(choice.code(), file.path, ": ", choice.what(), how_to_choose(choice, argument, file.path));
    } catch (const Error& error) {
        fail(error.code(), file.path, ": ", in.bad() ? "reading failed" : error.what(),
             holds_numbers && error.code() == Errc::type_mismatch
                 ? "; a prefix such as double: reads the array as another type"
                 : "");
    }
}

bool is_named_as_data(const std::string& path) {
    // A kernel can be a .txt file too.
    return (formats::format_named(path) && !has_extension(path, ".txt")) || is_named_as_other_picture(path);
}

}  // namespace fragpu::cli
