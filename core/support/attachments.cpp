#include "core/support/attachments.h"

#include "core/support/files.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/crc.hpp>
#include <fmt/format.h>

#include <atomic>
#include <fstream>
#include <random>
#include <set>

namespace zoo {

namespace fs = std::filesystem;

namespace {

namespace coding = boost::archive::iterators;

uint32_t checksumOf(std::string_view bytes)
{
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

std::string toBase64(const std::string& bytes)
{
    constexpr size_t kLine = 120;
    using Encoder = coding::base64_from_binary<coding::transform_width<std::string::const_iterator, 6, 8>>;
    const std::string whole(Encoder(bytes.begin()), Encoder(bytes.end()));
    std::string lines;
    for (size_t start = 0; start < whole.size(); start += kLine)
        lines += whole.substr(start, kLine) + "\n";
    return lines;
}

/// Whatever is not of Base64's alphabet is skipped: the checksum tells whether that mattered.
std::string fromBase64(std::string text)
{
    using Decoder = coding::transform_width<coding::binary_from_base64<std::string::const_iterator>, 8, 6>;
    std::erase_if(text, [](char letter) {
        return !std::isalnum(letter, std::locale::classic()) && letter != '+' && letter != '/';
    });
    const size_t size = text.size() * 3 / 4;
    text.append((4 - text.size() % 4) % 4, 'A');
    return std::string(Decoder(text.cbegin()), Decoder(text.cend())).substr(0, size);
}

struct ScratchRoot {
    fs::path path = fs::temp_directory_path() /
                    fmt::format("zoopraxis-{:x}{:x}", std::random_device()(), std::random_device()());

    ScratchRoot()
    {
        fs::create_directory(path);
        fs::permissions(path, fs::perms::owner_all);
    }

    ~ScratchRoot()
    {
        std::error_code alreadyGone;
        fs::remove_all(path, alreadyGone);
    }
};

} // namespace

bool hasAttachments(const fs::path& document)
{
    std::string opening(1'000'000, ' '); // No lesson's steps are longer.
    std::ifstream(document, std::ios::binary).read(opening.data(), std::ssize(opening));
    return opening.contains("\n[[file]]");
}

fs::path makeScratchFolder()
{
    static const ScratchRoot root;
    static std::atomic<int> made = 0;
    fs::path folder = root.path / std::to_string(++made);
    fs::create_directory(folder);
    return folder;
}

fs::path unpackAttachments(const TomlValue& document)
{
    const std::optional<TomlValue> files = document.find("file");
    if (!files)
        return {};
    fs::path folder = makeScratchFolder();
    for (const TomlValue& file : files->items()) {
        file.allowOnly({"name", "crc", "data"});
        const TomlValue name = file.require("name", "\"spider.zoorun\"");
        const fs::path relative = fs::path(name.text()).lexically_normal();
        if (relative.has_root_path() || !relative.has_filename() || relative == "." ||
            *relative.begin() == "..")
            name.fail("is not a name inside the lesson", "Save the lesson again.");
        const std::string bytes = fromBase64(file.require("data", "\"\"").text());
        if (checksumOf(bytes) != file.require("crc", "0").number({0, 0xffffffff}))
            name.fail(fmt::format("\"{}\" is damaged", name.text()), "Get another copy of the lesson.");
        std::error_code reportedBelow;
        fs::create_directories((folder / relative).parent_path(), reportedBelow);
        writeFile(folder / relative, Overwrite::No, [&](std::ostream& stream) { stream << bytes; });
    }
    return folder;
}

std::string spellAttachments(const fs::path& folder, std::string_view text)
{
    std::set<fs::path> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            names.insert(entry.path().lexically_relative(folder));
    std::string tables;
    for (const fs::path& name : names) {
        if (text.find(name.begin()->string()) == std::string_view::npos)
            continue;
        const std::string bytes = readTextFile(folder / name, kLargestWithAttachments);
        tables += fmt::format("\n[[file]]\nname = {}\ncrc = {}\ndata = '''\n{}'''\n",
                              quotedToml(name.generic_string()), checksumOf(bytes), toBase64(bytes));
    }
    return tables;
}

} // namespace zoo
