#pragma once

#include "app/replaying.h"
#include "ui/export/figure.h"
#include "ui/export/video.h"

namespace zoo {

/// The options that `strip`, `video` and `race` share.
struct FilmingOptions {
    std::string view = "oblique";
    std::string camera = "tracking";
    std::optional<double> from;
    std::optional<double> to;
    bool noTimeStamps = false;
    bool dark = false;

    void declare(Command& command);
    Filming filming() const;
};

/// Those, and a video's own.
struct VideoCommandOptions : FilmingOptions {
    std::optional<std::string> size;
    VideoOptions video;

    void declareForVideo(Command& command);
    bool isChanged() const;
    /// Saves with a progress bar, and returns the number of frames.
    int save(const Footage& footage, const Output& output) const;
};

/// `--story` and `--generations`, which show a run's champions in place of one trial.
struct StoryOptions {
    bool story = false;
    std::optional<std::string> generations;

    void declare(Command& command, const std::string& help);
    bool isWanted() const { return story || generations; }
    /// The run, and the generations to show, which are at most `usual` unless they are named.
    std::pair<Run, std::vector<int>> load(const ReplayOptions& replay, int usual) const;
};

/// Takes a `--width` such as "85mm" into `paper`, or one in pixels. Returns the pixels, if it asks for any.
std::optional<int> readWidth(const std::optional<std::string>& text, Paper& paper);

/// Records a replay, and with `ghost` its intact trial too, if that differs.
Footage filmReplay(const Replay& replay, bool ghost);

} // namespace zoo
