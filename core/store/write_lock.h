#pragma once

#include <filesystem>

namespace zoo {

/// The sole right to write a run file. It ends with this object or its process, however that dies.
class WriteLock {
public:
    enum class IfMissing { Fail, Create };

    /// Throws an InputError that begins with `name` if another holds it, or the file cannot be written.
    WriteLock(const std::filesystem::path& path, IfMissing ifMissing, const std::string& name);
    ~WriteLock();
    WriteLock(const WriteLock&) = delete;
    WriteLock& operator=(const WriteLock&) = delete;

private:
    int m_descriptor;
};

} // namespace zoo
