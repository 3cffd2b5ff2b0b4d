#include "ui/actions/actions.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace zoo {

PlaybackActions addPlaybackActions(QMenu& menu, Playback& playback)
{
    const auto changeSpeed = [&playback](int notches) {
        const auto now = std::ranges::find(kPlaybackSpeeds, playback.speed()) - kPlaybackSpeeds.begin();
        playback.setSpeed(
            kPlaybackSpeeds[std::clamp<ptrdiff_t>(now + notches, 0, std::ssize(kPlaybackSpeeds) - 1)]);
    };
    const PlaybackActions actions{makeAction(
                                      &menu, "&Play or pause", "Play or pause the replay", Qt::Key_Space,
                                      [&playback] { playback.setPlaying(!playback.isPlaying()); }, "play"),
                                  makeAction(
                                      &menu, "Step &back", "Go back one step", Qt::Key_Left,
                                      [&playback] { playback.stepBy(-1); }, "step-back"),
                                  makeAction(
                                      &menu, "Step &forward", "Go forward one step", Qt::Key_Right,
                                      [&playback] { playback.stepBy(1); }, "step-forward")};
    menu.addActions({actions.play, actions.stepBack, actions.stepForward,
                     makeAction(&menu, "&Restart", "Go back to the start", Qt::Key_Home,
                                [&playback] { playback.seek(0); }),
                     makeAction(&menu, "&Slower", "Slow the replay down", Qt::Key_BracketLeft,
                                [changeSpeed] { changeSpeed(-1); }),
                     makeAction(&menu, "F&aster", "Speed the replay up", Qt::Key_BracketRight,
                                [changeSpeed] { changeSpeed(1); })});
    QObject::connect(&playback, &Playback::playingChanged, &menu, [actions](bool playing) {
        actions.play->setIcon(themedIcon(playing ? "pause" : "play"));
    });
    return actions;
}

} // namespace zoo
