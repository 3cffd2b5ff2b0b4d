#pragma once

#include <stdexcept>
#include <string>

namespace zoo {

/// A fault in something the user gave us. The command line exits with status 2 on it.
class InputError : public std::runtime_error {
public:
    /// Reads as: `spider.toml:41: part "shin": mass is -2. Give a mass above 0 kg.`
    InputError(const std::string& where, const std::string& problem, const std::string& fix)
        : std::runtime_error(where + ": " + problem + ". " + fix)
    {
    }
};

} // namespace zoo
