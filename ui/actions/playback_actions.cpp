#include "ui/actions/actions.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace zoo {

QList<QAction*> addPlaybackActions(QMenu& menu, Playback& playback)
{
    const auto changeSpeed = [&playback](int notches) {
        const auto now = std::ranges::find(kPlaybackSpeeds, playback.speed()) - kPlaybackSpeeds.begin();
        playback.setSpeed(
            kPlaybackSpeeds[std::clamp<ptrdiff_t>(now + notches, 0, std::ssize(kPlaybackSpeeds) - 1)]);
    };
    QAction* play = makeAction(
        &menu, "&Play or pause", "Play or pause the replay", Qt::Key_Space,
        [&playback] { playback.setPlaying(!playback.isPlaying()); }, "play");
    QAction* back = makeAction(
        &menu, "Step &back", "Go back one step", Qt::Key_Left, [&playback] { playback.stepBy(-1); },
        "step-back");
    QAction* forward = makeAction(
        &menu, "Step &forward", "Go forward one step", Qt::Key_Right, [&playback] { playback.stepBy(1); },
        "step-forward");
    menu.addActions({play, back, forward,
                     makeAction(&menu, "&Restart", "Go back to the start", Qt::Key_Home,
                                [&playback] { playback.seek(0); }),
                     makeAction(&menu, "&Slower", "Slow the replay down", Qt::Key_BracketLeft,
                                [changeSpeed] { changeSpeed(-1); }),
                     makeAction(&menu, "F&aster", "Speed the replay up", Qt::Key_BracketRight,
                                [changeSpeed] { changeSpeed(1); })});
    QObject::connect(&playback, &Playback::playingChanged, &menu,
                     [play](bool playing) { play->setIcon(themedIcon(playing ? "pause" : "play")); });
    return {back, play, forward};
}

} // namespace zoo
