#pragma once

#include "core/lesson/lesson.h"

namespace zoo {

/// A lesson's file while it is being changed: what was typed, and the files inside it, unpacked.
struct LessonText {
    std::string typed;
    std::filesystem::path attachments;

    static LessonText read(const std::filesystem::path& path);
    /// With those of the files that it still names.
    std::string whole() const;
    /// Only a lesson that will open again is written.
    void write(const std::filesystem::path& path, Overwrite overwrite) const;
};

} // namespace zoo
