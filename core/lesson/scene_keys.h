#pragma once

#include "core/lesson/lesson.h"

namespace zoo {

// The keys of a lesson's step that name no other file. The scene must already have its star.

/// The start, world, cuts, shoves and length.
void readTrial(const TomlValue& step, LessonScene& scene);
/// The camera, panels and playback.
void readLook(const TomlValue& step, LessonScene& scene);

std::vector<double> numbersIn(const TomlValue& list, size_t fewest, size_t most, const NumberRange& range,
                              std::string_view example);
/// Throws an InputError that gives `problem` if the table has any of these keys.
void refuseKeys(const TomlValue& table, const std::vector<std::string>& keys, const std::string& problem);

} // namespace zoo
